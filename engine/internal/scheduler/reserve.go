package scheduler

import (
	"errors"
	"fmt"
	"time"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
	"github.com/ckalab/ckalab/engine/internal/scheduler/plugins"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// bindTimeout is how long a pod keeps its node while its claims are being bound.
const bindTimeout = 10 * time.Minute

// reservation is a node that is kept for a pod. The pod counts as placed there.
type reservation struct {
	Node  string    `json:"node"`
	Until time.Time `json:"until"`
}

const reservations store.Table[reservation] = "scheduler/reservations"

// release ends a pod's reservation, and reports whether it had one.
func release(s *store.Store, key string) bool {
	_, had := reservations.Get(s, key)
	reservations.Delete(s, key)
	return had
}

// reserve binds the pod to node: at once, or else when its claims have got their volumes there.
func (t turn) reserve(c *cycle, node *cache.Node) {
	var updates []store.Object
	for _, test := range c.tests {
		if test.Reserve != nil && t.profile.Runs(test.Plugin, plugins.PreBind) {
			updates = append(updates, test.Reserve(node)...)
		}
	}
	if updates == nil {
		t.bind(node.Name)
		return
	}
	for _, obj := range updates {
		if err := t.api.Update(obj); err != nil {
			t.failPreBind(err)
			return
		}
	}
	held := reservation{Node: node.Name, Until: t.Now().Add(bindTimeout)}
	reservations.Put(t.Store, t.pod.Key, held)
	t.await(held)
}

func (t turn) await(held reservation) {
	park(t.Store, t.pod.Key, plugins.StorageChanged|plugins.NodeLabelled, held.Until)
}

// resume goes on with the pod's reservation, and reports whether it had one.
func (t turn) resume(c *cache.Cache) bool {
	held, ok := reservations.Get(t.Store, t.pod.Key)
	switch {
	case !ok:
		return false
	case c.Node(held.Node) == nil:
		t.failPreBind(fmt.Errorf("binding volumes: failed to get node %q: node %[1]q not found", held.Node))
	case plugins.ClaimsBound(t.Store, t.pod):
		release(t.Store, t.pod.Key)
		t.bind(held.Node)
	case held.Until.After(t.Now()):
		t.await(held)
	default:
		t.failPreBind(errors.New("binding volumes: context deadline exceeded"))
	}
	return true
}

func (t turn) failPreBind(err error) {
	if release(t.Store, t.pod.Key) {
		unpark(t.Store, plugins.PodLeft)
	}
	t.fail(fmt.Errorf("running PreBind plugin %q: %w", "VolumeBinding", err))
}
