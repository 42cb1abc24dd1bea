package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// ConfigMap is the kind of that name.
var ConfigMap = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "configmaps",
	ShortNames:   []string{"cm"},
	Namespaced:   true,
}, rules[*corev1.ConfigMap]{})
