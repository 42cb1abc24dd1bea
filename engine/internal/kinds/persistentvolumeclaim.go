package kinds

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// PersistentVolumeClaim is the kind of that name.
var PersistentVolumeClaim = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "persistentvolumeclaims",
	ShortNames:   []string{"pvc"},
	Namespaced:   true,
	Subresources: []string{"status"},
}, rules[*corev1.PersistentVolumeClaim]{
	defaults: defaultClaim,
	prepare:  prepareClaim,
})

func defaultClaim(claim *corev1.PersistentVolumeClaim) {
	claim.Status.Phase = cmp.Or(claim.Status.Phase, corev1.ClaimPending)
	podspec.DefaultClaim(&claim.Spec)
}

// prepareClaim makes dataSource and dataSourceRef agree. The older field takes only claims and snapshots.
func prepareClaim(_ *store.Store, claim, old *corev1.PersistentVolumeClaim) error {
	if old == nil {
		claim.Status.Phase = corev1.ClaimPending
	}
	spec := &claim.Spec
	if ref := spec.DataSourceRef; ref != nil && ptr.Deref(ref.Namespace, "") != "" {
		spec.DataSourceRef = nil // the feature gate for other namespaces is off
	}
	switch source, ref := spec.DataSource, spec.DataSourceRef; {
	case source == nil && ref != nil:
		spec.DataSource = &corev1.TypedLocalObjectReference{APIGroup: ref.APIGroup, Kind: ref.Kind, Name: ref.Name}
	case source != nil && ref == nil:
		switch ptr.Deref(source.APIGroup, "") + "/" + source.Kind {
		case "/PersistentVolumeClaim", "snapshot.storage.k8s.io/VolumeSnapshot":
			spec.DataSourceRef = &corev1.TypedObjectReference{APIGroup: source.APIGroup, Kind: source.Kind, Name: source.Name}
		default:
			spec.DataSource = nil
		}
	}
	return nil
}
