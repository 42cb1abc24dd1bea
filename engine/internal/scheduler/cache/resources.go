package cache

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	podresource "k8s.io/component-helpers/resource"
)

// Resources are amounts as the scheduler counts them: millicores, bytes and whole devices.
type Resources struct {
	CPU, Memory, Storage int64
	// Other holds huge pages and extended resources.
	Other map[corev1.ResourceName]int64
}

// Of is the amount of one resource.
func (r *Resources) Of(name corev1.ResourceName) int64 {
	switch name {
	case corev1.ResourceCPU:
		return r.CPU
	case corev1.ResourceMemory:
		return r.Memory
	case corev1.ResourceEphemeralStorage:
		return r.Storage
	}
	return r.Other[name]
}

func (r *Resources) add(other *Resources, sign int64) {
	r.CPU += sign * other.CPU
	r.Memory += sign * other.Memory
	r.Storage += sign * other.Storage
	for name, amount := range other.Other {
		r.addOther(name, sign*amount)
	}
}

func (r *Resources) addOther(name corev1.ResourceName, amount int64) {
	if r.Other == nil {
		r.Other = map[corev1.ResourceName]int64{}
	}
	r.Other[name] += amount
}

func amounts(list corev1.ResourceList) (r Resources) {
	for name, q := range list {
		switch {
		case name == corev1.ResourceCPU:
			r.CPU = q.MilliValue()
		case name == corev1.ResourceMemory:
			r.Memory = q.Value()
		case name == corev1.ResourceEphemeralStorage:
			r.Storage = q.Value()
		case strings.Contains(string(name), "/") || strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix):
			r.addOther(name, q.Value())
		}
	}
	return r
}

// Requests is what pod takes from a node, counting init containers, sidecars, pod-level requests,
// overhead and a resize under way.
func Requests(pod *corev1.Pod) Resources { return requestsWith(pod, nil) }

// PaddedRequests is Requests as scoring sees it: a container that names no cpu or memory is taken
// to use a little, so that such pods do not all gather on one node.
func PaddedRequests(pod *corev1.Pod) Resources { return requestsWith(pod, padding()) }

func padding() corev1.ResourceList {
	return corev1.ResourceList{
		corev1.ResourceCPU:    *resource.NewMilliQuantity(100, resource.DecimalSI),
		corev1.ResourceMemory: *resource.NewQuantity(200<<20, resource.BinarySI),
	}
}

// paddedOnNode is PaddedRequests for a placed pod. One with pod-level requests is padded only in
// a resource that it asks for nowhere.
func paddedOnNode(pod *corev1.Pod) Resources {
	pad := padding()
	if podresource.IsPodLevelRequestsSet(pod) {
		for name := range podresource.PodRequests(pod, podresource.PodResourcesOptions{}) {
			delete(pad, name)
		}
	}
	return requestsWith(pod, pad)
}

func requestsWith(pod *corev1.Pod, pad corev1.ResourceList) Resources {
	return amounts(podresource.PodRequests(pod, podresource.PodResourcesOptions{UseStatusResources: true, NonMissingContainerRequests: pad}))
}
