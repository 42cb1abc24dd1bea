apiVersion: ckalab/v1
kind: Pack
id: builtin
title: Kubernetes scheduling
version: 1.0.0
topics:
  - id: basics
    title: Basics
    labs: []
  - id: manual
    title: Manual scheduling
    labs: []
  - id: labels
    title: Labels and selectors
    labs: []
  - id: taints
    title: Taints and tolerations
    labs: [taints]
  - id: node-selection
    title: Node selection
    labs: [node-selector, affinity, affinity-logic, affinity-preferred, dedicated-nodes]
  - id: pod-placement
    title: Pods near and far
    labs: [pod-affinity, anti-affinity, web-and-cache, topology-spread, rollout-deadlock]
  - id: resources
    title: Resources
    labs: []
  - id: ports-volumes
    title: Ports and volumes
    labs: [host-ports, local-volumes]
  - id: daemonsets
    title: DaemonSets
    labs: []
  - id: static-pods
    title: Static pods
    labs: []
  - id: schedulers
    title: Schedulers
    labs: []
  - id: priority
    title: Priority
    labs: []
  - id: admission
    title: Admission
    labs: []
  - id: autoscaling
    title: Autoscaling
    labs: []
  - id: upkeep
    title: Workloads and upkeep
    labs: []
  - id: troubleshooting
    title: Troubleshooting
    labs: []
