package kinds

import (
	"cmp"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// DaemonSet is the kind of that name.
var DaemonSet = define(Info{
	GroupVersion:      appsv1.SchemeGroupVersion,
	Resource:          "daemonsets",
	ShortNames:        []string{"ds"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"status"},
	CountsGenerations: true,
}, rules[*appsv1.DaemonSet]{
	defaults: defaultDaemonSet,
	prepare:  prepareDaemonSet,
})

func defaultDaemonSet(ds *appsv1.DaemonSet) {
	podspec.Fill(&ds.Spec.RevisionHistoryLimit, 10)
	podspec.Default(&ds.Spec.Template.Spec)
	strategy := &ds.Spec.UpdateStrategy
	strategy.Type = cmp.Or(strategy.Type, appsv1.RollingUpdateDaemonSetStrategyType)
	if strategy.Type == appsv1.RollingUpdateDaemonSetStrategyType {
		podspec.Fill(&strategy.RollingUpdate, appsv1.RollingUpdateDaemonSet{})
		podspec.Fill(&strategy.RollingUpdate.MaxUnavailable, intstr.FromInt32(1))
		podspec.Fill(&strategy.RollingUpdate.MaxSurge, intstr.FromInt32(0))
	}
}

// prepareDaemonSet counts the changes of the template, in an annotation.
func prepareDaemonSet(_ *store.Store, ds, old *appsv1.DaemonSet) error {
	podspec.DropGated(&ds.Spec.Template.Spec)
	generation := max(templateGeneration(ds), 1)
	if old != nil {
		generation = templateGeneration(old)
		if !equality.Semantic.DeepEqual(&ds.Spec.Template, &old.Spec.Template) {
			generation++
		}
	}
	metav1.SetMetaDataAnnotation(&ds.ObjectMeta, appsv1.DeprecatedTemplateGeneration, strconv.Itoa(generation))
	return nil
}

func templateGeneration(ds *appsv1.DaemonSet) int {
	generation, _ := strconv.Atoi(ds.Annotations[appsv1.DeprecatedTemplateGeneration])
	return generation
}
