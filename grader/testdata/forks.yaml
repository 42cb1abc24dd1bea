- checks:
    label: New nodes without the label stay closed
    probe:
      do: {addNode: {name: new, labels: {disk: nvme}}}
      then: {eligible: {of: pod/web, exactly: node01}}
  cases:
    - {name: a rule that names the value holds on a new node, do: {pod: {name: web, spec: {nodeSelector: {disk: ssd}}}}}
    - name: a rule that only fits today's nodes fails
      do: {pod: {name: web, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [matchExpressions: [{key: disk, operator: Exists}]]}}}}}}
      fails: [could run on new too, on a copy of the cluster, "new was added to the copy, labelled disk=nvme."]

- checks: {label: No intruders, probe: {do: {pod: intruder}, then: {eligible: {of: pod/intruder, excludes: node01}}}}
  cases:
    - {name: NoSchedule keeps an intruder out, do: {taint: node/node01 a:NoSchedule}}
    - {name: PreferNoSchedule does not, do: {taint: node/node01 a:PreferNoSchedule}, fails: could run on node01}
    - name: an action that the learner's cluster refuses is a failure
      do: {apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 0}}}}
      fails: refused what the check tried

- checks: {label: It survives a drain, probe: {do: [drain: deployment/web, scale: {of: deployment/web, to: 3}], then: {running: {of: deployment/web, count: 3}}}}
  cases:
    - {name: a free workload moves, do: {deployment: web}}
    - {name: a pinned workload does not, do: {deployment: {name: web, spec: {nodeSelector: {disk: ssd}}}}, fails: the node is cordoned}
    - {name: a missing object is a failure, fails: does not exist}
    - {name: a workload with no node is a failure, do: {deployment: {name: web, requests: {cpu: 99}}}, fails: is Pending}

- checks: {label: It lasts a minute, probe: {do: [taint: pod/web a:NoExecute, wait: 1m], then: {kept: pod/web}}}
  cases:
    - {name: time passes on the fork, do: {pod: {name: web, spec: {tolerations: [{key: a, effect: NoExecute, tolerationSeconds: 30}]}}}, fails: deleted or evicted}
    - {name: a longer toleration lasts, do: {pod: {name: web, spec: {tolerations: [{key: a, effect: NoExecute, tolerationSeconds: 90}]}}}}

- checks: {label: Broken, probe: {do: {scale: {of: node/node01, to: 2}}, then: {exists: nodes}}}
  cases:
    - {name: an action that makes no sense is an error, errs: is not a workload}

- checks:
    - {name: big, label: Big pods are refused, refused: {pod: {name: big, limits: {cpu: 3}}, saying: Maximum CPU}}
    - name: plain
      label: Plain pods get a limit
      admitted:
        object: {apiVersion: v1, kind: Pod, metadata: {name: plain}, spec: {containers: [{name: c, image: nginx}]}}
        has: {spec: {containers: [resources: {limits: {cpu: 0.5}}]}}
  cases:
    - {name: a LimitRange refuses and defaults, do: &range {apply: {apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, max: {cpu: 2}, default: {cpu: 500m}}]}}}}
    - {name: a namesake does not matter, do: [pod: plain, pod: big, *range]}
    - {name: no rule refuses nothing, fails: ["should be refused, and was accepted", "limits.cpu should be 0.5, and is not set"]}
    - name: an API server that is down neither refuses nor admits
      do: [*range, remove: /etc/kubernetes/manifests/kube-apiserver.yaml, wait: 1m]
      fails: [does not answer, does not answer]
    - name: refusing everything fails
      do: {apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 0}}}}
      fails: [not for the reason, "should be accepted, and was refused"]

- checks: {label: Pods are refused, refused: {pod: web}}
  cases:
    - name: an unreachable webhook is no policy
      do:
        apply:
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingWebhookConfiguration
          metadata: {name: w}
          webhooks:
            - name: w.example.com
              sideEffects: None
              admissionReviewVersions: [v1]
              clientConfig: {service: {name: none, namespace: default}}
              rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
      fails: failed calling webhook

- checks: {label: One of two, any: [exists: pod/a, all: [exists: pod/b, absent: pod/c]]}
  cases:
    - {name: the first alternative passes, do: {pod: a}}
    - {name: the second alternative passes, do: {pod: b}}
    - {name: half of an alternative fails, do: [pod: b, pod: c], fails: pod/a does not exist}

- checks:
    - can: {serviceAccount: default/robot, verbs: [get, list], resource: deployments.apps, namespace: default}
    - cannot: {serviceAccount: default/robot, verbs: delete, resource: pods, namespace: default}
  cases:
    - name: a role may come through a group
      do:
        apply:
          - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: r}, rules: [{apiGroups: [apps], resources: [deployments], verbs: [get, list]}]}
          - &binding
            apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: r}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: r}
            subjects: [{kind: Group, name: "system:serviceaccounts:default"}]
    - {name: no binding allows nothing, fails: should be able to get deployments.apps}
    - name: a role that allows too much fails
      do: {apply: {<<: *binding, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}}}
      fails: should not be able to delete pods
    - name: an API server that is down allows nothing
      do: [remove: /etc/kubernetes/manifests/kube-apiserver.yaml, wait: 1m]
      fails: does not answer

- setup: {deployment: web}
  checks: {label: The next update finishes, probe: {do: {restart: deployment/web}, then: {running: deployment/web}}}
  cases:
    - name: a new pod that waits beside old ones is told as an unfinished rollout
      do: {cordon: nodes}
      fails: [is Pending, has not finished its rollout]

- checks: {running: {of: deployment/web, atLeast: 1, some: true}}
  cases:
    - name: where some pods may be down, the failure is the number that run
      do: [cordon: nodes, deployment: web]
      fails: ["running, and has 0", is Pending]
