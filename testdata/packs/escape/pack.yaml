# containment_test.go copies this pack, with @HOST@ replaced by a folder of its own that holds a secret
# and a program, and @ADDRESS@ by a listener of its own on loopback.
apiVersion: ckalab/v1
kind: Pack
id: escape
title: Labs that try to leave
version: 1.0.0
