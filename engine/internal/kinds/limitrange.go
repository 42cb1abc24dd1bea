package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// LimitRange is the kind of that name.
var LimitRange = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "limitranges",
	ShortNames:   []string{"limits"},
	Namespaced:   true,
}, rules[*corev1.LimitRange]{})
