package plugins

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	configv1 "k8s.io/kube-scheduler/config/v1"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
)

var nodeResourcesFit = &Definition{
	Name: "NodeResourcesFit", Points: PreFilter | Filter | PreScore | Score, Weight: 1, Retry: PodLeft | NodeResized,
	New: configured(newFit), CheckedLate: true,
	WithoutPreFilter: `error reading "PreFilterNodeResourcesFit" from cycleState: not found`,
}

type fit struct{ ignored, ignoredGroups []string }

func newFit(args *configv1.NodeResourcesFitArgs) (Hooks, error) {
	var errs field.ErrorList
	for i, name := range args.IgnoredResources {
		errs = append(errs, metavalidation.ValidateLabelName(name, field.NewPath("ignoredResources").Index(i))...)
	}
	for i, group := range args.IgnoredResourceGroups {
		path := field.NewPath("ignoredResourceGroups").Index(i)
		if strings.Contains(group, "/") {
			errs = append(errs, field.Invalid(path, group, "resource group name can't contain '/'"))
		}
		errs = append(errs, metavalidation.ValidateLabelName(group, path)...)
	}
	strategy, strategyErrs := newStrategy(args.ScoringStrategy)
	f := fit{args.IgnoredResources, args.IgnoredResourceGroups}
	return Hooks{Filter: f.filter, Score: strategy.score}, append(errs, strategyErrs...).ToAggregate()
}

// need is a pod's request for one resource.
type need struct {
	name   corev1.ResourceName
	amount int64
	reason string
}

func (f fit) needs(pod *cache.Pod) (needs []need) {
	names := []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage}
	for _, name := range append(names, slices.Sorted(maps.Keys(pod.Requests.Other))...) {
		group, _, extended := strings.Cut(string(name), "/")
		ignored := extended && (slices.Contains(f.ignored, string(name)) || slices.Contains(f.ignoredGroups, group))
		if amount := pod.Requests.Of(name); amount > 0 && !ignored {
			needs = append(needs, need{name, amount, "Insufficient " + string(name)})
		}
	}
	return needs
}

func (f fit) filter(c *Cycle) Test {
	needs := f.needs(c.Pod)
	var unused cache.Resources
	return Test{Check: func(node *cache.Node, v *Verdict) {
		pods, used := len(node.Pods), &node.Requested
		if c.Vacant {
			pods, used = 0, &unused
		}
		if pods >= node.MaxPods {
			v.Object("Too many pods", func() Cause { return Because("pod-limit", strconv.Itoa(pods), strconv.Itoa(node.MaxPods)) })
		}
		for _, n := range needs {
			allocatable := node.Allocatable.Of(n.name)
			switch free := allocatable - used.Of(n.name); {
			case n.amount > allocatable:
				v.Veto(n.reason, func() Cause { return Because("too-large", string(n.name), n.show(n.amount), n.show(allocatable)) })
			case n.amount > free:
				v.Object(n.reason, func() Cause {
					return Because("insufficient", string(n.name), n.show(n.amount), n.show(max(free, 0)), n.show(allocatable))
				})
			}
		}
	}}
}

// show writes an amount of the needed resource as a person would.
func (n need) show(amount int64) string {
	switch {
	case n.name == corev1.ResourceCPU:
		return resource.NewMilliQuantity(amount, resource.DecimalSI).String()
	case strings.Contains(string(n.name), "/"):
		return strconv.FormatInt(amount, 10)
	case amount > 1<<20 && amount%1e6 == 0 && amount%(1<<20) != 0:
		return resource.NewQuantity(amount, resource.DecimalSI).String()
	case amount > 1<<20 && amount%(1<<20) != 0:
		return fmt.Sprintf("%.1fMi", float64(amount)/(1<<20))
	}
	return resource.NewQuantity(amount, resource.BinarySI).String()
}
