package registry

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func resize(pod, old *corev1.Pod) field.ErrorList {
	return field.ErrorList{field.Forbidden(field.NewPath("spec"), "resizing is not simulated by ckalab")}
}
