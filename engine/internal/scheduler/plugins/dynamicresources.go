package plugins

import "github.com/ckalab/ckalab/engine/internal/scheduler/cache"

// DynamicResources is there for what it does without ResourceClaims, which are not simulated: it
// holds back a pod whose claim does not exist, and adds a clause to the message of a Pending one.
var DynamicResources = &Definition{
	Name:   "DynamicResources",
	Points: PreEnqueue | PreFilter | Filter | PostFilter | Reserve | PreBind,
	New:    fixed(Hooks{Hold: holdForDevices}),
}

func holdForDevices(pod *cache.Pod) *Objection {
	if len(pod.Spec.ResourceClaims) == 0 {
		return nil
	}
	return &Objection{Reason: "ResourceClaims are not simulated by ckalab", Cause: Because("resource-claim", pod.Spec.ResourceClaims[0].Name)}
}
