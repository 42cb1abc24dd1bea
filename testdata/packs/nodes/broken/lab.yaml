apiVersion: ckalab/v1
kind: Lab
title: A kubelet that cannot read its configuration
minutes: 5
cluster:
  setup:
    - replace: {path: "node01:/var/lib/kubelet/config.yaml", old: v1beta1, new: v2}
    - kubelet: restart node01
    - apply: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {nodeName: node01, containers: [{name: web, image: nginx}]}}
steps:
  - id: mend
    task: Get the pod `web` running.
    checks:
      - running: pod/web
    solution: ssh node01 'sed -i s/v2/v1beta1/ /var/lib/kubelet/config.yaml; systemctl restart kubelet'
