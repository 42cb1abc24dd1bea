package kinds

import (
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/validation/path"
)

// ClusterRoleBinding is the kind of that name.
var ClusterRoleBinding = define(Info{
	GroupVersion: rbacv1.SchemeGroupVersion,
	Resource:     "clusterrolebindings",
}, rules[*rbacv1.ClusterRoleBinding]{name: path.ValidatePathSegmentName})
