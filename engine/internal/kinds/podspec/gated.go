package podspec

import (
	corev1 "k8s.io/api/core/v1"
)

// DropGated clears the fields whose feature gates are off by default, as the real server does without a word.
func DropGated(spec *corev1.PodSpec) {
	spec.HostnameOverride = nil
	for c := range Containers(spec) {
		c.RestartPolicyRules = nil
		if c.Lifecycle != nil && c.Lifecycle.StopSignal != nil {
			c.Lifecycle.StopSignal = nil
			if *c.Lifecycle == (corev1.Lifecycle{}) {
				c.Lifecycle = nil
			}
		}
		for _, env := range c.Env {
			if env.ValueFrom != nil {
				env.ValueFrom.FileKeyRef = nil
			}
		}
	}
	for i := range spec.Volumes {
		v := &spec.Volumes[i]
		v.Image = nil
		if v.Projected != nil {
			for j := range v.Projected.Sources {
				v.Projected.Sources[j].ClusterTrustBundle = nil
				v.Projected.Sources[j].PodCertificate = nil
			}
		}
	}
}
