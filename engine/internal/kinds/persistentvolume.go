package kinds

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// PersistentVolume is the kind of that name.
var PersistentVolume = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "persistentvolumes",
	ShortNames:   []string{"pv"},
	Subresources: []string{"status"},
}, rules[*corev1.PersistentVolume]{
	defaults: defaultPersistentVolume,
	prepare:  preparePersistentVolume,
})

func defaultPersistentVolume(pv *corev1.PersistentVolume) {
	pv.Status.Phase = cmp.Or(pv.Status.Phase, corev1.VolumePending)
	pv.Spec.PersistentVolumeReclaimPolicy = cmp.Or(pv.Spec.PersistentVolumeReclaimPolicy, corev1.PersistentVolumeReclaimRetain)
	podspec.Fill(&pv.Spec.VolumeMode, corev1.PersistentVolumeFilesystem)
	podspec.RoundUp(pv.Spec.Capacity)
	podspec.DefaultPersistentSource(&pv.Spec.PersistentVolumeSource)
}

func preparePersistentVolume(s *store.Store, pv, old *corev1.PersistentVolume) error {
	if old == nil {
		pv.Status = corev1.PersistentVolumeStatus{Phase: corev1.VolumePending, LastPhaseTransitionTime: new(s.Timestamp())}
	}
	return nil
}
