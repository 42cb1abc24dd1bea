package kinds

import (
	"time"

	storagev1 "k8s.io/api/storage/v1"
)

// CSINode is the kind of that name.
var CSINode = define(Info{
	GroupVersion: storagev1.SchemeGroupVersion,
	Resource:     "csinodes",
}, rules[*storagev1.CSINode]{
	columns: []column{nameColumn, numberColumn("Drivers"), ageColumn},
	cells: func(node *storagev1.CSINode, now time.Time) []any {
		return []any{node.Name, int64(len(node.Spec.Drivers)), age(node, now)}
	},
})
