apiVersion: ckalab/v1
kind: Lab
title: Three machines, and images that misbehave
minutes: 5
cluster:
  images:
    - {name: shop/cache, memory: 300Mi, cpu: 800m}
    - {name: shop/api, needsEnv: [DB_HOST], logs: [connected to $DB_HOST]}
    - {name: shop/report, exit: {code: 3, after: 30s}}
    - {name: "shop/web:2", missing: true}
    - {name: shop/slow, unready: true}
steps:
  - id: run
    task: Run a pod `web`.
    checks:
      - exists: pod/web
    solution: kubectl run web --image=nginx
