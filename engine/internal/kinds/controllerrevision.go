package kinds

import (
	appsv1 "k8s.io/api/apps/v1"
)

// ControllerRevision is the kind of that name.
var ControllerRevision = define(Info{
	GroupVersion: appsv1.SchemeGroupVersion,
	Resource:     "controllerrevisions",
	Namespaced:   true,
}, rules[*appsv1.ControllerRevision]{})
