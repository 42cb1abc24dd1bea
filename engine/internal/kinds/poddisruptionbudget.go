package kinds

import (
	policyv1 "k8s.io/api/policy/v1"
)

// PodDisruptionBudget is the kind of that name.
var PodDisruptionBudget = define(Info{
	GroupVersion:      policyv1.SchemeGroupVersion,
	Resource:          "poddisruptionbudgets",
	ShortNames:        []string{"pdb"},
	Namespaced:        true,
	Subresources:      []string{"status"},
	CountsGenerations: true,
}, rules[*policyv1.PodDisruptionBudget]{})
