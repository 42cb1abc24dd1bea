package kinds

import (
	storagev1 "k8s.io/api/storage/v1"
)

// CSINode is the kind of that name.
var CSINode = define(Info{
	GroupVersion: storagev1.SchemeGroupVersion,
	Resource:     "csinodes",
}, rules[*storagev1.CSINode]{})
