package workload

import (
	"encoding/json"
	"fmt"
	"hash/fnv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/validation"
)

// Hash names a pod template. It has the alphabet and length of Kubernetes' own hash but not its
// value, which depends on the Go types of the release.
func Hash(template *corev1.PodTemplateSpec, collisions *int32) string {
	h := fnv.New32a()
	_ = json.NewEncoder(h).Encode(template) // API types always encode
	if collisions != nil && *collisions > 0 {
		fmt.Fprint(h, *collisions)
	}
	return rand.SafeEncodeString(fmt.Sprintf("%09d", h.Sum32()))
}

// HashedName joins an owner's name and a hash, within the longest name allowed.
func HashedName(owner, hash string) string {
	return owner[:min(len(owner), validation.DNS1123SubdomainMaxLength-1-len(hash))] + "-" + hash
}
