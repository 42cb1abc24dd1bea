package kinds

import (
	"cmp"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// StatefulSet is the kind of that name.
var StatefulSet = define(Info{
	GroupVersion:      appsv1.SchemeGroupVersion,
	Resource:          "statefulsets",
	ShortNames:        []string{"sts"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"scale", "status"},
	CountsGenerations: true,
}, rules[*appsv1.StatefulSet]{
	name:     apivalidation.NameIsDNSLabel,
	defaults: defaultStatefulSet,
	prepare:  prepareStatefulSet,
	columns:  []column{nameColumn, textColumn("Ready"), ageColumn, wideColumn("Containers"), wideColumn("Images")},
	cells: func(set *appsv1.StatefulSet, now time.Time) []any {
		cells := workloadCells(set, now, &set.Spec.Template.Spec, nil, fraction(set.Status.ReadyReplicas, ptr.Deref(set.Spec.Replicas, 1)))
		return cells[:len(cells)-1] // no selector
	},
})

func defaultStatefulSet(set *appsv1.StatefulSet) {
	spec := &set.Spec
	spec.PodManagementPolicy = cmp.Or(spec.PodManagementPolicy, appsv1.OrderedReadyPodManagement)
	podspec.Fill(&spec.Replicas, 1)
	podspec.Fill(&spec.RevisionHistoryLimit, 10)
	podspec.Default(&spec.Template.Spec)
	strategy := &spec.UpdateStrategy
	if strategy.Type == "" {
		strategy.Type = appsv1.RollingUpdateStatefulSetStrategyType
		podspec.Fill(&strategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{})
	}
	if strategy.Type == appsv1.RollingUpdateStatefulSetStrategyType && strategy.RollingUpdate != nil {
		podspec.Fill(&strategy.RollingUpdate.Partition, 0)
	}
	podspec.Fill(&spec.PersistentVolumeClaimRetentionPolicy, appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{})
	retention := spec.PersistentVolumeClaimRetentionPolicy
	retention.WhenDeleted = cmp.Or(retention.WhenDeleted, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	retention.WhenScaled = cmp.Or(retention.WhenScaled, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	for i := range spec.VolumeClaimTemplates {
		claim := &spec.VolumeClaimTemplates[i]
		claim.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "PersistentVolumeClaim"}
		defaultClaim(claim)
	}
}

func prepareStatefulSet(_ *store.Store, set, _ *appsv1.StatefulSet) error {
	podspec.DropGated(&set.Spec.Template.Spec)
	if rolling := set.Spec.UpdateStrategy.RollingUpdate; rolling != nil {
		rolling.MaxUnavailable = nil // its feature gate is off
	}
	return nil
}
