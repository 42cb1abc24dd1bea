// Package scheduler places pods on nodes as kube-scheduler does, and remembers why.
package scheduler

import "github.com/ckalab/ckalab/engine/internal/loop"

// Controllers gives the schedulers of one cluster.
func Controllers() []loop.Controller {
	return []loop.Controller{}
}
