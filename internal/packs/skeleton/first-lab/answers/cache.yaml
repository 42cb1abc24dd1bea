apiVersion: v1
kind: Pod
metadata:
  name: cache
spec:
  nodeSelector:
    disk: ssd
  containers:
    - name: cache
      image: redis
