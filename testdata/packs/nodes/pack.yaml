apiVersion: ckalab/v1
kind: Pack
id: nodes
title: Scenery for the scenarios about nodes
version: 1.0.0
topics:
  - id: nodes
    title: Nodes
    labs: [machines, broken]
