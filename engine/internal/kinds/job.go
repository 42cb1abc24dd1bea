package kinds

import (
	batchv1 "k8s.io/api/batch/v1"
)

// Job is the kind of that name.
var Job = define(Info{
	GroupVersion:      batchv1.SchemeGroupVersion,
	Resource:          "jobs",
	Categories:        []string{"all"},
	Namespaced:        true,
	Subresources:      []string{"status"},
	CountsGenerations: true,
}, rules[*batchv1.Job]{})
