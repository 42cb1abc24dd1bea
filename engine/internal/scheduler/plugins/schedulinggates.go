package plugins

import (
	"fmt"
	"strings"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
)

var schedulingGates = &Definition{Name: "SchedulingGates", Points: PreEnqueue, New: fixed(Hooks{Hold: holdGated})}

func holdGated(pod *cache.Pod) *Objection {
	var gates []string
	for _, gate := range pod.Spec.SchedulingGates {
		gates = append(gates, gate.Name)
	}
	if gates == nil {
		return nil
	}
	return &Objection{Reason: fmt.Sprintf("waiting for scheduling gates: %v", gates), Cause: Because("gated", strings.Join(gates, ", "))}
}
