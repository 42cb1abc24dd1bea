package scheduler

import (
	"cmp"
	"fmt"
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/scheduler/plugins"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// retryInterval is how long a pod stays parked when nothing happens that could help it.
const retryInterval = 5 * time.Minute

// separator ends a part of a table's key, and sorts before any character of a name.
const separator = "\x00"

// The queue is in the store, so that a fork tries the same pods in the same order.
const (
	// ready holds the keys of pods, by scheduler name, then priority, then arrival.
	ready store.Table[string] = "scheduler/ready"
	// parked holds the keys of pods, under each trigger that they wait for.
	parked store.Table[string] = "scheduler/parked"
	// overdue holds the keys of parked pods, by when their wait ends.
	overdue store.Table[string] = "scheduler/overdue"
	// places tells, by pod key, where in those three a pod is.
	places store.Table[place] = "scheduler/places"
	// arrivals counts the pods that have entered the queue.
	arrivals store.Table[uint64] = "scheduler/arrivals"
)

type place struct {
	Ready    string          `json:"ready,omitempty"`
	Triggers plugins.Trigger `json:"triggers,omitempty"`
	Until    time.Time       `json:"until,omitzero"`
}

func schedulerOf(pod *corev1.Pod) string {
	return cmp.Or(pod.Spec.SchedulerName, corev1.DefaultSchedulerName)
}

// enqueue makes pod ready. One that is ready already keeps its turn.
func enqueue(s *store.Store, pod *corev1.Pod) {
	key := store.KeyOf(pod)
	if at, _ := places.Get(s, key); at.Ready != "" {
		return
	}
	dequeue(s, key)
	arrival, _ := arrivals.Get(s, "")
	arrivals.Put(s, "", arrival+1)
	turn := fmt.Sprintf("%s%s%08x%012x", schedulerOf(pod), separator, math.MaxInt32-int64(ptr.Deref(pod.Spec.Priority, 0)), arrival)
	ready.Put(s, turn, key)
	places.Put(s, key, place{Ready: turn})
}

// park sets a pod aside until one of the triggers, or until the given time.
func park(s *store.Store, key string, triggers plugins.Trigger, until time.Time) {
	dequeue(s, key)
	for _, prefix := range prefixes(triggers) {
		parked.Put(s, prefix+key, key)
	}
	overdue.Put(s, overdueKey(until, key), key)
	places.Put(s, key, place{Triggers: triggers, Until: until})
}

func dequeue(s *store.Store, key string) {
	at, ok := places.Get(s, key)
	if !ok {
		return
	}
	places.Delete(s, key)
	if at.Ready != "" {
		ready.Delete(s, at.Ready)
		return
	}
	for _, prefix := range prefixes(at.Triggers) {
		parked.Delete(s, prefix+key)
	}
	overdue.Delete(s, overdueKey(at.Until, key))
}

// unpark makes the pods ready that wait for any of the triggers.
func unpark(s *store.Store, triggers plugins.Trigger) {
	for _, prefix := range prefixes(triggers) {
		for _, row := range parked.Rows(s, prefix) {
			enqueueKey(s, row.Value)
		}
	}
}

// unparkOverdue reports whether any pod's wait has ended.
func unparkOverdue(s *store.Store) (found bool) {
	for {
		row, ok := overdue.First(s)
		if at, _ := places.Get(s, row.Value); !ok || at.Until.After(s.Now()) {
			return found
		}
		overdue.Delete(s, row.Key)
		enqueueKey(s, row.Value)
		found = true
	}
}

func nextOverdue(s *store.Store) (time.Time, bool) {
	row, ok := overdue.First(s)
	at, _ := places.Get(s, row.Value)
	return at.Until, ok
}

func enqueueKey(s *store.Store, key string) {
	if pod, ok := store.ByKey[*corev1.Pod](s, key); ok {
		enqueue(s, pod)
	}
}

func overdueKey(until time.Time, key string) string {
	return fmt.Sprintf("%016x%s", until.UnixMilli(), key)
}

// prefixes gives the start of the keys in parked for each trigger of a set.
func prefixes(triggers plugins.Trigger) (all []string) {
	for letter := 'a'; triggers != 0; letter, triggers = letter+1, triggers>>1 {
		if triggers&1 != 0 {
			all = append(all, string(letter))
		}
	}
	return all
}
