package kinds

import (
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/validation/path"
)

// Role is the kind of that name.
var Role = define(Info{
	GroupVersion: rbacv1.SchemeGroupVersion,
	Resource:     "roles",
	Namespaced:   true,
}, rules[*rbacv1.Role]{name: path.ValidatePathSegmentName})
