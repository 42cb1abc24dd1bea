package kinds

import (
	"time"

	corev1 "k8s.io/api/core/v1"
)

// ConfigMap is the kind of that name.
var ConfigMap = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "configmaps",
	ShortNames:   []string{"cm"},
	Namespaced:   true,
}, rules[*corev1.ConfigMap]{
	columns: []column{nameColumn, numberColumn("Data"), ageColumn},
	cells: func(cm *corev1.ConfigMap, now time.Time) []any {
		return []any{cm.Name, int64(len(cm.Data) + len(cm.BinaryData)), age(cm, now)}
	},
})
