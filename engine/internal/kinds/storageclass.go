package kinds

import (
	storagev1 "k8s.io/api/storage/v1"
)

// StorageClass is the kind of that name.
var StorageClass = define(Info{
	GroupVersion: storagev1.SchemeGroupVersion,
	Resource:     "storageclasses",
	ShortNames:   []string{"sc"},
}, rules[*storagev1.StorageClass]{})
