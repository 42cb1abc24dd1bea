- checks: {running: {of: deployment/web, count: 2, image: nginx}}
  cases:
    - {name: the right number of the right image passes, do: {deployment: {name: web, replicas: 2}}}
    - {name: an image may be spelt in full and have a tag, do: {deployment: {name: web, replicas: 2, image: "docker.io/library/nginx:1.27"}}}
    - {name: nothing done fails, fails: deployment/web does not exist}
    - {name: another image fails, do: {deployment: {name: web, replicas: 2, image: httpd}}, fails: "should run the image nginx, and has httpd"}
    - {name: too many fail, do: {deployment: {name: web, replicas: 3}}, fails: "should have 2 running, and has 3"}
    - {name: no pods fail, do: {deployment: {name: web, replicas: 0}}, fails: scaled to 0}
    - name: bare pods do not stand for a workload
      do: [pod: {name: web-1, labels: {app: web}}, pod: {name: web-2, labels: {app: web}}]
      fails: There is pod/web-1
    - name: bare pods with its labels do not make up the number
      do: [deployment: web, pod: {name: extra, labels: {app: web}}]
      fails: and has 1
    - name: a Pending pod is explained node by node
      do: {deployment: {name: web, replicas: 2, spec: {nodeSelector: {disk: hdd}}}}
      fails: [is Pending, "node01: nodeSelector wants disk=hdd"]
    - name: a paused rollout fails
      do:
        - deployment: {name: web, replicas: 2, image: httpd}
        - patch: {of: deployment/web, with: {spec: {paused: true, template: {spec: {containers: [{name: web, image: nginx}]}}}}}
      fails: has not finished its rollout
    - name: a quota's refusal is quoted
      do:
        - apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 1}}}
        - deployment: {name: web, replicas: 2}
      fails: exceeded quota

- checks: {running: pod/job}
  cases:
    - {name: a container that keeps exiting is not running, do: [pod: {name: job, image: busybox}, wait: 1m], fails: but its state is}

- start: {deployment: {name: web, replicas: 3, requests: {cpu: 7}}}
  checks:
    - running: {of: deployment/web, count: 2, some: true}
    - pending: {of: deployment/web, count: 1, some: true, because: NodeResourcesFit}
  cases:
    - {name: some may run while others wait}
    - {name: none Pending fails, do: {scale: {of: deployment/web, to: 2}}, fails: "should have 1 Pending, and has 0"}

- checks: {pending: {of: pod/held, because: gated}}
  cases:
    - {name: a gate is a reason, do: {pod: {name: held, spec: {schedulingGates: [name: a.io/b]}}}}
    - {name: another reason fails, do: {pod: {name: held, requests: {cpu: 99}}}, fails: not for the reason}
    - {name: a placed pod is not Pending, do: {pod: held}, fails: should be Pending}

- start: {cordon: node/node01}
  checks: {on: {of: pod/web, only: node02}}
  cases:
    - {name: a selector puts a pod on a node, do: {pod: {name: web, spec: {nodeSelector: {zone: a}}}}}
    - {name: nodeName puts a pod on a node, do: {pod: {name: web, spec: {nodeName: node02}}}}
    - {name: a tie fails whichever way it falls, do: {pod: web}, fails: node03}
    - {name: a Pending pod is on no node, do: {pod: {name: web, requests: {cpu: 99}}}, fails: is Pending}

- start: {deployment: {name: web, replicas: 6}}
  checks: {on: {of: deployment/web, excludes: node02}}
  cases:
    - {name: a drained node is left even by pods that once tied with it, do: [restart: deployment/web, drain: node/node02]}
    - {name: a cordon moves nothing, do: {cordon: node/node02}, fails: "is on node02, where it should not be"}

- checks: {placedBy: {of: pod/web, scheduler: default-scheduler}}
  cases:
    - {name: the scheduler is known by its profile, do: {pod: web}}
    - {name: naming a scheduler beside nodeName fails, do: {pod: {name: web, spec: {nodeName: node01}}}, fails: by nodeName}

- checks: {placedBy: {of: pod/web-node01, means: kubelet}}
  cases:
    - name: a manifest on the node makes a static pod
      do:
        write:
          path: node01:/etc/kubernetes/manifests/web.yaml
          text: |
            apiVersion: v1
            kind: Pod
            metadata: {name: web}
            spec: {containers: [{name: web, image: nginx}]}
    - {name: a pod that only has the name is not static, do: {pod: {name: web-node01, spec: {nodeName: node01}}}, fails: by nodeName}

- checks: {pending: {of: pod/web, because: TaintToleration}}
  cases:
    - {name: a worker's taint is a reason, do: [taint: nodes -l zone a:NoSchedule, pod: web]}
    - {name: the control plane's taint is not, do: {pod: {name: web, requests: {cpu: 99}}}, fails: not for the reason}

- checks: {running: pod/web}
  cases:
    - {name: a misspelt node is named as the cause, do: {pod: {name: web, spec: {nodeName: node1}}}, fails: no node has that name}
