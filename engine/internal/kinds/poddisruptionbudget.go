package kinds

import (
	"time"

	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
)

// PodDisruptionBudget is the kind of that name.
var PodDisruptionBudget = define(Info{
	GroupVersion:      policyv1.SchemeGroupVersion,
	Resource:          "poddisruptionbudgets",
	ShortNames:        []string{"pdb"},
	Namespaced:        true,
	Subresources:      []string{"status"},
	CountsGenerations: true,
}, rules[*policyv1.PodDisruptionBudget]{
	name:    func(name string, _ bool) []string { return content.IsPathSegmentName(name) },
	columns: []column{nameColumn, textColumn("Min Available"), textColumn("Max Unavailable"), numberColumn("Allowed Disruptions"), ageColumn},
	cells: func(pdb *policyv1.PodDisruptionBudget, now time.Time) []any {
		return []any{
			pdb.Name, printedOr(pdb.Spec.MinAvailable, "N/A"), printedOr(pdb.Spec.MaxUnavailable, "N/A"),
			int64(pdb.Status.DisruptionsAllowed), age(pdb, now),
		}
	},
})
