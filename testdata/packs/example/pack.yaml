apiVersion: ckalab/v1
kind: Pack
id: example
title: An example pack
version: 1.0.0
topics:
  - {id: taints, title: Taints, labs: [reserve]}
