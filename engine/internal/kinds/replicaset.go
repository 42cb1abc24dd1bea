package kinds

import (
	appsv1 "k8s.io/api/apps/v1"
)

// ReplicaSet is the kind of that name.
var ReplicaSet = define(Info{
	GroupVersion:      appsv1.SchemeGroupVersion,
	Resource:          "replicasets",
	ShortNames:        []string{"rs"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"scale", "status"},
	CountsGenerations: true,
}, rules[*appsv1.ReplicaSet]{})
