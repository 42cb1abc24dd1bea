package plugins

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
)

var nodeUnschedulable = &Definition{Name: "NodeUnschedulable", Points: Filter, Retry: NodeTainted, New: fixed(Hooks{Filter: filterCordoned})}

func filterCordoned(c *Cycle) Test {
	if tolerates(c.Pod, &corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}) {
		return Test{}
	}
	return Test{Check: func(node *cache.Node, v *Verdict) {
		if node.Cordoned {
			v.Veto("node(s) were unschedulable", func() Cause { return Because("cordoned") })
		}
	}}
}
