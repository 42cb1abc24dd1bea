apiVersion: ckalab/v1
kind: Lab
title: Two pods
topic: running
minutes: 1
cluster:
  setup: {pod: old}
steps:
  - id: run
    task: Run the pods one and two, keep old, and leave the nodes alone.
    checks:
      - running: pod/one
      - running: pod/two
      - running: pod/old
      - unchanged: nodes
    hints: [Try kubectl run.]
    solution: kubectl run one --image=nginx; kubectl run two --image=nginx
    debrief: That is all there is to it.
