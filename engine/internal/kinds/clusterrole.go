package kinds

import (
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/validation/path"
)

// ClusterRole is the kind of that name.
var ClusterRole = define(Info{
	GroupVersion: rbacv1.SchemeGroupVersion,
	Resource:     "clusterroles",
}, rules[*rbacv1.ClusterRole]{name: path.ValidatePathSegmentName})
