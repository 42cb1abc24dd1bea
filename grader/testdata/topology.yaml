- checks: {apart: deployment/web}
  cases:
    - name: required anti-affinity keeps replicas apart
      do: &hostsApart
        deployment:
          name: web
          replicas: 2
          spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [&webHost {topologyKey: kubernetes.io/hostname, labelSelector: &web {matchLabels: {app: web}}}]}}}
    - name: a host port keeps replicas apart
      do: {deployment: {name: web, replicas: 2, spec: {containers: [{name: web, ports: [{containerPort: 80, hostPort: 80}]}]}}}
    - {name: default spreading is no rule, do: &plain {deployment: {name: web, replicas: 2}}, fails: No required rule}
    - name: a preference is no rule
      do: &avoiding
        deployment:
          name: web
          replicas: 2
          spec: {affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, podAffinityTerm: *webHost}]}}}
      fails: No required rule
    - name: an even spread lets replicas share a node
      do: &hostSpread
        deployment:
          name: web
          replicas: 3
          spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor, labelSelector: *web}]}
      fails: No required rule
    - {name: two on one node fail, do: {deployment: {name: web, replicas: 2, on: node01}}, fails: are both in node01}

- checks: {apart: {of: deployment/web, by: zone}}
  cases:
    - {name: a rule by host does not part zones, do: *hostsApart, fails: web}

- checks: {apart: {of: deployment/web, rule: preferred}}
  cases:
    - {name: preferred anti-affinity passes, do: *avoiding}
    - {name: a hard rule is not a preference, do: *hostsApart, fails: altogether}
    - {name: default spreading is not a preference, do: *plain, fails: does not prefer}

- start: {deployment: {name: cache, on: node02}}
  checks: {apart: {of: pod/web, from: deployment/cache}}
  cases:
    - name: anti-affinity keeps a pod from others
      do: {pod: {name: web, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [&cacheHost {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}]}}}}}
    - {name: pinning it elsewhere fails, do: {pod: {name: web, spec: {nodeSelector: {disk: ssd}}}}, fails: does not depend on}

- start: {deployment: {name: cache, on: node02}}
  checks: {together: {of: deployment/web, with: deployment/cache}}
  cases:
    - name: required affinity keeps pods beside others
      do: &following {deployment: {name: web, replicas: 2, spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [*cacheHost]}}}}}
    - {name: being beside them is not enough, do: {deployment: {name: web, on: node02}}, fails: No required rule}
    - {name: pinning to their node fails, do: {deployment: {name: web, spec: {nodeSelector: {kubernetes.io/hostname: node02}}}}, fails: does not depend on}
    - {name: another node fails, do: {deployment: {name: web, on: node03}}, fails: away from deployment/cache}

- start: {deployment: {name: cache, on: node02}}
  checks: {together: {of: deployment/web, with: deployment/cache, rule: preferred}}
  cases:
    - name: preferred affinity passes
      do: {deployment: {name: web, spec: {affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: *cacheHost}]}}}}}
    - {name: required affinity is not a preference, do: *following, fails: altogether}
    - name: preferring their node is not preferring them
      do:
        deployment:
          name: web
          spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node02]}]}}]}}}
      fails: does not depend on

- start: {deployment: {name: cache, replicas: 2, on: [node02, node03]}}
  checks: [together: {of: deployment/web, with: deployment/cache}, apart: deployment/web]
  cases:
    - name: pods can follow others and avoid each other at once
      do:
        deployment:
          name: web
          replicas: 2
          spec:
            affinity:
              podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [*cacheHost]}
              podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [*webHost]}

- checks: {together: deployment/web}
  cases:
    - name: affinity to each other keeps replicas together
      do: {deployment: {name: web, replicas: 3, spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [*webHost]}}}}}
    - {name: replicas that happen to be together fail, do: {deployment: {name: web, replicas: 3, on: node01}}, fails: No required rule}

- checks: {skew: {of: deployment/web, by: zone}}
  cases:
    - name: a constraint on the key passes
      do: &zoneSpread
        deployment:
          name: web
          replicas: 4
          spec: {topologySpreadConstraints: [&zone {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: *web}]}
    - name: a constraint may count only the current revision
      do: {deployment: {name: web, replicas: 4, spec: {topologySpreadConstraints: [{<<: *zone, matchLabelKeys: [pod-template-hash]}]}}}
    - {name: an even spread by luck fails, do: {deployment: {name: web, replicas: 2, on: [node02, node03]}}, fails: No required rule}
    - {name: a constraint on another key fails, do: *hostSpread, fails: No required rule}
    - {name: a larger maxSkew fails, do: {deployment: {name: web, spec: {topologySpreadConstraints: [{<<: *zone, maxSkew: 2}]}}}, fails: No required rule}
    - name: a constraint that counts other pods fails
      do: {deployment: {name: web, spec: {topologySpreadConstraints: [{<<: *zone, labelSelector: {matchLabels: {app: wbe}}}]}}}
      fails: No required rule
    - name: ScheduleAnyway is no rule
      do: &softSpread {deployment: {name: web, spec: {topologySpreadConstraints: [{<<: *zone, whenUnsatisfiable: ScheduleAnyway}]}}}
      fails: No required rule
    - {name: an uneven spread gives the numbers, do: {deployment: {name: web, replicas: 3, on: node01}}, fails: has 3 in zone=a and 0 in zone=b}
    - {name: one domain is no spread, do: {deployment: {name: web, spec: {nodeSelector: {zone: a}}}}, fails: cannot spread}

- checks: {skew: deployment/web}
  cases:
    - {name: a constraint by host spreads over hosts, do: *hostSpread}
    - {name: a constraint by zone does not spread over hosts, do: *zoneSpread, fails: deployment/web}

- checks: {skew: {of: deployment/web, by: zone, rule: preferred}}
  cases:
    - {name: ScheduleAnyway is a preference, do: *softSpread}
    - {name: DoNotSchedule is not a preference, do: *zoneSpread, fails: altogether}
    - {name: no constraint is not a preference, do: *plain, fails: does not prefer}

- checks: {apart: pods -l role=db}
  cases:
    - {name: one pod is not apart from anything, do: {pod: {name: db, labels: {role: db}}}, fails: is a single pod}
