package webhook

import (
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine/internal/store"
)

// mountedSecret is the content of a file that a container gets from a Secret, or nil.
func mountedSecret(s *store.Store, pod *corev1.Pod, c *corev1.Container, file string) []byte {
	for _, mount := range c.VolumeMounts {
		below, mounted := strings.CutPrefix(file+"/", path.Join("/", mount.MountPath)+"/")
		for _, volume := range pod.Spec.Volumes {
			if !mounted || volume.Name != mount.Name {
				continue
			}
			for _, source := range secretSources(volume) {
				if data := secretFile(s, pod.Namespace, source, path.Join(mount.SubPath, below)); data != nil {
					return data
				}
			}
		}
	}
	return nil
}

func secretSources(volume corev1.Volume) (sources []corev1.SecretProjection) {
	if secret := volume.Secret; secret != nil {
		sources = append(sources, corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: secret.SecretName}, Items: secret.Items})
	}
	if volume.Projected != nil {
		for _, source := range volume.Projected.Sources {
			if source.Secret != nil {
				sources = append(sources, *source.Secret)
			}
		}
	}
	return sources
}

func secretFile(s *store.Store, namespace string, source corev1.SecretProjection, name string) []byte {
	secret, ok := store.Get[*corev1.Secret](s, namespace, source.Name)
	if !ok {
		return nil
	}
	if len(source.Items) == 0 {
		return secret.Data[name]
	}
	for _, item := range source.Items {
		if path.Clean(item.Path) == name {
			return secret.Data[item.Key]
		}
	}
	return nil
}
