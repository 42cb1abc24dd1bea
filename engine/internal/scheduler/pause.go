package scheduler

import "github.com/ckalab/ckalab/engine/internal/store"

const (
	pauses   store.Table[bool] = "scheduler/paused"
	followed store.Table[bool] = "scheduler/followed"
)

// Pause lets pods gather in the queue, until Resume.
func Pause(s *store.Store) { pauses.Put(s, "", true) }

// Resume undoes Pause. wake is the loop's Wake.
func Resume(s *store.Store, wake func(controller, key string)) {
	pauses.Delete(s, "")
	wakeAll(wake)
}

func paused(s *store.Store) bool {
	is, _ := pauses.Get(s, "")
	return is
}

// Follow has the attempts at the pod with that key kept in detail, however large the cluster.
func Follow(s *store.Store, key string) { followed.Put(s, key, true) }

func isFollowed(s *store.Store, key string) bool {
	is, _ := followed.Get(s, key)
	return is
}
