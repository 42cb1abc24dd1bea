package admission

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
)

// tolerate adds a toleration to pod, and notes it.
func (r *Review) tolerate(pod *corev1.Pod, source string, t corev1.Toleration) {
	pod.Spec.Tolerations = append(pod.Spec.Tolerations, t)
	r.changed(source, tolerationFact(t))
}

func tolerationFact(t corev1.Toleration) string {
	fact := "toleration + " + (&corev1.Taint{Key: t.Key, Value: t.Value, Effect: t.Effect}).ToString()
	if t.TolerationSeconds != nil {
		fact += " (" + strconv.FormatInt(*t.TolerationSeconds, 10) + "s)"
	}
	return fact
}
