// Package heartbeat tells the node lifecycle controller which kubelets it no longer hears from.
// Only the silences are kept, not the beats, so that a quiet day costs nothing.
package heartbeat

import (
	"time"

	"github.com/ckalab/ckalab/engine/internal/store"
)

// Listener is the controller that is woken, with a node's name as the key, when its kubelet falls
// silent or is heard again. A kubelet that is back posts its own conditions.
const Listener = "node-controller"

const silences store.Table[time.Time] = "heartbeat/silences"

// SilentSince gives the time of a kubelet's last heartbeat, if it has stopped sending them.
func SilentSince(s *store.Store, node string) (last time.Time, silent bool) {
	return silences.Get(s, node)
}

// Set records whether a kubelet is heard from now on, and reports whether that is news.
func Set(s *store.Store, node string, heard bool) (changed bool) {
	switch _, silent := SilentSince(s, node); {
	case heard != silent:
		return false
	case heard:
		silences.Delete(s, node)
	default:
		silences.Put(s, node, s.Now())
	}
	return true
}
