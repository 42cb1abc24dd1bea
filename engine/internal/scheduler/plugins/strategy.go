package plugins

import (
	"cmp"
	"fmt"
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	configv1 "k8s.io/kube-scheduler/config/v1"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
)

// strategy is how NodeResourcesFit scores.
type strategy struct {
	kind      configv1.ScoringStrategyType
	resources []configv1.ResourceSpec
	shape     []configv1.UtilizationShapePoint
}

// maxShapeScore is the top of the scale in which a shape is written.
const maxShapeScore = 10

func newStrategy(spec *configv1.ScoringStrategy) (*strategy, field.ErrorList) {
	spec = cmp.Or(spec, &configv1.ScoringStrategy{Type: configv1.LeastAllocated})
	s, path := &strategy{kind: spec.Type, resources: weighted(spec.Resources)}, field.NewPath("scoringStrategy")
	var errs field.ErrorList
	if s.kind != configv1.LeastAllocated && s.kind != configv1.MostAllocated && s.kind != configv1.RequestedToCapacityRatio {
		errs = append(errs, field.NotSupported(path.Child("type"), s.kind,
			[]configv1.ScoringStrategyType{configv1.LeastAllocated, configv1.MostAllocated, configv1.RequestedToCapacityRatio}))
	}
	for i, r := range s.resources {
		if r.Weight < 1 || r.Weight > 100 {
			errs = append(errs, field.Invalid(path.Child("resources").Index(i).Child("weight"), r.Weight,
				fmt.Sprintf("resource weight of %v not in valid range (0, 100]", r.Name)))
		}
	}
	if spec.RequestedToCapacityRatio != nil {
		s.shape = spec.RequestedToCapacityRatio.Shape
	}
	if spec.RequestedToCapacityRatio != nil || s.kind == configv1.RequestedToCapacityRatio {
		errs = append(errs, validateShape(s.shape, path.Child("shape"))...)
	}
	return s, errs
}

// weighted fills in the default resources and weights.
func weighted(given []configv1.ResourceSpec) (resources []configv1.ResourceSpec) {
	if len(given) == 0 {
		given = []configv1.ResourceSpec{{Name: string(corev1.ResourceCPU)}, {Name: string(corev1.ResourceMemory)}}
	}
	for _, r := range given {
		resources = append(resources, configv1.ResourceSpec{Name: r.Name, Weight: cmp.Or(r.Weight, 1)})
	}
	return resources
}

func validateShape(shape []configv1.UtilizationShapePoint, path *field.Path) (errs field.ErrorList) {
	if len(shape) == 0 {
		return field.ErrorList{field.Required(path, "at least one point must be specified")}
	}
	for i := 1; i < len(shape); i++ {
		if shape[i-1].Utilization >= shape[i].Utilization {
			errs = append(errs, field.Invalid(path.Index(i).Child("utilization"), shape[i].Utilization, "values must be sorted in increasing order"))
			break
		}
	}
	for i, point := range shape {
		errs = append(errs, inRange(path.Index(i).Child("utilization"), point.Utilization, 0, 100)...)
		errs = append(errs, inRange(path.Index(i).Child("score"), point.Score, 0, maxShapeScore)...)
	}
	return errs
}

// share is a pod's request for a resource that is scored.
type share struct {
	name           corev1.ResourceName
	amount, weight int64
}

// shares leaves out huge pages and extended resources that the pod does not ask for.
func shares(resources []configv1.ResourceSpec, requests *cache.Resources) (found []share) {
	for _, r := range resources {
		name := corev1.ResourceName(r.Name)
		always := name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage
		if amount := requests.Of(name); always || amount > 0 {
			found = append(found, share{name, amount, r.Weight})
		}
	}
	return found
}

func (s *strategy) score(c *Cycle, nodes []*cache.Node, scores []int64) bool {
	requests := c.Pod.Padded
	if c.Pod.Spec.Resources != nil {
		requests = cache.PaddedRequests(c.Pod.Pod)
	}
	wanted, shaped := shares(s.resources, &requests), s.kind == configv1.RequestedToCapacityRatio
	for i, node := range nodes {
		var sum, weights int64
		for _, w := range wanted {
			allocatable := node.Allocatable.Of(w.name)
			if allocatable <= 0 {
				continue
			}
			// Under a shape, a resource that scores nothing does not weigh either.
			if rating := s.rate(min(node.Padded.Of(w.name)+w.amount, allocatable), allocatable); rating > 0 || !shaped {
				sum, weights = sum+rating*w.weight, weights+w.weight
			}
		}
		switch {
		case weights == 0:
		case shaped:
			scores[i] = int64(math.Round(float64(sum) / float64(weights)))
		default:
			scores[i] = sum / weights
		}
	}
	return true
}

func (s *strategy) rate(used, allocatable int64) int64 {
	switch s.kind {
	case configv1.LeastAllocated:
		return (allocatable - used) * MaxScore / allocatable
	case configv1.MostAllocated:
		return used * MaxScore / allocatable
	default:
		return s.along(used * 100 / allocatable)
	}
}

// along reads the shape, which is straight between its points and flat beyond them.
func (s *strategy) along(utilization int64) int64 {
	var lastX, lastY int64
	for i, point := range s.shape {
		x, y := int64(point.Utilization), int64(point.Score)*MaxScore/maxShapeScore
		switch {
		case utilization > x:
			lastX, lastY = x, y
		case i == 0:
			return y
		default:
			return lastY + (y-lastY)*(utilization-lastX)/(x-lastX)
		}
	}
	return lastY
}
