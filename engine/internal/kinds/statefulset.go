package kinds

import (
	appsv1 "k8s.io/api/apps/v1"
)

// StatefulSet is the kind of that name.
var StatefulSet = define(Info{
	GroupVersion:      appsv1.SchemeGroupVersion,
	Resource:          "statefulsets",
	ShortNames:        []string{"sts"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"scale", "status"},
	CountsGenerations: true,
}, rules[*appsv1.StatefulSet]{})
