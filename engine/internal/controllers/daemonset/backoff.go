package daemonset

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine/internal/store"
)

const firstDelay, longestDelay = time.Second, 15 * time.Minute

type backoff struct {
	Generation int64         `json:"generation"`
	Last       time.Time     `json:"last"`
	Delay      time.Duration `json:"delay"`
}

// backoffs is keyed by DaemonSet and node.
const backoffs store.Table[backoff] = "daemonset/backoffs"

// mayReplace reports whether a finished pod may be deleted now. A node whose kubelet refuses every
// pod is offered them less and less often.
func (d *daemon) mayReplace(pod *corev1.Pod, node string) bool {
	if pod.Status.Phase == corev1.PodSucceeded {
		d.Eventf(d.ds, corev1.EventTypeNormal, "SucceededDaemonPod",
			"Found succeeded daemon pod %s on node %s, will try to delete it", store.KeyOf(pod), node)
		return true
	}
	key := store.KeyOf(d.ds) + " " + node
	last, _ := backoffs.Get(d.Store, key)
	if last.Generation != d.ds.Generation || d.Now().Sub(last.Last) > 2*longestDelay {
		last = backoff{}
	}
	if next := last.Last.Add(last.Delay); next.After(d.Now()) {
		d.WakeAt(store.KeyOf(d.ds), next)
		return false
	}
	backoffs.Put(d.Store, key, backoff{d.ds.Generation, d.Now(), min(max(2*last.Delay, firstDelay), longestDelay)})
	d.Eventf(d.ds, corev1.EventTypeWarning, "FailedDaemonPod",
		"Found failed daemon pod %s on node %s, will try to kill it", store.KeyOf(pod), node)
	return true
}

func forgetFailures(s *store.Store, key string) {
	for _, row := range backoffs.Rows(s, key+" ") {
		backoffs.Delete(s, row.Key)
	}
}
