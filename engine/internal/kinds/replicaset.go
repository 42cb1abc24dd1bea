package kinds

import (
	appsv1 "k8s.io/api/apps/v1"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// ReplicaSet is the kind of that name.
var ReplicaSet = define(Info{
	GroupVersion:      appsv1.SchemeGroupVersion,
	Resource:          "replicasets",
	ShortNames:        []string{"rs"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"scale", "status"},
	CountsGenerations: true,
}, rules[*appsv1.ReplicaSet]{
	defaults: defaultReplicaSet,
	prepare:  prepareReplicaSet,
})

func defaultReplicaSet(rs *appsv1.ReplicaSet) {
	podspec.Fill(&rs.Spec.Replicas, 1)
	podspec.Default(&rs.Spec.Template.Spec)
}

func prepareReplicaSet(_ *store.Store, rs, _ *appsv1.ReplicaSet) error {
	podspec.DropGated(&rs.Spec.Template.Spec)
	return nil
}
