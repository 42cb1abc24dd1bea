package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// Node is the kind of that name.
var Node = define(Info{
	GroupVersion:   corev1.SchemeGroupVersion,
	Resource:       "nodes",
	ShortNames:     []string{"no"},
	Subresources:   []string{"status"},
	StatusOnCreate: true,
}, rules[*corev1.Node]{})
