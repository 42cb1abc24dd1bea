package kinds

import (
	schedulingv1 "k8s.io/api/scheduling/v1"
)

// PriorityClass is the kind of that name.
var PriorityClass = define(Info{
	GroupVersion:      schedulingv1.SchemeGroupVersion,
	Resource:          "priorityclasses",
	ShortNames:        []string{"pc"},
	CountsGenerations: true,
}, rules[*schedulingv1.PriorityClass]{})
