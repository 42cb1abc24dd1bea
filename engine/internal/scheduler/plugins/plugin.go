// Package plugins holds the scheduler's plugins. Each has a file, and a row in the table.
package plugins

import (
	"cmp"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// Point is a set of extension points.
type Point uint16

// The extension points.
const (
	PreEnqueue Point = 1 << iota
	QueueSort
	PreFilter
	Filter
	PostFilter
	PreScore
	Score
	Reserve
	Permit
	PreBind
	Bind
	PostBind
)

// Trigger is a set of changes after which a Pending pod is worth another attempt.
type Trigger uint16

// The triggers. A pod is also tried again when it changes itself, and whenever a node joins.
const (
	NodeJoined     Trigger = 1 << iota
	NodeLabelled           // a node's labels changed, or it left
	NodeTainted            // a node's taints changed, or it was cordoned or uncordoned
	NodeResized            // a node's allocatable changed
	PodArrived             // a pod was placed, or a placed pod's labels changed
	PodLeft                // a placed or nominated pod went, ended or shrank
	StorageChanged         // a claim, a volume, a storage class or a CSINode changed
	NodeAnnotated          // a node's annotations changed
	RightsChanged          // a role or a binding changed
)

// Definition is a plugin before it is configured.
type Definition struct {
	Name   string
	Points Point
	// Weight is the plugin's weight in the default profile.
	Weight int32
	// Retry is what could change its mind about a pod that it turned down.
	Retry Trigger
	// New configures the plugin. args is nil if the profile gives none, the plugin's own type from
	// k8s.io/kube-scheduler if it has one, and else a *runtime.Unknown that holds JSON.
	New func(args runtime.Object) (Hooks, error)
	// CheckedLate means that its arguments are not checked with the file, but only if it is enabled.
	CheckedLate bool
	// WithoutPreFilter and WithoutPreScore are how the real plugin fails in a profile that runs its
	// filter or score but not the step before. They are empty if it copes.
	WithoutPreFilter, WithoutPreScore string
}

// Hooks are what a configured plugin does. Any may be nil.
type Hooks struct {
	// Hold keeps a pod out of the queue by objecting.
	Hold func(pod *cache.Pod) *Objection
	// Filter looks at the pod and the cluster once, and returns the test for each node.
	Filter func(c *Cycle) Test
	// Score rates nodes[i] from 0 to MaxScore in scores[i], which starts at 0. It returns false if
	// it has no opinion on this pod.
	Score func(c *Cycle, nodes []*cache.Node, scores []int64) bool
	// Candidates says how many of so many nodes a preemption compares.
	Candidates func(nodes int) int
}

// Cycle is one attempt to place one pod.
type Cycle struct {
	Store *store.Store
	Cache *cache.Cache
	Pod   *cache.Pod
	// Vacant takes each node's capacity as unused.
	Vacant bool
	// Err is the first failure of a plugin, which ends the attempt.
	Err error
}

// Fail notes that a plugin could not do its work.
func (c *Cycle) Fail(err error) { c.Err = cmp.Or(c.Err, err) }

// Test is a filter made ready for one pod. The zero Test passes every node.
type Test struct {
	// Refusal turns the pod down for all nodes at once. No preemption can help.
	Refusal *Objection
	// Only, unless nil, names the only nodes worth a look.
	Only sets.Set[string]
	// Check judges one node.
	Check func(node *cache.Node, v *Verdict)
	// Count is for a test that looks beyond the node in hand. It is told of a pod that is supposed
	// to join (+1) or leave (-1) its host.
	Count func(pod *cache.Pod, delta int)
	// Reserve gives the objects to update once a node is chosen. The pod is then bound only when
	// ClaimsBound holds.
	Reserve func(node *cache.Node) []store.Object
}

// fixed is New for a plugin that takes no arguments.
func fixed(hooks Hooks) func(runtime.Object) (Hooks, error) {
	return func(runtime.Object) (Hooks, error) { return hooks, nil }
}

// configured is New for a plugin whose arguments are an A.
func configured[A any](build func(args *A) (Hooks, error)) func(runtime.Object) (Hooks, error) {
	return func(given runtime.Object) (Hooks, error) {
		if args, ok := any(given).(*A); ok {
			return build(args)
		}
		return build(new(A))
	}
}

// MaxScore is the best score that a plugin gives, before its weight.
const MaxScore = 100

// scaleToBest stretches scores so that the highest is MaxScore.
func scaleToBest(scores []int64) {
	var best int64
	for _, score := range scores {
		best = max(best, score)
	}
	for i := 0; best > 0 && i < len(scores); i++ {
		scores[i] = MaxScore * scores[i] / best
	}
}
