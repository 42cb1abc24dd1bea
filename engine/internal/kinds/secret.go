package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// Secret is the kind of that name.
var Secret = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "secrets",
	Namespaced:   true,
}, rules[*corev1.Secret]{})
