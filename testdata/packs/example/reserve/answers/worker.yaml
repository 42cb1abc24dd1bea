apiVersion: v1
kind: Pod
metadata:
  name: worker
spec:
  tolerations:
    - {key: team, value: <<team>>, effect: NoSchedule}
  containers:
    - {name: worker, image: nginx}
