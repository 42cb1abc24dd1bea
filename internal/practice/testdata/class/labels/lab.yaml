apiVersion: ckalab/v1
kind: Lab
title: Name the pods
topic: labelling
minutes: 1
steps:
  - {id: names, task: Which pods are there, question: {names: pods}}
