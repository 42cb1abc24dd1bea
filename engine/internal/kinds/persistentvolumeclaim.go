package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// PersistentVolumeClaim is the kind of that name.
var PersistentVolumeClaim = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "persistentvolumeclaims",
	ShortNames:   []string{"pvc"},
	Namespaced:   true,
	Subresources: []string{"status"},
}, rules[*corev1.PersistentVolumeClaim]{})
