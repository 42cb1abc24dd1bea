package plugins

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	matching "k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	configv1 "k8s.io/kube-scheduler/config/v1"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
)

var nodeAffinity = &Definition{
	Name: "NodeAffinity", Points: PreFilter | Filter | PreScore | Score, Weight: 2, Retry: NodeLabelled,
	New: configured(newNodeAffinity),
}

const (
	reasonOwnAffinity   = "node(s) didn't match Pod's node affinity/selector"
	reasonAddedAffinity = "node(s) didn't match scheduler-enforced node affinity"
)

// addedAffinity is what a profile asks of every pod's node, on top of the pod's own rules.
type addedAffinity struct {
	spec      corev1.NodeAffinity
	required  *matching.NodeSelector
	preferred *matching.PreferredSchedulingTerms
}

func newNodeAffinity(args *configv1.NodeAffinityArgs) (Hooks, error) {
	var a addedAffinity
	if args.AddedAffinity != nil {
		a.spec = *args.AddedAffinity
	}
	var requiredErr, preferredErr error
	path := field.NewPath("addedAffinity")
	if required := a.spec.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		a.required, requiredErr = matching.NewNodeSelector(required, field.WithPath(path.Child("requiredDuringSchedulingIgnoredDuringExecution")))
	}
	if preferred := a.spec.PreferredDuringSchedulingIgnoredDuringExecution; len(preferred) > 0 {
		a.preferred, preferredErr = matching.NewPreferredSchedulingTerms(preferred, field.WithPath(path.Child("preferredDuringSchedulingIgnoredDuringExecution")))
	}
	return Hooks{Filter: a.filter, Score: a.score}, flatten(requiredErr, preferredErr)
}

func (a *addedAffinity) filter(c *Cycle) Test {
	required := ownNodeAffinity(c.Pod).RequiredDuringSchedulingIgnoredDuringExecution
	if required == nil && a.required == nil && len(c.Pod.Spec.NodeSelector) == 0 {
		return Test{}
	}
	only := namedNodes(required)
	if only != nil && len(only) == 0 {
		return refuse("pod affinity terms conflict", Because("affinity-conflict"))
	}
	suits := suitability(c)
	return Test{Only: only, Check: func(node *cache.Node, v *Verdict) {
		if a.required != nil && !a.required.Match(node.Node) {
			vetoAll(v, reasonAddedAffinity, func() []Cause {
				return unmetTerms("added-affinity", a.spec.RequiredDuringSchedulingIgnoredDuringExecution, node.Node)
			})
			if !v.Explain {
				return
			}
		}
		if !suits(node) {
			vetoAll(v, reasonOwnAffinity, func() []Cause {
				return append(unmetSelector(c.Pod.Spec.NodeSelector, node.Node), unmetTerms("affinity", required, node.Node)...)
			})
		}
	}}
}

func (a *addedAffinity) score(c *Cycle, nodes []*cache.Node, scores []int64) bool {
	var wishes []*matching.PreferredSchedulingTerms
	if a.preferred != nil {
		wishes = append(wishes, a.preferred)
	}
	if own := ownNodeAffinity(c.Pod).PreferredDuringSchedulingIgnoredDuringExecution; len(own) > 0 {
		if terms, err := matching.NewPreferredSchedulingTerms(own); err == nil {
			wishes = append(wishes, terms)
		}
	}
	for _, terms := range wishes {
		for i, node := range nodes {
			scores[i] += terms.Score(node.Node)
		}
	}
	scaleToBest(scores)
	return len(wishes) > 0
}

// suitability tests a node against the pod's nodeSelector and required node affinity.
func suitability(c *Cycle) func(*cache.Node) bool {
	rule, _ := json.Marshal([]any{c.Pod.Spec.NodeSelector, ownNodeAffinity(c.Pod).RequiredDuringSchedulingIgnoredDuringExecution}) // API types always encode
	own := matching.GetRequiredNodeAffinity(c.Pod.Pod)
	return c.Cache.Memo(string(rule), func(node *cache.Node) bool {
		ok, _ := own.Match(node.Node) // a malformed term matches no node
		return ok
	})
}

func ownNodeAffinity(pod *cache.Pod) corev1.NodeAffinity {
	if pod.Spec.Affinity == nil || pod.Spec.Affinity.NodeAffinity == nil {
		return corev1.NodeAffinity{}
	}
	return *pod.Spec.Affinity.NodeAffinity
}

// namedNodes gives the nodes that the terms name, or nil unless every term names its nodes.
func namedNodes(required *corev1.NodeSelector) (all sets.Set[string]) {
	if required == nil {
		return nil
	}
	for _, term := range required.NodeSelectorTerms {
		var named sets.Set[string]
		for _, r := range term.MatchFields {
			switch {
			case r.Key != metav1.ObjectNameField || r.Operator != corev1.NodeSelectorOpIn:
			case named == nil:
				named = sets.New(r.Values...)
			default:
				named = named.Intersection(sets.New(r.Values...))
			}
		}
		if named == nil {
			return nil
		}
		all = named.Union(all)
	}
	return all
}

// vetoAll gives one reason, once for each of its causes.
func vetoAll(v *Verdict, reason string, causes func() []Cause) {
	if !v.Explain {
		v.Veto(reason, nil)
		return
	}
	for _, cause := range causes() {
		v.Veto(reason, func() Cause { return cause })
	}
}

func unmetSelector(selector map[string]string, node *corev1.Node) (causes []Cause) {
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		if value, ok := node.Labels[key]; !ok || value != selector[key] {
			causes = append(causes, labelCause("selector", key+"="+selector[key], key, node))
		}
	}
	return causes
}

// unmetTerms names what node lacks for each term, unless it meets one: terms are alternatives.
func unmetTerms(id string, required *corev1.NodeSelector, node *corev1.Node) (causes []Cause) {
	if required == nil || meets(node, required.NodeSelectorTerms...) {
		return nil
	}
	for _, term := range required.NodeSelectorTerms {
		for _, r := range term.MatchExpressions {
			if !meets(node, corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{r}}) {
				causes = append(causes, labelCause(id, expression(r), r.Key, node))
			}
		}
		for _, r := range term.MatchFields {
			if !meets(node, corev1.NodeSelectorTerm{MatchFields: []corev1.NodeSelectorRequirement{r}}) {
				causes = append(causes, Because(id, expression(r), r.Key+"="+node.Name))
			}
		}
	}
	if causes == nil {
		return []Cause{Because("affinity-empty")}
	}
	return causes
}

func meets(node *corev1.Node, terms ...corev1.NodeSelectorTerm) bool {
	ok, _ := matching.NewLazyErrorNodeSelector(&corev1.NodeSelector{NodeSelectorTerms: terms}).Match(node)
	return ok
}

func labelCause(id, wanted, key string, node *corev1.Node) Cause {
	if value, ok := node.Labels[key]; ok {
		return Because(id, wanted, key+"="+value)
	}
	return Because(id+"-unlabelled", wanted, key)
}

func expression(r corev1.NodeSelectorRequirement) string {
	text := r.Key + " " + string(r.Operator)
	if len(r.Values) > 0 {
		text += " [" + strings.Join(r.Values, ", ") + "]"
	}
	return text
}
