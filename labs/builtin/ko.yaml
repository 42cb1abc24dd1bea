title: Kubernetes 스케줄링
topics:
  basics: 기초
  manual: 수동 스케줄링
  labels: 레이블과 셀렉터
  taints: Taint와 toleration
  node-selection: 노드 선택
  pod-placement: 파드 모으기와 흩뜨리기
  resources: 리소스
  ports-volumes: 포트와 볼륨
  daemonsets: DaemonSet
  static-pods: Static pod
  schedulers: 스케줄러
  priority: 우선순위
  admission: 어드미션
  autoscaling: 오토스케일링
  upkeep: 워크로드와 유지보수
  troubleshooting: 문제 해결
exams:
  mock: 모의고사
