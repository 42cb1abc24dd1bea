package engine

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/engine/internal/auth"
	"github.com/ckalab/ckalab/engine/internal/catalogue"
	"github.com/ckalab/ckalab/engine/internal/controllers/volume"
)

// Node describes a machine that joins the cluster.
type Node struct {
	Name string
	// ControlPlane gives the node kubeadm's label, taint and static pods.
	ControlPlane bool
	// Capacity is laid over 4 cpu, 8Gi of memory and 110 pods.
	Capacity corev1.ResourceList
	Labels   map[string]string
	Taints   []corev1.Taint
}

func (c *Cluster) provision(options Options) error {
	if err := catalogue.Extend(c.loop.Store, options.Images); err != nil {
		return err
	}
	if len(options.Nodes) > 0 {
		volume.InstallProvisioners(c.loop.Store)
	}
	for _, n := range options.Nodes {
		node := (&corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: n.Name, Labels: n.Labels},
			Spec:       corev1.NodeSpec{Taints: n.Taints},
			Status:     corev1.NodeStatus{Capacity: n.Capacity},
		}).DeepCopy()
		if n.ControlPlane {
			const role = "node-role.kubernetes.io/control-plane"
			metav1.SetMetaDataLabel(&node.ObjectMeta, role, "")
			node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: role, Effect: corev1.TaintEffectNoSchedule})
		}
		if err := c.loop.As(auth.Admin()).Create(node); err != nil {
			return fmt.Errorf("adding node %s: %w", n.Name, err)
		}
	}
	return nil
}
