- checks: {eligible: {of: deployment/web, exactly: node01}}
  cases:
    - {name: a selector confines, do: {deployment: {name: web, spec: &ssd {nodeSelector: {disk: ssd}}}}}
    - {name: a request too large for the others confines, do: {deployment: {name: web, requests: {cpu: 5}}}}
    - name: a request that a LimitRange adds confines
      do:
        - apply: {apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, defaultRequest: {cpu: 5}}]}}
        - deployment: web
    - name: a quota that the workload has filled does not matter
      do:
        - deployment: {name: web, spec: *ssd}
        - apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 1}}}
    - {name: landing there is not enough, do: {deployment: {name: web, on: node01}}, fails: ["could run on node02, node03 too", No pod is there now]}
    - name: a preference does not confine
      do: &liking
        deployment:
          name: web
          spec:
            affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: disk, operator: Exists}]}}]}}
      fails: A preference changes
    - name: full nodes do not confine
      do:
        - pod: {name: a, requests: {cpu: 4}, on: node02}
        - pod: {name: b, requests: {cpu: 4}, on: node03}
        - deployment: {name: web, requests: {cpu: 1}}
      fails: node02 is full now
    - name: affinity to each other does not confine
      do:
        deployment:
          name: web
          on: node01
          spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}}
      fails: Affinity of the replicas to each other
    - {name: nodeName fails, do: {deployment: {name: web, spec: {nodeName: node01}}}, fails: by nodeName}
    - name: right pods do not excuse a wrong template
      do:
        - deployment: {name: web, spec: *ssd}
        - patch: {of: deployment/web, with: {spec: {paused: true, template: {spec: {nodeSelector: null}}}}}
      fails: deployment/web could run on
    - name: a right template does not excuse old pods
      do:
        - deployment: {name: web, on: node01}
        - patch: {of: deployment/web, with: {spec: {paused: true, template: {spec: *ssd}}}}
      fails: The template is right
    - name: a needed node that is shut is explained
      do: [taint: node/node01 team=a:NoSchedule, deployment: {name: web, spec: *ssd}]
      fails: "node01: the pod does not tolerate the taint team=a:NoSchedule"
    - {name: no scheduler means no node, do: {deployment: {name: web, spec: {schedulerName: x}}}, fails: no scheduler named x}
    - {name: a deleted node cannot be met, do: [deployment: web, delete: node/node01], fails: no node that is node01}

- checks: {eligible: {of: pod/web, excludes: [controlplane, zone=b]}}
  cases:
    - {name: nodes can be named by label, do: {pod: {name: web, spec: {nodeSelector: {zone: a}}}}}
    - {name: a blanket toleration fails by its effect, do: {pod: {name: web, spec: {tolerations: [operator: Exists]}}}, fails: tolerates the node's taint}
    - {name: fitting nowhere is no way to stay off a node, do: {pod: {name: web, requests: {cpu: 99}}}, fails: cannot run on any node}

- start: {cordon: node/node02}
  checks: {eligible: {of: daemonset/agent, exactly: zone exists}}
  cases:
    - name: a DaemonSet is judged by its template and tolerates a cordon
      do:
        apply:
          apiVersion: apps/v1
          kind: DaemonSet
          metadata: {name: agent}
          spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: nginx}]}}}

- checks: {eligible: {of: statefulset/db, only: zone=a}}
  cases:
    - name: a StatefulSet's template may mount its claims
      do:
        - apply: {apiVersion: v1, kind: PersistentVolume, metadata: {name: v}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], storageClassName: s, hostPath: {path: /v}}}
        - apply:
            apiVersion: apps/v1
            kind: StatefulSet
            metadata: {name: db}
            spec:
              selector: {matchLabels: {a: b}}
              template: {metadata: {labels: {a: b}}, spec: {nodeSelector: {zone: a}, containers: [{name: a, image: nginx, volumeMounts: [{name: d, mountPath: /d}]}]}}
              volumeClaimTemplates: [{metadata: {name: d}, spec: {storageClassName: s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]

- checks: {prefers: {of: deployment/web, nodes: disk=ssd}}
  cases:
    - {name: the lightest preference passes, do: *liking}
    - {name: a hard rule is not a preference, do: {deployment: {name: web, spec: *ssd}}, fails: kept off node02 altogether}
    - {name: a roomier node is not a preference, do: {deployment: {name: web, requests: {cpu: 2}}}, fails: does not prefer node01}

- checks: {prefers: {of: deployment/web, nodes: node02, over: node01}}
  cases:
    - {name: the opposite preference fails, do: *liking, fails: does not prefer node02 to node01}

- checks: {tolerates: {of: pod/web, taint: "node.kubernetes.io/unreachable:NoExecute", for: 1m}}
  cases:
    - {name: the time asked for passes, do: {pod: {name: web, spec: {tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}}}}
    - {name: the default toleration has its own time, do: {pod: web}, fails: after 300 seconds}
    - {name: no limit is not a minute, do: {pod: {name: web, spec: {tolerations: [operator: Exists]}}}, fails: would never be evicted}

- checks: {tolerates: {of: pod/web, taint: "a=b:NoExecute"}}
  cases:
    - {name: no limit is for ever, do: {pod: {name: web, spec: {tolerations: [{key: a, value: b}]}}}}
    - {name: a year is not for ever, do: {pod: {name: web, spec: {tolerations: [{key: a, value: b, effect: NoExecute, tolerationSeconds: 31536000}]}}}, fails: would be evicted}
    - {name: another effect does not match, do: {pod: {name: web, spec: {tolerations: [{key: a, value: b, effect: NoSchedule}]}}}, fails: no toleration that matches}
