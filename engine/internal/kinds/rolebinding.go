package kinds

import (
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/validation/path"
)

// RoleBinding is the kind of that name.
var RoleBinding = define(Info{
	GroupVersion: rbacv1.SchemeGroupVersion,
	Resource:     "rolebindings",
	Namespaced:   true,
}, rules[*rbacv1.RoleBinding]{name: path.ValidatePathSegmentName})
