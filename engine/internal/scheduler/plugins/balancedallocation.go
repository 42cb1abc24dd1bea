package plugins

import (
	"math"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	configv1 "k8s.io/kube-scheduler/config/v1"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
)

var balancedAllocation = &Definition{
	Name: "NodeResourcesBalancedAllocation", Points: PreScore | Score, Weight: 1, New: configured(newBalance),
}

// balance lists the resources that should be used to the same degree.
type balance []configv1.ResourceSpec

func newBalance(args *configv1.NodeResourcesBalancedAllocationArgs) (Hooks, error) {
	b := balance(weighted(args.Resources))
	var errs field.ErrorList
	for i, r := range b {
		path := field.NewPath("resources").Index(i)
		if slices.ContainsFunc(b[:i], func(earlier configv1.ResourceSpec) bool { return earlier.Name == r.Name }) {
			errs = append(errs, field.Duplicate(path.Child("name"), r.Name))
		}
		if r.Weight != 1 {
			errs = append(errs, field.Invalid(path.Child("weight"), r.Weight, "must be 1"))
		}
	}
	return Hooks{Score: b.score}, errs.ToAggregate()
}

func (b balance) score(c *Cycle, nodes []*cache.Node, scores []int64) bool {
	wanted := shares(b, &c.Pod.Requests)
	if !slices.ContainsFunc(wanted, func(w share) bool { return w.amount > 0 }) {
		return false
	}
	fractions := make([]float64, 0, len(wanted))
	for i, node := range nodes {
		fractions = fractions[:0]
		for _, w := range wanted {
			if allocatable := node.Allocatable.Of(w.name); allocatable > 0 {
				fractions = append(fractions, min(float64(node.Requested.Of(w.name)+w.amount)/float64(allocatable), 1))
			}
		}
		scores[i] = int64((1 - deviation(fractions)) * MaxScore)
	}
	return true
}

// deviation is the standard deviation. The conversions keep processors that fuse a multiplication
// with an addition from rounding differently.
func deviation(values []float64) float64 {
	switch len(values) {
	case 0, 1:
		return 0
	case 2:
		return float64(math.Abs(values[0]-values[1]) / 2)
	}
	var sum, squares float64
	for _, value := range values {
		sum += value
	}
	mean := sum / float64(len(values))
	for _, value := range values {
		squares += float64((value - mean) * (value - mean))
	}
	return math.Sqrt(squares / float64(len(values)))
}
