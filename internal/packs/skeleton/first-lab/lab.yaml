# yaml-language-server: $schema=../.schema/lab.json
apiVersion: ckalab/v1
kind: Lab
title: Put the cache on the fast disk
minutes: 5
lesson: |
  A pod's `nodeSelector` lists labels that its node must have.

cluster:
  nodes:
    - controlplane
    - {name: node01, labels: {disk: hdd}}
    - {name: node02, labels: {disk: ssd}}

steps:
  - id: look
    task: Which node has the label `disk=ssd`?
    question:
      names: nodes -l disk=ssd
    hints:
      - "`kubectl get nodes -L disk` shows that label as a column."
    debrief: Labels are how a pod tells one node from another.

  - id: select
    task: |
      Run a pod `cache` with the image `redis`, which can only land on nodes that have `disk=ssd`.

      Leave the nodes as they are, and do not use `nodeName`.
    checks:
      - running: {of: pod/cache, image: redis}
      - eligible: {of: pod/cache, exactly: disk=ssd}
      - scheduled: pod/cache
      - unchanged: nodes
    hints:
      - "`kubectl explain pod.spec.nodeSelector` describes the field."
    solution: kubectl apply -f answers/cache.yaml
    wrong:
      - {run: kubectl run cache --image=redis, fails: eligible}
      - run: |
          kubectl cordon node01
          kubectl run cache --image=redis
        fails: unchanged
    debrief: The scheduler filtered out every node that lacks the label.
