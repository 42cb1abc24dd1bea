package kinds

import (
	appsv1 "k8s.io/api/apps/v1"
)

// Deployment is the kind of that name.
var Deployment = define(Info{
	GroupVersion:      appsv1.SchemeGroupVersion,
	Resource:          "deployments",
	ShortNames:        []string{"deploy"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"scale", "status"},
	CountsGenerations: true,
}, rules[*appsv1.Deployment]{})
