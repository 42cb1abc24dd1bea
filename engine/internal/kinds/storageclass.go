package kinds

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
)

// StorageClass is the kind of that name.
var StorageClass = define(Info{
	GroupVersion: storagev1.SchemeGroupVersion,
	Resource:     "storageclasses",
	ShortNames:   []string{"sc"},
}, rules[*storagev1.StorageClass]{
	defaults: defaultStorageClass,
	columns: []column{
		nameColumn, textColumn("Provisioner"), textColumn("ReclaimPolicy"), textColumn("VolumeBindingMode"), textColumn("AllowVolumeExpansion"), ageColumn,
	},
	cells: storageClassCells,
})

func defaultStorageClass(class *storagev1.StorageClass) {
	podspec.Fill(&class.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete)
	podspec.Fill(&class.VolumeBindingMode, storagev1.VolumeBindingImmediate)
}

func storageClassCells(class *storagev1.StorageClass, now time.Time) []any {
	name := class.Name
	if class.Annotations["storageclass.kubernetes.io/is-default-class"] == "true" ||
		class.Annotations["storageclass.beta.kubernetes.io/is-default-class"] == "true" {
		name += " (default)"
	}
	return []any{
		name, class.Provisioner, printedOr(class.ReclaimPolicy, unset), printedOr(class.VolumeBindingMode, unset),
		ptr.Deref(class.AllowVolumeExpansion, false), age(class, now),
	}
}
