package plugins

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
	"github.com/ckalab/ckalab/engine/internal/store"
)

var volumeRestrictions = &Definition{
	Name: "VolumeRestrictions", Points: PreFilter | Filter, Retry: PodLeft | StorageChanged,
	New:              fixed(Hooks{Filter: filterSharing}),
	WithoutPreFilter: `cannot read "PreFilterVolumeRestrictions" from cycleState`,
}

// sharing keeps a pod from disks and claims that another pod has to itself.
type sharing struct {
	pod   *cache.Pod
	disks []*corev1.Volume
	// exclusive are the pod's ReadWriteOncePod claims, and rivals the pods that use one.
	exclusive []string
	rivals    []*cache.Pod
}

func filterSharing(c *Cycle) Test {
	s := &sharing{pod: c.Pod}
	for _, name := range namedClaims(c.Pod) {
		pvc, ok := store.Get[*claim](c.Store, c.Pod.Namespace, name)
		if !ok {
			return missingClaim(name)
		}
		if slices.Contains(pvc.Spec.AccessModes, corev1.ReadWriteOncePod) {
			s.exclusive, s.rivals = append(s.exclusive, name), slices.AppendSeq(s.rivals, c.Cache.Users(c.Pod.Namespace, name))
		}
	}
	for i := range c.Pod.Spec.Volumes {
		if v := &c.Pod.Spec.Volumes[i]; v.GCEPersistentDisk != nil || v.AWSElasticBlockStore != nil || v.ISCSI != nil || v.RBD != nil {
			s.disks = append(s.disks, v)
		}
	}
	if s.disks == nil && s.rivals == nil {
		return Test{}
	}
	return Test{Check: s.check, Count: s.count}
}

// contested is one of the exclusive claims that other uses, or "".
func (s *sharing) contested(other *cache.Pod) string {
	for _, name := range other.Claims {
		if other.Namespace == s.pod.Namespace && slices.Contains(s.exclusive, name) {
			return name
		}
	}
	return ""
}

func (s *sharing) count(other *cache.Pod, delta int) {
	s.rivals = slices.DeleteFunc(s.rivals, func(p *cache.Pod) bool { return p == other })
	if delta > 0 && s.contested(other) != "" {
		s.rivals = append(s.rivals, other)
	}
}

func (s *sharing) check(node *cache.Node, v *Verdict) {
	for _, disk := range s.disks {
		i := slices.IndexFunc(node.Pods, func(other *cache.Pod) bool {
			return slices.ContainsFunc(other.Spec.Volumes, func(theirs corev1.Volume) bool { return clash(disk, &theirs) })
		})
		if i >= 0 && !v.Object("node(s) had no available disk", func() Cause { return Because("disk-in-use", disk.Name, node.Pods[i].Key) }) {
			return
		}
	}
	if len(s.rivals) > 0 {
		v.Object("node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod", func() Cause {
			rival := slices.MinFunc(s.rivals, cache.ByKey)
			return Because("claim-in-use", s.contested(rival), rival.Key)
		})
	}
}

// clash reports whether two volumes are one disk that a node cannot mount twice.
func clash(a, b *corev1.Volume) bool {
	switch {
	case a.AWSElasticBlockStore != nil && b.AWSElasticBlockStore != nil:
		return a.AWSElasticBlockStore.VolumeID == b.AWSElasticBlockStore.VolumeID
	case a.GCEPersistentDisk != nil && b.GCEPersistentDisk != nil:
		return a.GCEPersistentDisk.PDName == b.GCEPersistentDisk.PDName && (!a.GCEPersistentDisk.ReadOnly || !b.GCEPersistentDisk.ReadOnly)
	case a.ISCSI != nil && b.ISCSI != nil:
		return a.ISCSI.IQN == b.ISCSI.IQN && (!a.ISCSI.ReadOnly || !b.ISCSI.ReadOnly)
	case a.RBD != nil && b.RBD != nil:
		return a.RBD.RBDPool == b.RBD.RBDPool && a.RBD.RBDImage == b.RBD.RBDImage && (!a.RBD.ReadOnly || !b.RBD.ReadOnly) &&
			slices.ContainsFunc(a.RBD.CephMonitors, func(m string) bool { return slices.Contains(b.RBD.CephMonitors, m) })
	}
	return false
}
