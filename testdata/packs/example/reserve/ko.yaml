title: 노드 예약하기
steps:
  taint:
    task: "`node01`에 `team=<<team>>:NoSchedule` taint를 거세요. 노드의 다른 설정은 바꾸지 마세요."
    debrief: 이제 새 파드는 toleration이 있어야 이 노드에 배치됩니다.
