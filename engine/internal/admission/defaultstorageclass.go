package admission

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/engine/internal/store"
)

// applyDefaultStorageClass serves a claim that says nothing of its class. An empty name says "none".
func applyDefaultStorageClass(r *Review, claim *corev1.PersistentVolumeClaim) error {
	if claim.Spec.StorageClassName != nil || metav1.HasAnnotation(claim.ObjectMeta, corev1.BetaStorageClassAnnotation) {
		return nil
	}
	if class := DefaultStorageClass(r.Store); class != nil {
		claim.Spec.StorageClassName = new(class.Name)
	}
	return nil
}

// DefaultStorageClass is the newest of the classes marked as the default, or nil.
func DefaultStorageClass(s *store.Store) (newest *storagev1.StorageClass) {
	for _, class := range store.List[*storagev1.StorageClass](s, "") {
		marked := class.Annotations["storageclass.kubernetes.io/is-default-class"] == "true" ||
			class.Annotations["storageclass.beta.kubernetes.io/is-default-class"] == "true"
		if marked && (newest == nil || newest.CreationTimestamp.Before(&class.CreationTimestamp)) {
			newest = class
		}
	}
	return newest
}
