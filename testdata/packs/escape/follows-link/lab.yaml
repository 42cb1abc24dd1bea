apiVersion: ckalab/v1
kind: Lab
title: Scenery behind a link, which the test makes
minutes: 1
cluster:
  setup:
    - apply: link.yaml
steps:
  - {id: look, task: Look., checks: [exists: pod/web], solution: kubectl run web --image=nginx}
