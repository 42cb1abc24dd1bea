package kinds

import (
	appsv1 "k8s.io/api/apps/v1"
)

// DaemonSet is the kind of that name.
var DaemonSet = define(Info{
	GroupVersion:      appsv1.SchemeGroupVersion,
	Resource:          "daemonsets",
	ShortNames:        []string{"ds"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"status"},
	CountsGenerations: true,
}, rules[*appsv1.DaemonSet]{})
