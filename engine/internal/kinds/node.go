package kinds

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
)

// Node is the kind of that name.
var Node = define(Info{
	GroupVersion:   corev1.SchemeGroupVersion,
	Resource:       "nodes",
	ShortNames:     []string{"no"},
	Subresources:   []string{"status"},
	StatusOnCreate: true,
}, rules[*corev1.Node]{
	defaults: defaultNode,
})

func defaultNode(node *corev1.Node) {
	podspec.RoundUp(node.Status.Capacity, node.Status.Allocatable)
	if node.Status.Allocatable == nil {
		node.Status.Allocatable = node.Status.Capacity.DeepCopy()
	}
	// Where podCIDR and podCIDRs differ, the older field wins.
	switch spec := &node.Spec; {
	case spec.PodCIDR == "" && len(spec.PodCIDRs) > 0:
		spec.PodCIDR = spec.PodCIDRs[0]
	case spec.PodCIDR != "" && (len(spec.PodCIDRs) == 0 || spec.PodCIDRs[0] != spec.PodCIDR):
		spec.PodCIDRs = []string{spec.PodCIDR}
	}
}
