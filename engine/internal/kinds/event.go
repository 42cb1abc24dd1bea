package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// Event is the kind of that name.
var Event = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "events",
	ShortNames:   []string{"ev"},
	Namespaced:   true,
}, rules[*corev1.Event]{})
