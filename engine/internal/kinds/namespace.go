package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// Namespace is the kind of that name.
var Namespace = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "namespaces",
	ShortNames:   []string{"ns"},
	Subresources: []string{"finalize", "status"},
}, rules[*corev1.Namespace]{})
