package cache

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ckalab/ckalab/engine/internal/store"
)

// served is the last answer of ServedBy. The replicas of a workload ask one after another.
type served struct {
	namespace      string
	labels, shared labels.Set
}

// ServedBy merges the selectors of the Services that select pod. The result must not be changed.
func (c *Cache) ServedBy(s *store.Store, pod *Pod) labels.Set {
	if c.served == nil || c.served.namespace != pod.Namespace || !maps.Equal(c.served.labels, pod.Labels) {
		c.served = &served{pod.Namespace, pod.Labels, labels.Set{}}
		for _, service := range store.List[*corev1.Service](s, pod.Namespace) {
			if labels.ValidatedSetSelector(service.Spec.Selector).Matches(c.served.labels) {
				maps.Copy(c.served.shared, service.Spec.Selector)
			}
		}
	}
	return c.served.shared
}

// ServicesChanged must be called whenever one does.
func (c *Cache) ServicesChanged() { c.served = nil }
