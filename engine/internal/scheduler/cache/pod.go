package cache

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/storage/ephemeral"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/store"
)

// Pod is a pod with its rules parsed.
type Pod struct {
	*corev1.Pod
	Key              string
	Priority         int32
	Requests, Padded Resources
	// Ports are the host ports, with protocol and address filled in.
	Ports []corev1.ContainerPort
	Terms []*Term
	// Claims names the PersistentVolumeClaims of its volumes.
	Claims []string
	// Host is where the pod is placed or nominated, if it is.
	Host     *Node
	hostName string
}

// AnyAddress is the host address of a port that names none.
const AnyAddress = "0.0.0.0"

// NewPod parses pod.
func NewPod(pod *corev1.Pod) *Pod {
	p := &Pod{
		Pod: pod, Key: store.KeyOf(pod), Priority: ptr.Deref(pod.Spec.Priority, 0),
		Requests: Requests(pod), Padded: paddedOnNode(pod),
	}
	for i := range pod.Spec.InitContainers {
		// A plain init container has ended by the time the pod runs, and holds no port.
		if c := &pod.Spec.InitContainers[i]; ptr.Deref(c.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
			p.addPorts(c.Ports)
		}
	}
	for i := range pod.Spec.Containers {
		p.addPorts(pod.Spec.Containers[i].Ports)
	}
	for i := range pod.Spec.Volumes {
		if name := ClaimName(pod, &pod.Spec.Volumes[i]); name != "" {
			p.Claims = append(p.Claims, name)
		}
	}
	p.addTerms()
	return p
}

func (p *Pod) addPorts(ports []corev1.ContainerPort) {
	for _, port := range ports {
		if port.HostPort > 0 {
			port.Protocol, port.HostIP = cmp.Or(port.Protocol, corev1.ProtocolTCP), cmp.Or(port.HostIP, AnyAddress)
			p.Ports = append(p.Ports, port)
		}
	}
}

// ClaimName is the claim behind one of pod's volumes, or "".
func ClaimName(pod *corev1.Pod, volume *corev1.Volume) string {
	switch {
	case volume.PersistentVolumeClaim != nil:
		return volume.PersistentVolumeClaim.ClaimName
	case volume.Ephemeral != nil:
		return ephemeral.VolumeClaimName(pod, volume)
	}
	return ""
}

// ByKey orders pods by namespace and name.
func ByKey(a, b *Pod) int { return strings.Compare(a.Key, b.Key) }
