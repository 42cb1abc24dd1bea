package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// ResourceQuota is the kind of that name.
var ResourceQuota = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "resourcequotas",
	ShortNames:   []string{"quota"},
	Namespaced:   true,
	Subresources: []string{"status"},
}, rules[*corev1.ResourceQuota]{})
