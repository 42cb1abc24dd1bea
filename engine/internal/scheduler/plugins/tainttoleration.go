package plugins

import (
	corev1 "k8s.io/api/core/v1"
	schedulinghelpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
)

var taintToleration = &Definition{
	Name: "TaintToleration", Points: Filter | PreScore | Score, Weight: 3, Retry: NodeTainted,
	New:             fixed(Hooks{Filter: filterTaints, Score: scoreTaints}),
	WithoutPreScore: `failed to read "PreScoreTaintToleration" from cycleState: not found`,
}

func filterTaints(c *Cycle) Test {
	return Test{Check: func(node *cache.Node, v *Verdict) {
		for i := range node.Taints {
			taint := &node.Taints[i]
			if repels(taint, c.Pod) && !v.Veto("node(s) had untolerated taint(s)", func() Cause { return Because("taint", taint.ToString()) }) {
				return
			}
		}
	}}
}

// scoreTaints favours the nodes with the fewest untolerated PreferNoSchedule taints.
func scoreTaints(c *Cycle, nodes []*cache.Node, scores []int64) bool {
	for i, node := range nodes {
		for j := range node.Taints {
			if taint := &node.Taints[j]; taint.Effect == corev1.TaintEffectPreferNoSchedule && !tolerates(c.Pod, taint) {
				scores[i]++
			}
		}
	}
	scaleToBest(scores)
	for i := range scores {
		scores[i] = MaxScore - scores[i]
	}
	return true
}

func repels(taint *corev1.Taint, pod *cache.Pod) bool {
	return taint.Effect != corev1.TaintEffectPreferNoSchedule && !tolerates(pod, taint)
}

func tolerates(pod *cache.Pod, taint *corev1.Taint) bool {
	const comparisons = false // the operators Lt and Gt are newer than the Kubernetes followed
	return schedulinghelpers.TolerationsTolerateTaint(klog.Logger{}, pod.Spec.Tolerations, taint, comparisons)
}
