# yaml-language-server: $schema=.schema/pack.json
apiVersion: ckalab/v1
kind: Pack
id: my-pack
title: My labs
version: 0.1.0
