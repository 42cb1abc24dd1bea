apiVersion: ckalab/v1
kind: Lab
title: A set-up that names a host file
minutes: 1
cluster:
  setup:
    - write: {path: copy, from: "@HOST@/secret.yaml"}
steps:
  - {id: look, task: Look., checks: [exists: pod/web], solution: kubectl run web --image=nginx}
