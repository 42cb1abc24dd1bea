package kinds

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
)

// Node is the kind of that name.
var Node = define(Info{
	GroupVersion:   corev1.SchemeGroupVersion,
	Resource:       "nodes",
	ShortNames:     []string{"no"},
	Subresources:   []string{"status"},
	StatusOnCreate: true,
}, rules[*corev1.Node]{
	defaults: defaultNode,
	fields: func(node *corev1.Node) fields.Set {
		return fields.Set{"spec.unschedulable": strconv.FormatBool(node.Spec.Unschedulable)}
	},
	columns: []column{
		nameColumn, textColumn("Status"), textColumn("Roles"), ageColumn, textColumn("Version"),
		wideColumn("Internal-IP"), wideColumn("External-IP"), wideColumn("OS-Image"), wideColumn("Kernel-Version"), wideColumn("Container-Runtime"),
	},
	cells: nodeCells,
})

func defaultNode(node *corev1.Node) {
	podspec.RoundUp(node.Status.Capacity, node.Status.Allocatable)
	if node.Status.Allocatable == nil {
		node.Status.Allocatable = node.Status.Capacity.DeepCopy()
	}
	// Where podCIDR and podCIDRs differ, the older field wins.
	switch spec := &node.Spec; {
	case spec.PodCIDR == "" && len(spec.PodCIDRs) > 0:
		spec.PodCIDR = spec.PodCIDRs[0]
	case spec.PodCIDR != "" && (len(spec.PodCIDRs) == 0 || spec.PodCIDRs[0] != spec.PodCIDR):
		spec.PodCIDRs = []string{spec.PodCIDR}
	}
}

func nodeCells(node *corev1.Node, now time.Time) []any {
	info := node.Status.NodeInfo
	return []any{
		node.Name, nodeStatus(node), nodeRoles(node), age(node, now), info.KubeletVersion,
		nodeAddress(node, corev1.NodeInternalIP), nodeAddress(node, corev1.NodeExternalIP),
		cmp.Or(info.OSImage, unknown), cmp.Or(info.KernelVersion, unknown), cmp.Or(info.ContainerRuntimeVersion, unknown),
	}
}

func nodeStatus(node *corev1.Node) string {
	status := "Unknown"
	for _, c := range node.Status.Conditions {
		if c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue {
			status = "Ready"
		} else if c.Type == corev1.NodeReady {
			status = "NotReady"
		}
	}
	if node.Spec.Unschedulable {
		status += ",SchedulingDisabled"
	}
	return status
}

func nodeRoles(node *corev1.Node) string {
	roles := sets.New(node.Labels["kubernetes.io/role"])
	for key := range node.Labels {
		if role, ok := strings.CutPrefix(key, "node-role.kubernetes.io/"); ok {
			roles.Insert(role)
		}
	}
	return cmp.Or(strings.Join(sets.List(roles.Delete("")), ","), none)
}

func nodeAddress(node *corev1.Node, typ corev1.NodeAddressType) string {
	for _, address := range node.Status.Addresses {
		if address.Type == typ {
			return address.Address
		}
	}
	return none
}
