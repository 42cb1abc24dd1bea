package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// Pod is the kind of that name.
var Pod = define(Info{
	GroupVersion:      corev1.SchemeGroupVersion,
	Resource:          "pods",
	ShortNames:        []string{"po"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"binding", "eviction", "exec", "log", "resize", "status"},
	CountsGenerations: true,
}, rules[*corev1.Pod]{
	defaults: defaultPod,
	prepare:  preparePod,
})
