package grader

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine"
)

// lastEvent finds the latest event, with one of some reasons, about the objects of a name. It may be nil.
func lastEvent(c *engine.Cluster, namespace, name string, reasons ...string) (last *corev1.Event) {
	for _, event := range engine.List[*corev1.Event](c, namespace) {
		if event.InvolvedObject.Name == name && slices.Contains(reasons, event.Reason) && (last == nil || !seen(event).Before(seen(last))) {
			last = event
		}
	}
	return last
}

func seen(event *corev1.Event) time.Time {
	if event.LastTimestamp.IsZero() {
		return event.EventTime.Time
	}
	return event.LastTimestamp.Time
}
