apiVersion: ckalab/v1
kind: Lab
title: Keep a node for one team
minutes: 15
steps:
  - id: tolerate
    task: Run a pod `etl` with the image `nginx`.
    checks:
      - exists: pod/etl
    solution: kubectl run etl --image=nginx
