apiVersion: ckalab/v1
kind: Lab
title: Quince
minutes: 5
steps:
  - id: pod
    task: Run a pod `three`.
    checks:
      - exists: pod/three
    solution: kubectl run three --image=nginx
