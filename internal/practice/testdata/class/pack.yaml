apiVersion: ckalab/v1
kind: Pack
id: class
title: A class
version: 1.0.0
topics:
  - {id: running, title: Running, labs: [lesson]}
  - {id: counting, title: Counting}
  - {id: labelling, title: Labelling}
drills: [pods, count, labels]
exams:
  - id: final
    title: Final
    minutes: 30
    passMark: 60
    pools:
      - {labs: [pods], weight: 3}
      - {labs: [count], weight: 1}
