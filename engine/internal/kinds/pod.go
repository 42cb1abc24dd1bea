package kinds

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
)

// Pod is the kind of that name.
var Pod = define(Info{
	GroupVersion:      corev1.SchemeGroupVersion,
	Resource:          "pods",
	ShortNames:        []string{"po"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"binding", "eviction", "exec", "log", "resize", "status"},
	CountsGenerations: true,
}, rules[*corev1.Pod]{
	defaults: defaultPod,
	prepare:  preparePod,
	fields:   podFields,
	columns:  podColumns,
	cells:    podCells,
})

func podFields(pod *corev1.Pod) fields.Set {
	return fields.Set{
		"spec.nodeName":            pod.Spec.NodeName,
		"spec.restartPolicy":       string(pod.Spec.RestartPolicy),
		"spec.schedulerName":       pod.Spec.SchedulerName,
		"spec.serviceAccountName":  pod.Spec.ServiceAccountName,
		"spec.hostNetwork":         strconv.FormatBool(pod.Spec.HostNetwork),
		"status.phase":             string(pod.Status.Phase),
		"status.podIP":             pod.Status.PodIP,
		"status.podIPs":            "", // accepted, and never filled in
		"status.nominatedNodeName": pod.Status.NominatedNodeName,
	}
}
