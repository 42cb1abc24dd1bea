package plugins

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/storage/volume"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
	"github.com/ckalab/ckalab/engine/internal/store"
)

var volumeZone = &Definition{
	Name: "VolumeZone", Points: PreFilter | Filter, Retry: StorageChanged | NodeLabelled, New: fixed(Hooks{Filter: filterZones}),
}

// zoneKey is a label that places a volume, and the one that a node may have in its stead.
type zoneKey struct{ key, successor string }

var zoneKeys = []zoneKey{
	{corev1.LabelFailureDomainBetaZone, corev1.LabelTopologyZone},
	{corev1.LabelFailureDomainBetaRegion, corev1.LabelTopologyRegion},
	{corev1.LabelTopologyZone, corev1.LabelTopologyZone},
	{corev1.LabelTopologyRegion, corev1.LabelTopologyRegion},
}

func filterZones(c *Cycle) Test {
	var volumes []*corev1.PersistentVolume
	for _, name := range namedClaims(c.Pod) {
		pvc, ok := store.Get[*claim](c.Store, c.Pod.Namespace, name)
		if !ok {
			return missingClaim(name)
		}
		if pvc.Spec.VolumeName == "" {
			if reason := whyNoVolume(c.Store, pvc); reason != "" {
				return refuse(reason, Because("claim-unbound", name))
			}
			continue
		}
		pv, ok := store.ByKey[*corev1.PersistentVolume](c.Store, pvc.Spec.VolumeName)
		if !ok {
			return refuse(fmt.Sprintf("persistentvolume %q not found", pvc.Spec.VolumeName), Because("volume-missing", name, pvc.Spec.VolumeName))
		}
		volumes = append(volumes, pv)
	}
	if volumes == nil {
		return Test{}
	}
	return Test{Check: func(node *cache.Node, v *Verdict) { checkZones(volumes, node, v) }}
}

// whyNoVolume is "" for a claim that rightly has no volume yet.
func whyNoVolume(s *store.Store, pvc *claim) string {
	switch name, class := volume.GetPersistentVolumeClaimClass(pvc), classOf(s, pvc); {
	case name == "":
		return "PersistentVolumeClaim had no pv name and storageClass name"
	case class == nil:
		return fmt.Sprintf("storageclass.storage.k8s.io %q not found", name)
	case !waitsForConsumer(class):
		return "PersistentVolume had no name"
	}
	return ""
}

func checkZones(volumes []*corev1.PersistentVolume, node *cache.Node, v *Verdict) {
	// A node with none of the labels is taken to be in a cluster of one zone.
	if !slices.ContainsFunc(zoneKeys, func(z zoneKey) bool { _, ok := node.Labels[z.key]; return ok }) {
		return
	}
	for _, pv := range volumes {
		for _, z := range zoneKeys {
			zones := pv.Labels[z.key]
			here, ok := node.Labels[z.key]
			if !ok {
				here = node.Labels[z.successor]
			}
			if zones != "" && !slices.Contains(strings.Split(zones, "__"), here) &&
				!v.Veto("node(s) had no available volume zone", func() Cause { return Because("volume-zone", pv.Name, z.key+"="+zones) }) {
				return
			}
		}
	}
}

// namedClaims leaves out the claims that are made for the pod's ephemeral volumes.
func namedClaims(pod *cache.Pod) (names []string) {
	for i := range pod.Spec.Volumes {
		if source := pod.Spec.Volumes[i].PersistentVolumeClaim; source != nil {
			names = append(names, source.ClaimName)
		}
	}
	return names
}
