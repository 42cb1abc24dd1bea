package kinds

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
)

// Secret is the kind of that name.
var Secret = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "secrets",
	Namespaced:   true,
}, rules[*corev1.Secret]{
	defaults: defaultSecret,
	fields:   func(secret *corev1.Secret) fields.Set { return fields.Set{"type": string(secret.Type)} },
	columns:  []column{nameColumn, textColumn("Type"), numberColumn("Data"), ageColumn},
	cells: func(secret *corev1.Secret, now time.Time) []any {
		return []any{secret.Name, string(secret.Type), int64(len(secret.Data)), age(secret, now)}
	},
})

// defaultSecret also moves stringData, which is never stored, into data.
func defaultSecret(secret *corev1.Secret) {
	secret.Type = cmp.Or(secret.Type, corev1.SecretTypeOpaque)
	for key, value := range secret.StringData {
		if secret.Data == nil {
			secret.Data = map[string][]byte{}
		}
		secret.Data[key] = []byte(value)
	}
	secret.StringData = nil
}
