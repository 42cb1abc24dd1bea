package plugins

// Default lists the plugins of the default profile, in its order.
func Default() []*Definition {
	return []*Definition{
		schedulingGates,
		prioritySort,
		nodeUnschedulable,
		nodeName,
		taintToleration,
		nodeAffinity,
		nodePorts,
		nodeResourcesFit,
		volumeRestrictions,
		nodeVolumeLimits,
		volumeBinding,
		volumeZone,
		podTopologySpread,
		interPodAffinity,
		DynamicResources,
		defaultPreemption,
		balancedAllocation,
		imageLocality,
		defaultBinder,
	}
}

// Kubernetes has one way to sort the queue and one to bind, so package scheduler does both itself.
var (
	prioritySort  = &Definition{Name: "PrioritySort", Points: QueueSort, New: fixed(Hooks{})}
	defaultBinder = &Definition{Name: "DefaultBinder", Points: Bind, New: fixed(Hooks{})}
)
