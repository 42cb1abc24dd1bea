package plugins

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
	"github.com/ckalab/ckalab/engine/internal/store"
)

var nodeVolumeLimits = &Definition{
	Name: "NodeVolumeLimits", Points: PreFilter | Filter, Retry: PodLeft | StorageChanged, New: fixed(Hooks{Filter: filterAttachments}),
}

// attachment is a CSI volume. A claim stands for the volume that will be provisioned for it.
type attachment struct{ driver, handle, claim string }

func attachments(s *store.Store, pods ...*cache.Pod) sets.Set[attachment] {
	found := sets.New[attachment]()
	for _, pod := range pods {
		for _, name := range pod.Claims {
			pvc, ok := store.Get[*claim](s, pod.Namespace, name)
			if !ok {
				continue
			}
			if pv, ok := store.ByKey[*corev1.PersistentVolume](s, pvc.Spec.VolumeName); ok {
				if pv.Spec.CSI != nil {
					found.Insert(attachment{driver: pv.Spec.CSI.Driver, handle: pv.Spec.CSI.VolumeHandle})
				}
			} else if class := classOf(s, pvc); class != nil {
				found.Insert(attachment{driver: class.Provisioner, claim: store.KeyOf(pvc)})
			}
		}
	}
	return found
}

func filterAttachments(c *Cycle) Test {
	wanted := attachments(c.Store, c.Pod)
	if len(wanted) == 0 {
		return Test{}
	}
	return Test{Check: func(node *cache.Node, v *Verdict) {
		limits, ok := store.ByKey[*storagev1.CSINode](c.Store, node.Name)
		if !ok {
			return
		}
		var attached sets.Set[attachment]
		if !c.Vacant {
			attached = attachments(c.Store, node.Pods...)
		}
		for _, driver := range limits.Spec.Drivers {
			if driver.Allocatable == nil || driver.Allocatable.Count == nil {
				continue
			}
			more, has, limit := ofDriver(wanted.Difference(attached), driver.Name), ofDriver(attached, driver.Name), int(*driver.Allocatable.Count)
			if more > 0 && has+more > limit && !v.Object("node(s) exceed max volume count", func() Cause {
				return Because("attach-limit", driver.Name, strconv.Itoa(more), strconv.Itoa(has), strconv.Itoa(limit))
			}) {
				return
			}
		}
	}}
}

func ofDriver(all sets.Set[attachment], driver string) (count int) {
	for a := range all {
		if a.driver == driver {
			count++
		}
	}
	return count
}
