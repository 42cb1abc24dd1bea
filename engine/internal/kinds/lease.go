package kinds

import (
	coordinationv1 "k8s.io/api/coordination/v1"
)

// Lease is the kind of that name.
var Lease = define(Info{
	GroupVersion: coordinationv1.SchemeGroupVersion,
	Resource:     "leases",
	Namespaced:   true,
}, rules[*coordinationv1.Lease]{})
