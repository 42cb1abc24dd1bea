apiVersion: ckalab/v1
kind: Pack
id: trial
title: Trial pack
version: 1.0.0
topics:
  - {id: trial, title: Labs for the screens' tests, labs: [first, second]}
