package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// Service is the kind of that name.
var Service = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "services",
	ShortNames:   []string{"svc"},
	Categories:   []string{"all"},
	Namespaced:   true,
	Subresources: []string{"status"},
}, rules[*corev1.Service]{})
