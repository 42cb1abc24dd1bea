package plugins

import (
	"k8s.io/apimachinery/pkg/util/validation/field"
	configv1 "k8s.io/kube-scheduler/config/v1"
	"k8s.io/utils/ptr"
)

// The search for victims runs the other plugins' filters, so it is in package scheduler.
var defaultPreemption = &Definition{Name: "DefaultPreemption", Points: PreEnqueue | PostFilter, New: configured(newPreemption)}

func newPreemption(args *configv1.DefaultPreemptionArgs) (Hooks, error) {
	percentage, atLeast := ptr.Deref(args.MinCandidateNodesPercentage, 10), ptr.Deref(args.MinCandidateNodesAbsolute, 100)
	percentagePath, atLeastPath := field.NewPath("minCandidateNodesPercentage"), field.NewPath("minCandidateNodesAbsolute")
	errs := inRange(percentagePath, percentage, 0, 100)
	if atLeast < 0 {
		errs = append(errs, field.Invalid(atLeastPath, atLeast, "not in valid range [0, inf)"))
	}
	if percentage == 0 && atLeast == 0 {
		errs = append(errs,
			field.Invalid(percentagePath, percentage, "cannot be zero at the same time as minCandidateNodesAbsolute"),
			field.Invalid(atLeastPath, atLeast, "cannot be zero at the same time as minCandidateNodesPercentage"))
	}
	return Hooks{Candidates: func(nodes int) int { return max(nodes*int(percentage)/100, int(atLeast)) }}, errs.ToAggregate()
}
