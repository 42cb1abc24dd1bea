package kinds

import (
	"cmp"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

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
	columns: workloadColumns(nameColumn, textColumn("Schedule"), textColumn("Timezone"), textColumn("Suspend"),
		numberColumn("Active"), textColumn("Last Schedule")),
	cells: cronJobCells,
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

func cronJobCells(cj *batchv1.CronJob, now time.Time) []any {
	last, suspend := none, "False"
	if cj.Status.LastScheduleTime != nil {
		last = since(cj.Status.LastScheduleTime.Time, now)
	}
	if ptr.Deref(cj.Spec.Suspend, false) {
		suspend = "True"
	}
	job := &cj.Spec.JobTemplate.Spec
	return workloadCells(cj, now, &job.Template.Spec, job.Selector,
		cj.Spec.Schedule, ptr.Deref(cj.Spec.TimeZone, none), suspend, int64(len(cj.Status.Active)), last)
}
