package kubelet

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/ckalab/ckalab/engine/internal/catalogue"
	"github.com/ckalab/ckalab/engine/internal/cri"
)

// probe settles how a new run's probes will go. One fails only if the catalogue says so, or if it
// aims at a port on which the image is known not to listen.
func probe(p cri.Process, b catalogue.Behaviour) {
	if p.Unready = refused(p, p.Spec.ReadinessProbe, b.Port); b.Unready && p.Spec.ReadinessProbe != nil {
		p.Unready = "the application is not ready"
	}
	for _, check := range []*corev1.Probe{p.Spec.StartupProbe, p.Spec.LivenessProbe} {
		if cause := refused(p, check, b.Port); cause != "" && p.Ends.IsZero() {
			patience := int64(check.InitialDelaySeconds) + int64(check.PeriodSeconds)*int64(check.FailureThreshold)
			p.Ends, p.Exit, p.Unhealthy = p.Started.Add(time.Duration(min(patience, 1<<31))*time.Second), exitCause(0), cause
		}
	}
}

func refused(p cri.Process, check *corev1.Probe, listening int) string {
	var target intstr.IntOrString
	switch {
	case check == nil || listening == 0:
		return ""
	case check.HTTPGet != nil:
		target = check.HTTPGet.Port
	case check.TCPSocket != nil:
		target = check.TCPSocket.Port
	default:
		return ""
	}
	port := target.IntVal
	for _, named := range p.Spec.Ports {
		if target.Type == intstr.String && named.Name == target.StrVal {
			port = named.ContainerPort
		}
	}
	// Another container of the pod may be the one that listens there.
	if int(port) == listening || len(p.Pod.Containers) > 1 {
		return ""
	}
	return fmt.Sprintf("dial tcp %s:%d: connect: connection refused", p.Pod.Address, port)
}

// readyAt is when a running container's readiness is first known.
func (w *worker) readyAt(i int) time.Time {
	started := w.pod.Containers[i].Current.Started
	if check := w.pod.Spec(i).ReadinessProbe; check != nil {
		return started.Add(time.Duration(check.InitialDelaySeconds) * time.Second)
	}
	return started
}

func (w *worker) ready(i int) bool {
	run := w.pod.Containers[i].Current
	if w.pod.IsInit(i) && !w.pod.IsSidecar(i) {
		return w.initialised(i)
	}
	return run.Running(w.Now()) && run.Unready == "" && !w.readyAt(i).After(w.Now())
}
