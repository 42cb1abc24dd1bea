# What the controller manager of Kubernetes 1.34.3 did in 100 seconds with one HorizontalPodAutoscaler (1 to 20
# replicas, by default at 50% of CPU) over a Deployment whose pods request 100m. A stand-in for metrics-server
# reported 1m for each running pod, plus an equal share of load. pending and unmeasured count further pods with the
# same labels, which are Pending and Succeeded.
- name: with no behavior a step at most doubles
  replicas: 1
  load: 900
  events:
    - "SuccessfulRescale: New size: 4; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 8; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 16; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 19; reason: cpu resource utilization (percentage of request) above target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: a tenth above the target is tolerated
  replicas: 4
  load: 216
  events: []
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: more than a tenth is not
  replicas: 4
  load: 220
  events:
    - "SuccessfulRescale: New size: 5; reason: cpu resource utilization (percentage of request) above target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: the maximum holds
  replicas: 15
  load: 2000
  events:
    - "SuccessfulRescale: New size: 20; reason: cpu resource utilization (percentage of request) above target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited True TooManyReplicas: the desired replica count is more than the maximum replica count"
- name: with no behavior scaling down waits
  replicas: 6
  load: 60
  events: []
  conditions:
    - "AbleToScale True ScaleDownStabilized: recent recommendations were higher than current one, applying the highest recent recommendation"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: the default policies add four pods or double
  replicas: 1
  load: 900
  behavior: {scaleUp: {selectPolicy: Max}}
  events:
    - "SuccessfulRescale: New size: 5; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 10; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 19; reason: cpu resource utilization (percentage of request) above target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: a policy counts from the start of its period
  replicas: 1
  load: 900
  behavior: {scaleUp: {policies: [{type: Pods, value: 2, periodSeconds: 40}]}}
  events:
    - "SuccessfulRescale: New size: 3; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 5; reason: cpu resource utilization (percentage of request) above target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited True ScaleUpLimit: the desired replica count is increasing faster than the maximum scale rate"
- name: Min takes the more careful policy
  replicas: 1
  load: 900
  behavior: {scaleUp: {selectPolicy: Min, policies: [{type: Pods, value: 3, periodSeconds: 15}, {type: Percent, value: 50, periodSeconds: 15}]}}
  events:
    - "SuccessfulRescale: New size: 2; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 3; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 5; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 8; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 11; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 14; reason: cpu resource utilization (percentage of request) above target"
  conditions:
    - "AbleToScale True SucceededRescale: the HPA controller was able to update the target scale to 14"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited True ScaleUpLimit: the desired replica count is increasing faster than the maximum scale rate"
- name: a percentage down rounds towards fewer pods
  replicas: 10
  load: 50
  behavior: {scaleDown: {stabilizationWindowSeconds: 0, policies: [{type: Percent, value: 25, periodSeconds: 20}]}}
  events:
    - "SuccessfulRescale: New size: 7; reason: All metrics below target"
    - "SuccessfulRescale: New size: 5; reason: All metrics below target"
    - "SuccessfulRescale: New size: 3; reason: All metrics below target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited True ScaleDownLimit: the desired replica count is decreasing faster than the maximum scale rate"
- name: Disabled never scales down
  replicas: 5
  load: 50
  behavior: {scaleDown: {stabilizationWindowSeconds: 0, selectPolicy: Disabled}}
  events: []
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited True ScaleDownLimit: the desired replica count is decreasing faster than the maximum scale rate"
- name: a window delays scaling up
  replicas: 1
  load: 900
  behavior: {scaleUp: {stabilizationWindowSeconds: 70}}
  events:
    - "SuccessfulRescale: New size: 5; reason: cpu resource utilization (percentage of request) above target"
  conditions:
    - "AbleToScale True SucceededRescale: the HPA controller was able to update the target scale to 5"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited True ScaleUpLimit: the desired replica count is increasing faster than the maximum scale rate"
- name: a long window holds scaling up back
  replicas: 1
  load: 900
  behavior: {scaleUp: {stabilizationWindowSeconds: 300}}
  events: []
  conditions:
    - "AbleToScale True ScaleUpStabilized: recent recommendations were lower than current one, applying the lowest recent recommendation"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: a short window lets it scale down
  replicas: 6
  load: 60
  behavior: {scaleDown: {stabilizationWindowSeconds: 40}}
  events:
    - "SuccessfulRescale: New size: 2; reason: All metrics below target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: Pending pods count as idle on the way up
  replicas: 2
  load: 160
  pending: 2
  events: []
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: a Pending pod does not stop a large rise
  replicas: 2
  load: 400
  pending: 1
  events:
    - "SuccessfulRescale: New size: 4; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 8; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 9; reason: "
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: Pending pods do not count on the way down
  replicas: 6
  load: 120
  pending: 2
  behavior: {scaleDown: {stabilizationWindowSeconds: 0}}
  events:
    - "SuccessfulRescale: New size: 3; reason: All metrics below target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: a pod with no metrics counts as busy on the way down
  replicas: 8
  load: 80
  unmeasured: 1
  behavior: {scaleDown: {stabilizationWindowSeconds: 0}}
  events:
    - "SuccessfulRescale: New size: 4; reason: All metrics below target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: pods with no metrics count as idle on the way up
  replicas: 2
  load: 300
  unmeasured: 2
  events:
    - "SuccessfulRescale: New size: 4; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 6; reason: "
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: a target can be an average value
  replicas: 2
  load: 200
  metrics: [{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 30m}}}]
  events:
    - "SuccessfulRescale: New size: 4; reason: cpu resource above target"
    - "SuccessfulRescale: New size: 7; reason: cpu resource above target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: a target can be one container's
  replicas: 2
  load: 200
  metrics: [{type: ContainerResource, containerResource: {name: cpu, container: main, target: {type: Utilization, averageUtilization: 40}}}]
  events:
    - "SuccessfulRescale: New size: 4; reason: cpu container resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 6; reason: cpu container resource utilization (percentage of request) above target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu container resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: a container that is not there fails
  replicas: 2
  load: 200
  metrics: [{type: ContainerResource, containerResource: {name: cpu, container: other, target: {type: Utilization, averageUtilization: 40}}}]
  events:
    - "FailedGetContainerResourceMetric: failed to get cpu utilization: did not receive metrics for targeted pods (pods might be unready)"
    - "FailedComputeMetricsReplicas: invalid metrics (1 invalid out of 1), first error is: failed to get other container metric value: failed to get cpu utilization: did not receive metrics for targeted pods (pods might be unready)"
  conditions:
    - "AbleToScale True SucceededGetScale: the HPA controller was able to get the target's current scale"
    - "ScalingActive False FailedGetContainerResourceMetric: the HPA was unable to compute the replica count: failed to get cpu utilization: did not receive metrics for targeted pods (pods might be unready)"
- name: utilisation needs a request
  replicas: 1
  load: 200
  metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 40}}}]
  events:
    - "FailedGetResourceMetric: failed to get memory utilization: missing request for memory in container main of Pod web-X"
    - "FailedComputeMetricsReplicas: invalid metrics (1 invalid out of 1), first error is: failed to get memory resource metric value: failed to get memory utilization: missing request for memory in container main of Pod web-X"
  conditions:
    - "AbleToScale True SucceededGetScale: the HPA controller was able to get the target's current scale"
    - "ScalingActive False FailedGetResourceMetric: the HPA was unable to compute the replica count: failed to get memory utilization: missing request for memory in container main of Pod web-X"
- name: the largest of several metrics wins
  replicas: 2
  load: 200
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}, {type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 40m}}}]
  events:
    - "SuccessfulRescale: New size: 4; reason: cpu resource above target"
    - "SuccessfulRescale: New size: 6; reason: cpu resource above target"
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: beside a failing metric another scales up
  replicas: 2
  load: 200
  metrics: [{type: Object, object: {metric: {name: hits}, describedObject: {apiVersion: v1, kind: Service, name: web}, target: {type: Value, value: '1'}}}, {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]
  events:
    - "FailedGetObjectMetric: unable to get metric hits: Service on default web/unable to fetch metrics from custom metrics API: no custom metrics API (custom.metrics.k8s.io) registered"
    - "SuccessfulRescale: New size: 4; reason: cpu resource utilization (percentage of request) above target"
    - "SuccessfulRescale: New size: 5; reason: "
  conditions:
    - "AbleToScale True ReadyForNewScale: recommended size matches current size"
    - "ScalingActive True ValidMetricFound: the HPA was able to successfully calculate a replica count from cpu resource utilization (percentage of request)"
    - "ScalingLimited False DesiredWithinRange: the desired count is within the acceptable range"
- name: but not down
  replicas: 6
  load: 60
  behavior: {scaleDown: {stabilizationWindowSeconds: 0}}
  metrics: [{type: Object, object: {metric: {name: hits}, describedObject: {apiVersion: v1, kind: Service, name: web}, target: {type: Value, value: '1'}}}, {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]
  events:
    - "FailedGetObjectMetric: unable to get metric hits: Service on default web/unable to fetch metrics from custom metrics API: no custom metrics API (custom.metrics.k8s.io) registered"
    - "FailedComputeMetricsReplicas: invalid metrics (1 invalid out of 2), first error is: failed to get object metric value: unable to get metric hits: Service on default web/unable to fetch metrics from custom metrics API: no custom metrics API (custom.metrics.k8s.io) registered"
  conditions:
    - "AbleToScale True SucceededGetScale: the HPA controller was able to get the target's current scale"
    - "ScalingActive False FailedGetObjectMetric: the HPA was unable to compute the replica count: unable to get metric hits: Service on default web/unable to fetch metrics from custom metrics API: no custom metrics API (custom.metrics.k8s.io) registered"
