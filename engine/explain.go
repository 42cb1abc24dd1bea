package engine

import (
	"errors"

	corev1 "k8s.io/api/core/v1"
)

// Verdict is what the filters say of one node for one pod.
type Verdict struct {
	Node string
	// Objections is empty if the pod may land there. It holds those of every filter, in the
	// profile's order, although the scheduler itself stops at the first.
	Objections []Objection
}

// Objection is one reason why a filter turns a node down.
type Objection struct {
	Plugin string
	// Reason is in the scheduler's own words, which leave out the particulars.
	Reason string
	// Cause is a message id for the particulars, such as "taint", and Args are its arguments.
	Cause string
	Args  []string
}

// Eligible runs the filters of pod's own scheduler profile on every node, and so tells where it
// could land. The pod need not exist, and its nodeName is ignored. The pods in without are taken
// as gone. What the others use is ignored, while a node's allocatable still counts.
func (c *Cluster) Eligible(pod *corev1.Pod, without []*corev1.Pod) ([]Verdict, error) {
	return nil, errors.New("no scheduler is running")
}
