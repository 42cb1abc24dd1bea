apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Node","metadata":{"annotations":{},"name":"a"}}
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-25T08:45:21Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: a
      kubernetes.io/os: linux
    name: a
    resourceVersion: "249"
    uid: 051610a6-9432-4782-9ef0-b8d90eddfe13
  spec: {}
  status:
    allocatable:
      cpu: "4"
      ephemeral-storage: 100Gi
      memory: 8Gi
      pods: "110"
    capacity:
      cpu: "4"
      ephemeral-storage: 100Gi
      memory: 8Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-25T08:45:22Z"
      lastTransitionTime: "2026-12-25T08:45:22Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: v1.34.3
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Node","metadata":{"annotations":{},"name":"b"}}
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-25T08:45:21Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: b
      kubernetes.io/os: linux
    name: b
    resourceVersion: "288"
    uid: e233fbf8-97ef-4fe9-b43f-4034071687dc
  spec: {}
  status:
    allocatable:
      cpu: "4"
      ephemeral-storage: 100Gi
      memory: 8Gi
      pods: "110"
    capacity:
      cpu: "4"
      ephemeral-storage: 100Gi
      memory: 8Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-12-25T08:45:23Z"
      lastTransitionTime: "2026-12-25T08:45:23Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: v1.34.3
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T08:45:22Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 64cc7d6646
      pod-template-generation: "1"
    name: agent-gqjgp
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 0813d3a4-dbfa-4bde-9fb9-bb871ba371bc
    resourceVersion: "289"
    uid: 8f166fa8-aa56-43ab-bb18-9619ec2a7704
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - b
    containers:
    - image: nginx
      imagePullPolicy: Always
      name: c
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-vdg5q
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - name: kube-api-access-vdg5q
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: Ready
    containerStatuses:
    - image: nginx
      imageID: ""
      lastState: {}
      name: c
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T08:45:23Z"
    phase: Running
    podIP: 10.244.0.5
    podIPs:
    - ip: 10.244.0.5
    qosClass: BestEffort
    startTime: "2026-12-25T08:45:23Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T08:45:22Z"
    generateName: agent-
    generation: 1
    labels:
      app: agent
      controller-revision-hash: 64cc7d6646
      pod-template-generation: "1"
    name: agent-hjqcd
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: DaemonSet
      name: agent
      uid: 0813d3a4-dbfa-4bde-9fb9-bb871ba371bc
    resourceVersion: "286"
    uid: e0df622d-c926-4073-99c1-6731f2eeb867
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - a
    containers:
    - image: nginx
      imagePullPolicy: Always
      name: c
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-nlrpl
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/disk-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/memory-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/pid-pressure
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      operator: Exists
    volumes:
    - name: kube-api-access-nlrpl
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: Ready
    containerStatuses:
    - image: nginx
      imageID: ""
      lastState: {}
      name: c
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T08:45:23Z"
    phase: Running
    podIP: 10.244.0.4
    podIPs:
    - ip: 10.244.0.4
    qosClass: BestEffort
    startTime: "2026-12-25T08:45:23Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T08:45:22Z"
    generateName: db-
    generation: 1
    labels:
      app: db
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: db-5685d99b96
      statefulset.kubernetes.io/pod-name: db-0
    name: db-0
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: db
      uid: e6cc2c39-c9db-47fe-8530-3aaf215c4809
    resourceVersion: "291"
    uid: 7c3d5e43-a3c0-4496-a628-be4c2c3ca805
  spec:
    containers:
    - image: nginx
      imagePullPolicy: Always
      name: c
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-t2vd7
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: db-0
    nodeName: b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-t2vd7
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: Ready
    containerStatuses:
    - image: nginx
      imageID: ""
      lastState: {}
      name: c
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T08:45:23Z"
    phase: Running
    podIP: 10.244.0.6
    podIPs:
    - ip: 10.244.0.6
    qosClass: BestEffort
    startTime: "2026-12-25T08:45:23Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T08:45:23Z"
    generateName: db-
    generation: 1
    labels:
      app: db
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: db-5685d99b96
      statefulset.kubernetes.io/pod-name: db-1
    name: db-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: db
      uid: e6cc2c39-c9db-47fe-8530-3aaf215c4809
    resourceVersion: "302"
    uid: 83fe941d-f6c0-4c60-b710-afca47e99096
  spec:
    containers:
    - image: nginx
      imagePullPolicy: Always
      name: c
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-2xx5z
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: db-1
    nodeName: a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-2xx5z
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:24Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:24Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:24Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:24Z"
      status: "True"
      type: Ready
    containerStatuses:
    - image: nginx
      imageID: ""
      lastState: {}
      name: c
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T08:45:24Z"
    phase: Running
    podIP: 10.244.0.9
    podIPs:
    - ip: 10.244.0.9
    qosClass: BestEffort
    startTime: "2026-12-25T08:45:24Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T08:45:22Z"
    finalizers:
    - batch.kubernetes.io/job-tracking
    generateName: once-
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 027e8980-b410-4879-b984-128deb4bf8c9
      batch.kubernetes.io/job-name: once
      controller-uid: 027e8980-b410-4879-b984-128deb4bf8c9
      job-name: once
    name: once-9p79v
    namespace: shop
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: once
      uid: 027e8980-b410-4879-b984-128deb4bf8c9
    resourceVersion: "298"
    uid: 58ed6a58-2d53-4cab-a66b-5bb8dfc4bde6
  spec:
    containers:
    - image: nginx
      imagePullPolicy: Always
      name: c
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jzd4s
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-jzd4s
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:23Z"
      status: "True"
      type: Ready
    containerStatuses:
    - image: nginx
      imageID: ""
      lastState: {}
      name: c
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T08:45:23Z"
    phase: Running
    podIP: 10.244.0.7
    podIPs:
    - ip: 10.244.0.7
    qosClass: BestEffort
    startTime: "2026-12-25T08:45:23Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T08:45:21Z"
    generateName: web-7c974f675-
    generation: 1
    labels:
      app: web
      pod-template-hash: 7c974f675
    name: web-7c974f675-dbr2s
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-7c974f675
      uid: 92dcbfeb-b425-4744-890e-217f027580a0
    resourceVersion: "268"
    uid: f1948413-c06e-4547-91d8-52d9f4df944c
  spec:
    containers:
    - image: nginx
      imagePullPolicy: Always
      name: c
      resources:
        requests:
          cpu: "3"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-mhzfg
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-mhzfg
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:22Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:22Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:22Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:22Z"
      status: "True"
      type: Ready
    containerStatuses:
    - image: nginx
      imageID: ""
      lastState: {}
      name: c
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T08:45:22Z"
    phase: Running
    podIP: 10.244.0.3
    podIPs:
    - ip: 10.244.0.3
    qosClass: Burstable
    startTime: "2026-12-25T08:45:22Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T08:45:22Z"
    generateName: web-7c974f675-
    generation: 1
    labels:
      app: web
      pod-template-hash: 7c974f675
    name: web-7c974f675-dkf4w
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-7c974f675
      uid: 92dcbfeb-b425-4744-890e-217f027580a0
    resourceVersion: "278"
    uid: 5ed27e92-4114-43c9-9701-d05907b140cb
  spec:
    containers:
    - image: nginx
      imagePullPolicy: Always
      name: c
      resources:
        requests:
          cpu: "3"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-zwbpt
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-zwbpt
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:22Z"
      message: '0/2 nodes are available: 2 Insufficient cpu. no new claims to deallocate,
        preemption: 0/2 nodes are available: 2 No preemption victims found for incoming
        pod.'
      observedGeneration: 1
      reason: Unschedulable
      status: "False"
      type: PodScheduled
    phase: Pending
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T08:45:22Z"
    generateName: web-7c974f675-
    generation: 1
    labels:
      app: web
      pod-template-hash: 7c974f675
    name: web-7c974f675-xzf6l
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-7c974f675
      uid: 92dcbfeb-b425-4744-890e-217f027580a0
    resourceVersion: "299"
    uid: 2f389238-c626-40ff-9060-284f4b25f4c0
  spec:
    containers:
    - image: nginx
      imagePullPolicy: Always
      name: c
      resources:
        requests:
          cpu: "3"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-srn66
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: b
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-srn66
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:24Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:24Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:24Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T08:45:24Z"
      status: "True"
      type: Ready
    containerStatuses:
    - image: nginx
      imageID: ""
      lastState: {}
      name: c
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T08:45:24Z"
    phase: Running
    podIP: 10.244.0.8
    podIPs:
    - ip: 10.244.0.8
    qosClass: Burstable
    startTime: "2026-12-25T08:45:24Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"web","namespace":"shop"},"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"nginx","name":"c","resources":{"requests":{"cpu":3}}}]}}}}
    creationTimestamp: "2026-12-25T08:45:21Z"
    generation: 1
    name: web
    namespace: shop
    resourceVersion: "301"
    uid: 895100b5-b993-4dbf-9a6d-69270342a735
  spec:
    progressDeadlineSeconds: 600
    replicas: 3
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: nginx
          imagePullPolicy: Always
          name: c
          resources:
            requests:
              cpu: "3"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2026-12-25T08:45:22Z"
      lastUpdateTime: "2026-12-25T08:45:22Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T08:45:21Z"
      lastUpdateTime: "2026-12-25T08:45:24Z"
      message: ReplicaSet "web-7c974f675" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 3
    unavailableReplicas: 1
    updatedReplicas: 3
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      deprecated.daemonset.template.generation: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"name":"agent","namespace":"shop"},"spec":{"selector":{"matchLabels":{"app":"agent"}},"template":{"metadata":{"labels":{"app":"agent"}},"spec":{"containers":[{"image":"nginx","name":"c"}]}}}}
    creationTimestamp: "2026-12-25T08:45:21Z"
    generation: 1
    name: agent
    namespace: shop
    resourceVersion: "290"
    uid: 0813d3a4-dbfa-4bde-9fb9-bb871ba371bc
  spec:
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: agent
    template:
      metadata:
        labels:
          app: agent
      spec:
        containers:
        - image: nginx
          imagePullPolicy: Always
          name: c
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        maxSurge: 0
        maxUnavailable: 1
      type: RollingUpdate
  status:
    currentNumberScheduled: 2
    desiredNumberScheduled: 2
    numberAvailable: 2
    numberMisscheduled: 0
    numberReady: 2
    observedGeneration: 1
    updatedNumberScheduled: 2
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"db","namespace":"shop"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"db"}},"template":{"metadata":{"labels":{"app":"db"}},"spec":{"containers":[{"image":"nginx","name":"c"}]}}}}
    creationTimestamp: "2026-12-25T08:45:22Z"
    generation: 1
    name: db
    namespace: shop
    resourceVersion: "303"
    uid: e6cc2c39-c9db-47fe-8530-3aaf215c4809
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: db
    serviceName: ""
    template:
      metadata:
        labels:
          app: db
      spec:
        containers:
        - image: nginx
          imagePullPolicy: Always
          name: c
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
  status:
    availableReplicas: 2
    collisionCount: 0
    currentReplicas: 2
    currentRevision: db-5685d99b96
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updateRevision: db-5685d99b96
    updatedReplicas: 2
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"Job","metadata":{"annotations":{},"name":"once","namespace":"shop"},"spec":{"template":{"spec":{"containers":[{"image":"nginx","name":"c"}],"restartPolicy":"Never"}}}}
    creationTimestamp: "2026-12-25T08:45:22Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 027e8980-b410-4879-b984-128deb4bf8c9
      batch.kubernetes.io/job-name: once
      controller-uid: 027e8980-b410-4879-b984-128deb4bf8c9
      job-name: once
    name: once
    namespace: shop
    resourceVersion: "304"
    uid: 027e8980-b410-4879-b984-128deb4bf8c9
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 027e8980-b410-4879-b984-128deb4bf8c9
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 027e8980-b410-4879-b984-128deb4bf8c9
          batch.kubernetes.io/job-name: once
          controller-uid: 027e8980-b410-4879-b984-128deb4bf8c9
          job-name: once
      spec:
        containers:
        - image: nginx
          imagePullPolicy: Always
          name: c
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    ready: 1
    startTime: "2026-12-25T08:45:22Z"
    terminating: 0
    uncountedTerminatedPods: {}
kind: List
metadata:
  resourceVersion: ""
