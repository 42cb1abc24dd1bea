apiVersion: ckalab/v1
kind: Lab
title: Reserve a node
minutes: 5
params:
  team: [search, billing, video]
lesson: A taint turns away every pod that does not tolerate it.
cluster:
  setup:
    - deployment: {name: shop, replicas: 2, on: node02}
steps:
  - id: taint
    task: Give `node01` the taint `team=<<team>>:NoSchedule`. Change nothing else on the nodes.
    allow: node/node01 taints.team
    checks:
      - tainted: node/node01 team=<<team>>:NoSchedule
      - unchanged: nodes
    hints: [See `kubectl taint --help`.]
    solution: kubectl taint node node01 team=<<team>>:NoSchedule
    wrong:
      - {run: kubectl label node node01 team=<<team>>, fails: tainted}
    debrief: New pods now need a toleration to land there.
  - id: enter
    task: Run a pod `worker` that may land on `node01`. Leave the nodes as they are, and do not use `nodeName`.
    points: 2
    checks:
      - running: pod/worker
      - eligible: {of: pod/worker, includes: node01}
      - unchanged: nodes
    solution: kubectl apply -f answers/worker.yaml
    wrong:
      - {run: kubectl run worker --image=nginx, fails: eligible}
    debrief: The toleration permits node01, and does not insist on it.
