package kinds

import (
	corev1 "k8s.io/api/core/v1"
)

// PersistentVolume is the kind of that name.
var PersistentVolume = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "persistentvolumes",
	ShortNames:   []string{"pv"},
	Subresources: []string{"status"},
}, rules[*corev1.PersistentVolume]{})
