- start: [taint: node/node02 old:NoSchedule, deployment: {name: theirs, replicas: 2}, pod: {name: bare, on: node03}, pod: {name: waiting, spec: {nodeSelector: {new: x}}}]
  allow: [node/node01 taints.team labels.new]
  checks: [exists: nodes, unchanged: [nodes, scenery]]
  cases:
    - {name: doing nothing breaks no guard, do: {wait: 1h}}
    - {name: what the step allows is free, do: {taint: node/node01 team=a:NoSchedule}}
    - {name: the learner's own objects are free, do: [deployment: mine, scale: {of: deployment/mine, to: 0}]}
    - {name: a Pending pod may get its node, do: {label: node/node01 new=x}}
    - {name: a restart changes no setting, do: {restart: deployment/theirs}}
    - {name: a change that was put back is forgiven, do: [cordon: node/node01, uncordon: node/node01, delete: pod/bare, pod: {name: bare, on: node03}]}
    - {name: an allowance covers one node, do: {taint: node/node03 team=a:NoSchedule}, fails: "node/node03 should be left as it was, and has gained taint team=a:NoSchedule"}
    - {name: an allowance covers one key, do: {taint: node/node01 teams=a:NoSchedule}, fails: has gained taint teams}
    - {name: removing a taint is caught, do: {taint: node/node02 old-}, fails: has lost taint old:NoSchedule}
    - {name: a taint in Kubernetes' own name is caught, do: {taint: node/node02 node.kubernetes.io/unschedulable:NoExecute}, fails: has gained taint}
    - {name: a label is caught, do: {label: node/node01 disk=hdd}, fails: labels.disk went from ssd to hdd}
    - {name: a cordon is caught, do: {cordon: node/node03}, fails: cordon went from false to true}
    - {name: a new node is caught, do: {addNode: node04}, fails: node/node04 was added}
    - {name: a deleted node is caught, do: {delete: node/node02}, fails: "node/node02 should be left as it was, and is gone"}
    - {name: a stopped kubelet is caught, do: [kubelet: stop node02, wait: 2m], fails: ready went from True}
    - {name: scaling down what is in the way is caught, do: {scale: {of: deployment/theirs, to: 0}}, fails: spec.replicas went from 2 to 0}
    - {name: deleting what is in the way is caught, do: {delete: pod/bare}, fails: "pod/bare should be left as it was, and is gone"}

- earlier:
    - {allow: node/node01 taints.team, checks: {exists: nodes}, do: {taint: node/node01 team=a:NoSchedule}}
    - {checks: {exists: nodes}, setup: {pod: {name: guest, on: node02}}}
  setup: [label: node/node02 role=x, deployment: {name: late, on: node02}, kubelet: stop node03]
  checks: [exists: nodes, unchanged: [nodes, scenery]]
  cases:
    - {name: earlier work and set-ups and their slow effects are not blamed, do: {wait: 10m}}
    - {name: an earlier step's work is guarded, do: {taint: node/node01 team-}, fails: has lost taint team=a:NoSchedule}
    - {name: what a set-up made is scenery, do: [delete: pod/guest, delete: deployment/late], fails: [pod/guest, deployment/late]}

- earlier: {checks: {exists: nodes}, do: {label: node/node02 disk=ssd}}
  checks: [exists: nodes, unchanged: nodes]
  cases:
    - {name: a change made in an unguarded step is still caught, fails: has gained label disk=ssd}
    - {name: it can be put back later, do: {label: node/node02 disk-}}

- start: {pod: {name: victim, on: node02}}
  setup: {taint: node/node02 a:NoExecute}
  checks: [exists: nodes, unchanged: scenery]
  cases:
    - {name: a pod that the set-up evicted is not blamed, do: {wait: 1m}}

- start: {deployment: web}
  checks: [exists: nodes, unchanged: deployment/web spec.replicas]
  cases:
    - {name: other fields are free, do: {label: deployment/web a=b}}
    - {name: the named field is guarded, do: {scale: {of: deployment/web, to: 2}}, fails: spec.replicas}

- checks: [exists: nodes, unchanged: deployment/wbe]
  cases:
    - {name: a guard over nothing is an error, errs: never been a deployment/wbe}

- start: {pod: db}
  allow: pod/mine
  checks: [exists: nodes, kept: pod/db, noNew: pods, scheduled: deployment/web]
  cases:
    - {name: allowed and owned pods are not new, do: [pod: mine, deployment: web]}
    - {name: another pod is new, do: {pod: filler}, fails: pod/filler was added}
    - {name: a pod made again is not kept, do: [delete: pod/db, pod: db], fails: a new pod of the same name}
    - {name: nodeName in a template is caught with no pods, do: {deployment: {name: web, replicas: 0, spec: {nodeName: node01}}}, fails: by nodeName}
