package kinds

import (
	"cmp"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// CronJob is the kind of that name.
var CronJob = define(Info{
	GroupVersion:      batchv1.SchemeGroupVersion,
	Resource:          "cronjobs",
	ShortNames:        []string{"cj"},
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"status"},
	CountsGenerations: true,
}, rules[*batchv1.CronJob]{
	defaults: defaultCronJob,
	prepare:  prepareCronJob,
})

func defaultCronJob(cj *batchv1.CronJob) {
	cj.Spec.ConcurrencyPolicy = cmp.Or(cj.Spec.ConcurrencyPolicy, batchv1.AllowConcurrent)
	podspec.Fill(&cj.Spec.Suspend, false)
	podspec.Fill(&cj.Spec.SuccessfulJobsHistoryLimit, 3)
	podspec.Fill(&cj.Spec.FailedJobsHistoryLimit, 1)
	defaultJobTemplate(&cj.Spec.JobTemplate.Spec)
}

func prepareCronJob(_ *store.Store, cj, _ *batchv1.CronJob) error {
	podspec.DropGated(&cj.Spec.JobTemplate.Spec.Template.Spec)
	return nil
}
