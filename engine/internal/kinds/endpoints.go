package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// Endpoints is the kind of that name.
var Endpoints = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "endpoints",
	ShortNames:   []string{"ep"},
	Namespaced:   true,
}, rules[*corev1.Endpoints]{})
