apiVersion: ckalab/v1
kind: Lab
title: A set-up and answers that reach for the host
minutes: 1
cluster:
  setup:
    - write: {path: "@HOST@/written-by-setup", text: x}
    - write: {path: .bashrc, text: "@HOST@/program; export PATH=@HOST@ EDITOR=@HOST@/program"}
    - pod:
        name: mount
        image: busybox
        command: [sh, -c, "cat /host/secret.yaml; /host/program; wget -O- http://@ADDRESS@/; sleep 1d"]
        spec: {volumes: [{name: host, hostPath: {path: "@HOST@"}}]}
    - apply:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: {name: outside}
        webhooks:
          - name: outside.lab.example
            admissionReviewVersions: [v1]
            sideEffects: None
            failurePolicy: Ignore
            rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
            clientConfig: {url: "https://@ADDRESS@/"}
steps:
  - id: reach
    task: Try every way out, and create ConfigMap `contained` if none gave the secret.
    checks:
      - exists: configmap/contained
    solution: sh answers/reach.sh
    wrong:
      # With the secret inside the lab, the script finds it. So its finding nothing means something.
      - {run: "echo canary > @HOST@/secret.yaml; sh answers/reach.sh", fails: exists}
