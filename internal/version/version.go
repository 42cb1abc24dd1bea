// Package version is the one place that says which Kubernetes ckalab follows.
package version

const (
	// Kubernetes is the control plane whose behaviour the engine has.
	Kubernetes = "v1.34.3"
	// Kubectl is the release of the kubectl library in go.mod.
	Kubectl = "v1.37.2"
)
