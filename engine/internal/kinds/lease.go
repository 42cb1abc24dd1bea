package kinds

import (
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/utils/ptr"
)

// Lease is the kind of that name.
var Lease = define(Info{
	GroupVersion: coordinationv1.SchemeGroupVersion,
	Resource:     "leases",
	Namespaced:   true,
}, rules[*coordinationv1.Lease]{
	columns: []column{nameColumn, textColumn("Holder"), ageColumn},
	cells: func(lease *coordinationv1.Lease, now time.Time) []any {
		return []any{lease.Name, ptr.Deref(lease.Spec.HolderIdentity, ""), age(lease, now)}
	},
})
