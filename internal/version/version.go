// Package version is the one place that says which Kubernetes ckalab follows.
package version

import "runtime/debug"

const (
	// Kubernetes is the control plane whose behaviour the engine has.
	Kubernetes = "v1.34.3"
	// Kubectl is the release of the kubectl library in go.mod.
	Kubectl = "v1.37.2"
)

// release is set by the linker in a release archive.
var release string

// Ckalab is this program's own version.
func Ckalab() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
