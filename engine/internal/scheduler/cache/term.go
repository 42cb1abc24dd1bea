package cache

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/ckalab/ckalab/engine/internal/store"
)

// Term is one rule of a pod about other pods.
type Term struct {
	Owner          *Pod
	Anti, Required bool
	// Weight is that of a preferred term.
	Weight      int64
	TopologyKey string
	Selector    labels.Selector

	namespaces        []string
	namespaceSelector labels.Selector // nil for none
}

// Selects reports whether the term is about pod.
func (t *Term) Selects(s *store.Store, pod *Pod) bool {
	return t.Covers(s, pod.Namespace) && t.Selector.Matches(labels.Set(pod.Labels))
}

// Covers reports whether the term looks into a namespace.
func (t *Term) Covers(s *store.Store, namespace string) bool {
	if slices.Contains(t.namespaces, namespace) {
		return true
	}
	if t.namespaceSelector == nil {
		return false
	}
	var has labels.Set
	// For the pod being placed, kube-scheduler also tries the selector on no labels at all. So one
	// that only excludes, such as "team DoesNotExist", covers every namespace.
	if t.Owner.Host == nil && t.namespaceSelector.Matches(has) {
		return true
	}
	if found, ok := store.ByKey[*corev1.Namespace](s, namespace); ok {
		has = found.Labels
	}
	return t.namespaceSelector.Matches(has)
}

func (p *Pod) addTerms() {
	if p.Spec.Affinity == nil {
		return
	}
	if a := p.Spec.Affinity.PodAffinity; a != nil {
		p.addSide(false, a.RequiredDuringSchedulingIgnoredDuringExecution, a.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	if a := p.Spec.Affinity.PodAntiAffinity; a != nil {
		p.addSide(true, a.RequiredDuringSchedulingIgnoredDuringExecution, a.PreferredDuringSchedulingIgnoredDuringExecution)
	}
}

func (p *Pod) addSide(anti bool, required []corev1.PodAffinityTerm, preferred []corev1.WeightedPodAffinityTerm) {
	for _, term := range required {
		p.addTerm(&Term{Anti: anti, Required: true}, term)
	}
	for _, term := range preferred {
		p.addTerm(&Term{Anti: anti, Weight: int64(term.Weight)}, term.PodAffinityTerm)
	}
}

// addTerm leaves out matchLabelKeys, which the API server has already merged into the selector.
func (p *Pod) addTerm(t *Term, spec corev1.PodAffinityTerm) {
	t.Owner, t.TopologyKey, t.Selector, t.namespaces = p, spec.TopologyKey, Selector(spec.LabelSelector), spec.Namespaces
	if spec.NamespaceSelector != nil {
		t.namespaceSelector = Selector(spec.NamespaceSelector)
	} else if len(spec.Namespaces) == 0 {
		t.namespaces = []string{p.Namespace}
	}
	p.Terms = append(p.Terms, t)
}

// Selector parses a label selector. A missing or malformed one selects nothing.
func Selector(spec *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(spec)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}
