// Package kubelet is what happens on the nodes.
package kubelet

import "github.com/ckalab/ckalab/engine/internal/loop"

// Name is the controller that is woken, with a node's name as the key, when that node's files change.
const Name = "kubelet"

// Controllers gives the kubelets of one cluster.
func Controllers() []loop.Controller {
	return []loop.Controller{standIn()}
}
