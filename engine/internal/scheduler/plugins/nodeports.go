package plugins

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
)

var nodePorts = &Definition{
	Name: "NodePorts", Points: PreFilter | Filter, Retry: PodLeft,
	New:              fixed(Hooks{Filter: filterPorts}),
	WithoutPreFilter: `reading "PreFilterNodePorts" from cycleState: not found`,
}

func filterPorts(c *Cycle) Test {
	if len(c.Pod.Ports) == 0 {
		return Test{}
	}
	return Test{Check: func(node *cache.Node, v *Verdict) {
		for _, port := range c.Pod.Ports {
			i := slices.IndexFunc(node.Pods, func(other *cache.Pod) bool { return holds(other, port) })
			if i >= 0 && !v.Object("node(s) didn't have free ports for the requested pod ports", func() Cause {
				return Because("port", fmt.Sprintf("%d/%s", port.HostPort, port.Protocol), node.Pods[i].Key)
			}) {
				return
			}
		}
	}}
}

func holds(pod *cache.Pod, port corev1.ContainerPort) bool {
	return slices.ContainsFunc(pod.Ports, func(held corev1.ContainerPort) bool {
		return held.HostPort == port.HostPort && held.Protocol == port.Protocol &&
			(held.HostIP == port.HostIP || held.HostIP == cache.AnyAddress || port.HostIP == cache.AnyAddress)
	})
}
