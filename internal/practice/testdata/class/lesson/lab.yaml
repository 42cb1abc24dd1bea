apiVersion: ckalab/v1
kind: Lab
title: The lesson
minutes: 1
steps:
  - {id: count, task: How many pods are there, question: {count: pods}}
