package podspec

import (
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const appArmorPrefix = corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix

// AdoptAppArmorAnnotations turns a new pod's deprecated annotations into its containers' fields.
func AdoptAppArmorAnnotations(pod *corev1.Pod) {
	if len(pod.Annotations) == 0 || runsOn(&pod.Spec, corev1.Windows) {
		return
	}
	for c := range Containers(&pod.Spec) {
		profile := annotatedProfile(pod.Annotations[appArmorPrefix+c.Name])
		if profile == nil || reflect.DeepEqual(profile, pod.Spec.SecurityContext.AppArmorProfile) {
			continue
		}
		Fill(&c.SecurityContext, corev1.SecurityContext{})
		Fill(&c.SecurityContext.AppArmorProfile, *profile)
	}
}

func annotatedProfile(value string) *corev1.AppArmorProfile {
	switch name, local := strings.CutPrefix(value, corev1.DeprecatedAppArmorBetaProfileNamePrefix); {
	case value == corev1.DeprecatedAppArmorBetaProfileRuntimeDefault:
		return &corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeRuntimeDefault}
	case value == corev1.DeprecatedAppArmorBetaProfileNameUnconfined:
		return &corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeUnconfined}
	case local && name != "" && name == strings.TrimSpace(name):
		return &corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeLocalhost, LocalhostProfile: &name}
	}
	return nil
}

func runsOn(spec *corev1.PodSpec, os corev1.OSName) bool { return spec.OS != nil && spec.OS.Name == os }
