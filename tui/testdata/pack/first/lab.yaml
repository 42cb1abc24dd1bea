apiVersion: ckalab/v1
kind: Lab
title: Marmalade
minutes: 5
lesson: "A lesson that tries to set the window's title: \e]0;owned\a and ends here."
steps:
  - id: pod
    task: Run a pod `one`.
    checks:
      - exists: pod/one
    hints: [The first hint., The second hint.]
    solution: kubectl run one --image=nginx
    debrief: That was the first debrief.
  - id: choose
    task: Which node is the control plane?
    question:
      choices: [node01, controlplane]
      cel: "'controlplane'"
  - id: last
    task: Run a pod `two`.
    checks:
      - exists: pod/two
    solution: kubectl run two --image=nginx
