package kinds

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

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
	columns: []column{
		nameColumn, textColumn("Capacity"), textColumn("Access Modes"), textColumn("Reclaim Policy"), textColumn("Status"), textColumn("Claim"),
		textColumn("StorageClass"), textColumn("VolumeAttributesClass"), textColumn("Reason"), ageColumn, wideColumn("VolumeMode"),
	},
	cells: persistentVolumeCells,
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

func persistentVolumeCells(pv *corev1.PersistentVolume, now time.Time) []any {
	var claim string
	if ref := pv.Spec.ClaimRef; ref != nil {
		claim = ref.Namespace + "/" + ref.Name
	}
	return []any{
		pv.Name, pv.Spec.Capacity.Storage().String(), accessModesCell(pv.Spec.AccessModes), string(pv.Spec.PersistentVolumeReclaimPolicy),
		phaseCell(pv, string(pv.Status.Phase)), claim, cmp.Or(pv.Annotations[corev1.BetaStorageClassAnnotation], pv.Spec.StorageClassName),
		ptr.Deref(pv.Spec.VolumeAttributesClassName, unset), pv.Status.Reason, age(pv, now), printedOr(pv.Spec.VolumeMode, unset),
	}
}

func phaseCell(obj metav1.Object, phase string) string {
	if obj.GetDeletionTimestamp() != nil {
		return "Terminating"
	}
	return phase
}

func accessModesCell(modes []corev1.PersistentVolumeAccessMode) string {
	var short []string
	for i, mode := range []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce, corev1.ReadOnlyMany, corev1.ReadWriteMany, corev1.ReadWriteOncePod} {
		if slices.Contains(modes, mode) {
			short = append(short, []string{"RWO", "ROX", "RWX", "RWOP"}[i])
		}
	}
	return strings.Join(short, ",")
}
