# What kube-scheduler 1.34.3 said of each file. No error means that it accepted it.
- name: the header alone is enough
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
  error: ''
- name: an old apiVersion
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1beta3
    kind: KubeSchedulerConfiguration
  error: no kind "KubeSchedulerConfiguration" is registered for version "kubescheduler.config.k8s.io/v1beta3" in scheme "pkg/scheduler/apis/config/scheme/scheme.go:29"
- name: another kind
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: Policy
  error: no kind "Policy" is registered for version "kubescheduler.config.k8s.io/v1" in scheme "pkg/scheduler/apis/config/scheme/scheme.go:29"
- name: no apiVersion
  file: |
    kind: KubeSchedulerConfiguration
  error: |-
    Object 'apiVersion' is missing in 'kind: KubeSchedulerConfiguration
    '
- name: no kind
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
  error: |-
    Object 'Kind' is missing in 'apiVersion: kubescheduler.config.k8s.io/v1
    '
- name: broken YAML
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles:
    - a
      b: c
  error: 'yaml: line 5: mapping values are not allowed in this context'
- name: schedulerName outside a profile
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    schedulerName: mine
  error: 'strict decoding error: unknown field "schedulerName"'
- name: a field in the wrong case
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{schedulername: mine}]
  error: 'strict decoding error: unknown field "profiles[0].schedulername"'
- name: a repeated field
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    parallelism: 1
    parallelism: 2
  error: |-
    strict decoding error: yaml: unmarshal errors:
      line 4: key "parallelism" already set in map
- name: profiles as a map
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: {schedulerName: mine}
  error: 'json: cannot unmarshal object into Go struct field KubeSchedulerConfiguration.profiles of type []v1.KubeSchedulerProfile'
- name: leaderElect as text
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    leaderElection: {leaderElect: "false"}
  error: 'json: cannot unmarshal string into Go struct field LeaderElectionConfiguration.leaderElection.leaderElect of type bool'
- name: the old lockObjectName
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    leaderElection: {lockObjectName: mine}
  error: 'strict decoding error: unknown field "leaderElection.lockObjectName"'
- name: two profiles of one name
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{schedulerName: a}, {schedulerName: a}]
  error: 'profiles[1].schedulerName: Duplicate value: {}'
- name: a second profile without a name
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{schedulerName: a}, {}]
  error: 'profiles[1].schedulerName: Required value'
- name: an empty name
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{schedulerName: ""}]
  error: 'profiles[0].schedulerName: Required value'
- name: profiles with different queues
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{schedulerName: a}, {schedulerName: b, plugins: {queueSort: {enabled: [{name: PrioritySort}]}}}]
  error: 'profiles[1].plugins.queueSort: Invalid value: {"Enabled":[{"Name":"PrioritySort","Weight":0}],"Disabled":null}: must be the same for all profiles'
- name: a percentage over 100
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    percentageOfNodesToScore: 101
  error: 'percentageOfNodesToScore: Invalid value: 101: not in valid range [0-100]'
- name: a profile's percentage under 0
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{percentageOfNodesToScore: -1}]
  error: 'profiles[0].percentageOfNodesToScore: Invalid value: -1: not in valid range [0-100]'
- name: several faults at once
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    parallelism: 0
    podInitialBackoffSeconds: 20
  error: '[parallelism: Invalid value: 0: should be an integer value greater than zero, podMaxBackoffSeconds: Invalid value: 10: must be greater than or equal to PodInitialBackoffSeconds]'
- name: a lease shorter than its deadline
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    leaderElection: {leaseDuration: 5s}
  error: 'leaderElection.leaseDuration: Invalid value: "10s": must be greater than `RenewDeadline`'
- name: a retry period too near the deadline
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    leaderElection: {retryPeriod: 9s}
  error: ''
- name: a lock that is not a lease
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    leaderElection: {resourceLock: endpoints}
  error: 'leaderElection.resourceLock: Invalid value: "endpoints": resourceLock value must be "leases"'
- name: any lock with no election
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    leaderElection: {leaderElect: false, resourceLock: endpoints}
  error: ''
- name: an unknown filter
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {filter: {enabled: [{name: Nope}]}}}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: FilterPlugin "Nope" does not exist'
- name: an unknown plugin at every point
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {multiPoint: {enabled: [{name: Nope}]}}}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: PreFilterPlugin "Nope" does not exist'
- name: disabling an unknown plugin
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {score: {disabled: [{name: Nope}]}}}]
  error: ''
- name: a removed plugin
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {score: {enabled: [{name: NodeResourcesMostAllocated}]}}}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: ScorePlugin "NodeResourcesMostAllocated" does not exist'
- name: a removed volume plugin
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {filter: {enabled: [{name: EBSLimits}]}}}]
  error: 'profiles[0].plugins.filter.enabled[0]: Invalid value: "EBSLimits": was invalid in version "v1" (KubeSchedulerConfiguration is version "kubescheduler.config.k8s.io/v1")'
- name: a filter used to score
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {score: {enabled: [{name: NodePorts}]}}}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: plugin "NodePorts" does not extend ScorePlugin plugin'
- name: a score used to filter
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {filter: {enabled: [{name: ImageLocality}]}}}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: plugin "ImageLocality" does not extend FilterPlugin plugin'
- name: a plugin enabled twice
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {score: {enabled: [{name: ImageLocality}, {name: ImageLocality}]}}}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: plugin "ImageLocality" already registered as "ScorePlugin"'
- name: a plugin enabled twice at every point
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {multiPoint: {enabled: [{name: ImageLocality}, {name: ImageLocality}]}}}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: plugin "ImageLocality" already registered as "ScorePlugin"'
- name: everything disabled
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {multiPoint: {disabled: [{name: "*"}]}}}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: only one queue sort plugin required for profile with scheduler name "default-scheduler", but got 0'
- name: no binder
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {bind: {disabled: [{name: "*"}]}}}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: at least one bind plugin is needed for profile with scheduler name "default-scheduler"'
- name: all scores disabled
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {preScore: {disabled: [{name: "*"}]}, score: {disabled: [{name: "*"}]}}}]
  error: ''
- name: a negative weight
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {score: {enabled: [{name: ImageLocality, weight: -1}]}}}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: total score of Score plugins could overflow'
- name: an unknown extension point
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{plugins: {scoring: {}}}]
  error: 'strict decoding error: unknown field "profiles[0].plugins.scoring"'
- name: arguments of an unknown plugin
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: Nope, args: {a: 1}}]}]
  error: ''
- name: arguments given twice
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: NodeAffinity}, {name: NodeAffinity}]}]
  error: 'profiles[0].pluginConfig[1]: Duplicate value: "NodeAffinity"'
- name: an unknown argument
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {strategy: MostAllocated}}]}]
  error: 'strict decoding error: decoding .profiles[0].pluginConfig[0]: strict decoding error: decoding args for plugin NodeResourcesFit: strict decoding error: unknown field "strategy"'
- name: an unknown strategy
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: Most}}}]}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: initializing plugin "NodeResourcesFit": scoringStrategy.type: Unsupported value: "Most": supported values: "LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"'
- name: a strategy with no type
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {resources: [{name: cpu, weight: 1}]}}}]}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: initializing plugin "NodeResourcesFit": scoringStrategy.type: Unsupported value: "": supported values: "LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"'
- name: a resource weight over 100
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated, resources: [{name: cpu, weight: 101}]}}}]}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: initializing plugin "NodeResourcesFit": scoringStrategy.resources[0].weight: Invalid value: 101: resource weight of cpu not in valid range (0, 100]'
- name: an empty shape
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: RequestedToCapacityRatio, requestedToCapacityRatio: {shape: []}}}}]}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: initializing plugin "NodeResourcesFit": scoringStrategy.shape: Required value: at least one point must be specified'
- name: a shape out of order and range
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: RequestedToCapacityRatio, requestedToCapacityRatio: {shape: [{utilization: 100, score: 11}, {utilization: 0, score: 0}]}}}}]}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: initializing plugin "NodeResourcesFit": [scoringStrategy.shape[1].utilization: Invalid value: 0: values must be sorted in increasing order, scoringStrategy.shape[0].score: Invalid value: 11: not in valid range [0, 10]]'
- name: a resource group with a slash
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {ignoredResourceGroups: [a/b]}}]}]
  error: 'initializing profiles: creating profile for scheduler name default-scheduler: initializing plugin "NodeResourcesFit": ignoredResourceGroups[0]: Invalid value: "a/b": resource group name can''t contain ''/'''
- name: a balance weight other than 1
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: NodeResourcesBalancedAllocation, args: {resources: [{name: cpu, weight: 2}]}}]}]
  error: 'profiles[0].pluginConfig[0].args.resources[0].weight: Invalid value: 2: must be 1'
- name: default constraints beside the system ones
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: PodTopologySpread, args: {defaultConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]}}]}]
  error: 'profiles[0].pluginConfig[0].args.defaultingType: Invalid value: "System": when .defaultConstraints are not empty'
- name: a faulty default constraint
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: PodTopologySpread, args: {defaultingType: List, defaultConstraints: [{maxSkew: 0, whenUnsatisfiable: Never, labelSelector: {}}]}}]}]
  error: '[profiles[0].pluginConfig[0].args.defaultConstraints[0].maxSkew: Invalid value: 0: not in valid range (0, inf), profiles[0].pluginConfig[0].args.defaultConstraints[0].topologyKey: Required value: can not be empty, profiles[0].pluginConfig[0].args.defaultConstraints[0].whenUnsatisfiable: Unsupported value: "Never": supported values: "DoNotSchedule", "ScheduleAnyway", profiles[0].pluginConfig[0].args.defaultConstraints[0].labelSelector: Forbidden: constraint must not define a selector, as they deduced for each pod]'
- name: an unknown defaulting
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: PodTopologySpread, args: {defaultingType: None}}]}]
  error: 'profiles[0].pluginConfig[0].args.defaultingType: Unsupported value: "None": supported values: "System", "List"'
- name: a hard affinity weight over 100
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: InterPodAffinity, args: {hardPodAffinityWeight: 101}}]}]
  error: 'profiles[0].pluginConfig[0].args.hardPodAffinityWeight: Invalid value: 101: not in valid range [0, 100]'
- name: an added affinity with a wrong operator
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: NodeAffinity, args: {addedAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Is}]}]}}}}]}]
  error: 'profiles[0].pluginConfig[0].args.addedAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].operator: Unsupported value: "Is": supported values: "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"'
- name: no preemption candidates
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: DefaultPreemption, args: {minCandidateNodesPercentage: 0, minCandidateNodesAbsolute: 0}}]}]
  error: '[profiles[0].pluginConfig[0].args.minCandidateNodesPercentage: Invalid value: 0: cannot be zero at the same time as minCandidateNodesAbsolute, profiles[0].pluginConfig[0].args.minCandidateNodesAbsolute: Invalid value: 0: cannot be zero at the same time as minCandidateNodesPercentage]'
- name: a negative bind timeout
  file: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{pluginConfig: [{name: VolumeBinding, args: {bindTimeoutSeconds: -1}}]}]
  error: 'profiles[0].pluginConfig[0].args.bindTimeoutSeconds: Invalid value: -1: invalid BindTimeoutSeconds, should not be a negative value'
