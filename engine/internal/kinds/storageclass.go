package kinds

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
)

// StorageClass is the kind of that name.
var StorageClass = define(Info{
	GroupVersion: storagev1.SchemeGroupVersion,
	Resource:     "storageclasses",
	ShortNames:   []string{"sc"},
}, rules[*storagev1.StorageClass]{
	defaults: defaultStorageClass,
})

func defaultStorageClass(class *storagev1.StorageClass) {
	podspec.Fill(&class.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete)
	podspec.Fill(&class.VolumeBindingMode, storagev1.VolumeBindingImmediate)
}
