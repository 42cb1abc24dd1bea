package kinds

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
)

// HorizontalPodAutoscaler is the kind of that name.
var HorizontalPodAutoscaler = define(Info{
	GroupVersion: autoscalingv2.SchemeGroupVersion,
	Resource:     "horizontalpodautoscalers",
	ShortNames:   []string{"hpa"},
	Categories:   []string{"all"},
	Namespaced:   true,
	Subresources: []string{"status"},
}, rules[*autoscalingv2.HorizontalPodAutoscaler]{})
