package cache

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Node is a node and the sum of what runs on it.
type Node struct {
	*corev1.Node
	// Taints and Cordoned repeat the spec, so that a search reads memory in one place for each node.
	Taints      []corev1.Taint
	Cordoned    bool
	Allocatable Resources
	MaxPods     int
	// Images gives the size of each pulled image, under each of its names.
	Images map[string]int64

	// Pods and Nominated are in key order.
	Pods, Nominated   []*Pod
	Requested, Padded Resources

	position int // in Cache.Nodes
}

func (n *Node) set(node *corev1.Node) {
	n.Node, n.Images = node, nil
	if node == nil {
		return
	}
	n.Taints, n.Cordoned = node.Spec.Taints, node.Spec.Unschedulable
	n.Allocatable, n.MaxPods = amounts(node.Status.Allocatable), int(node.Status.Allocatable.Pods().Value())
	for _, image := range node.Status.Images {
		if n.Images == nil {
			n.Images = map[string]int64{}
		}
		for _, name := range image.Names {
			n.Images[name] = image.SizeBytes
		}
	}
}

// Clone gives a copy on which to try adding and removing pods.
func (n *Node) Clone() *Node {
	clone := *n
	clone.Pods = slices.Clone(n.Pods)
	clone.Requested.Other, clone.Padded.Other = maps.Clone(n.Requested.Other), maps.Clone(n.Padded.Other)
	return &clone
}

// Add counts pod as running on n. Outside this package it is for clones only.
func (n *Node) Add(pod *Pod) {
	n.Pods = insert(n.Pods, pod)
	n.Requested.add(&pod.Requests, 1)
	n.Padded.add(&pod.Padded, 1)
}

// Remove undoes Add.
func (n *Node) Remove(pod *Pod) {
	n.Pods = remove(n.Pods, pod)
	n.Requested.add(&pod.Requests, -1)
	n.Padded.add(&pod.Padded, -1)
}
