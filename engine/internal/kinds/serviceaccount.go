package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// ServiceAccount is the kind of that name.
var ServiceAccount = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "serviceaccounts",
	ShortNames:   []string{"sa"},
	Namespaced:   true,
}, rules[*corev1.ServiceAccount]{})
