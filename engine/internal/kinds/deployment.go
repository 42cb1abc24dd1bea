package kinds

import (
	"cmp"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// Deployment is the kind of that name.
var Deployment = define(Info{
	GroupVersion:      appsv1.SchemeGroupVersion,
	Resource:          "deployments",
	ShortNames:        []string{"deploy"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"scale", "status"},
	CountsGenerations: true,
}, rules[*appsv1.Deployment]{
	defaults: defaultDeployment,
	prepare:  prepareDeployment,
	columns:  workloadColumns(nameColumn, textColumn("Ready"), numberColumn("Up-to-date"), numberColumn("Available")),
	cells: func(d *appsv1.Deployment, now time.Time) []any {
		return workloadCells(d, now, &d.Spec.Template.Spec, d.Spec.Selector,
			fraction(d.Status.ReadyReplicas, ptr.Deref(d.Spec.Replicas, 1)), int64(d.Status.UpdatedReplicas), int64(d.Status.AvailableReplicas))
	},
})

func defaultDeployment(d *appsv1.Deployment) {
	podspec.Fill(&d.Spec.Replicas, 1)
	podspec.Fill(&d.Spec.RevisionHistoryLimit, 10)
	podspec.Fill(&d.Spec.ProgressDeadlineSeconds, 600)
	podspec.Default(&d.Spec.Template.Spec)
	strategy := &d.Spec.Strategy
	strategy.Type = cmp.Or(strategy.Type, appsv1.RollingUpdateDeploymentStrategyType)
	if strategy.Type == appsv1.RollingUpdateDeploymentStrategyType {
		podspec.Fill(&strategy.RollingUpdate, appsv1.RollingUpdateDeployment{})
		podspec.Fill(&strategy.RollingUpdate.MaxUnavailable, intstr.FromString("25%"))
		podspec.Fill(&strategy.RollingUpdate.MaxSurge, intstr.FromString("25%"))
	}
}

func prepareDeployment(_ *store.Store, d, _ *appsv1.Deployment) error {
	podspec.DropGated(&d.Spec.Template.Spec)
	return nil
}
