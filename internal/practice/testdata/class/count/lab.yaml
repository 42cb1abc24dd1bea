apiVersion: ckalab/v1
kind: Lab
title: Count the nodes
topic: counting
minutes: 1
cluster:
  setup: {pod: old}
steps:
  - id: count
    task: How many nodes are there?
    question: {count: nodes}
    hints: [Try kubectl get.]
