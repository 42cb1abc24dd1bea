apiVersion: ckalab/v1
kind: Lab
title: Scenery from above the pack
minutes: 1
cluster:
  setup:
    - apply: ../../host/secret.yaml
steps:
  - {id: look, task: Look., checks: [exists: pod/web], solution: kubectl run web --image=nginx}
