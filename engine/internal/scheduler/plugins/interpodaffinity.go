package plugins

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	configv1 "k8s.io/kube-scheduler/config/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
)

var interPodAffinity = &Definition{
	Name: "InterPodAffinity", Points: PreFilter | Filter | PreScore | Score, Weight: 2, Retry: PodArrived | PodLeft | NodeLabelled,
	New:              configured(newInterPodAffinity),
	WithoutPreFilter: `error reading "PreFilterInterPodAffinity" from cycleState: not found`,
	WithoutPreScore:  `failed to read "PreScoreInterPodAffinity" from cycleState: not found`,
}

// attraction scores by the pod's preferred terms, and by the terms of placed pods that select it.
type attraction struct {
	// hardWeight is what a placed pod's required affinity weighs.
	hardWeight int64
	// onlyIfAsked gives no score to a pod that has no preferred term itself.
	onlyIfAsked bool
}

func newInterPodAffinity(args *configv1.InterPodAffinityArgs) (Hooks, error) {
	weight := ptr.Deref(args.HardPodAffinityWeight, 1)
	a := attraction{int64(weight), args.IgnorePreferredTermsOfExistingPods}
	return Hooks{Filter: filterNeighbours, Score: a.score}, inRange(field.NewPath("hardPodAffinityWeight"), weight, 0, 100).ToAggregate()
}

func (a attraction) score(c *Cycle, nodes []*cache.Node, scores []int64) bool {
	if a.onlyIfAsked && !slices.ContainsFunc(c.Pod.Terms, func(t *cache.Term) bool { return !t.Required }) {
		return false
	}
	pull := tally{cache: c.Cache}
	for _, term := range c.Pod.Terms {
		if term.Required {
			continue
		}
		for other := range c.Cache.Selected(term.Selector) {
			if term.Covers(c.Store, other.Namespace) {
				pull.add(term.TopologyKey, other.Host, a.weight(term))
			}
		}
	}
	for term := range c.Cache.TermsAbout(c.Store, c.Pod) {
		if weight := a.weight(term); weight != 0 {
			pull.add(term.TopologyKey, term.Owner.Host, weight)
		}
	}
	if len(pull.columns) == 0 {
		return false
	}
	for i, node := range nodes {
		scores[i] = pull.around(node)
	}
	low, high := slices.Min(scores), slices.Max(scores)
	for i, score := range scores {
		scores[i] = int64(MaxScore * (float64(score-low) / float64(max(high-low, 1))))
	}
	return true
}

func (a attraction) weight(term *cache.Term) int64 {
	switch {
	case term.Required && !term.Anti:
		return a.hardWeight
	case term.Anti:
		return -term.Weight
	}
	return term.Weight
}

// tally keeps a sum for each domain of any number of topologies.
type tally struct {
	cache   *cache.Cache
	columns []column
	total   int64
}

type column struct {
	*cache.Topology
	sums []int64
}

// add does nothing if node lacks the label.
func (t *tally) add(key string, node *cache.Node, amount int64) {
	i := slices.IndexFunc(t.columns, func(c column) bool { return c.Key == key })
	if i < 0 {
		topology := t.cache.Topology(key)
		if topology.Domain(node) == cache.NoDomain {
			return
		}
		i, t.columns = len(t.columns), append(t.columns, column{topology, make([]int64, topology.Size())})
	}
	if domain := t.columns[i].Domain(node); domain != cache.NoDomain {
		t.columns[i].sums[domain] += amount
		t.total += amount
	}
}

// in is the sum for node's domain of one topology.
func (t *tally) in(key string, node *cache.Node) int64 {
	for _, c := range t.columns {
		if c.Key == key {
			return c.sums[c.Domain(node)]
		}
	}
	return 0
}

// around adds up the sums of all the domains that node is in.
func (t *tally) around(node *cache.Node) (sum int64) {
	for _, c := range t.columns {
		sum += c.sums[c.Domain(node)]
	}
	return sum
}
