package kinds

import (
	batchv1 "k8s.io/api/batch/v1"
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
}, rules[*batchv1.CronJob]{})
