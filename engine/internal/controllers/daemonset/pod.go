package daemonset

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/engine/internal/controllers/workload"
)

const generationLabel = "pod-template-generation"

func podTemplate(ds *appsv1.DaemonSet, hash string) *corev1.PodTemplateSpec {
	template := ds.Spec.Template.DeepCopy()
	metav1.SetMetaDataLabel(&template.ObjectMeta, appsv1.DefaultDaemonSetUniqueLabelKey, hash)
	if generation, ok := ds.Annotations[appsv1.DeprecatedTemplateGeneration]; ok {
		template.Labels[generationLabel] = generation
	}
	spec := &template.Spec
	tolerate(spec, corev1.TaintEffectNoExecute, corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable)
	tolerate(spec, corev1.TaintEffectNoSchedule,
		corev1.TaintNodeDiskPressure, corev1.TaintNodeMemoryPressure, corev1.TaintNodePIDPressure, corev1.TaintNodeUnschedulable)
	if spec.HostNetwork {
		tolerate(spec, corev1.TaintEffectNoSchedule, corev1.TaintNodeNetworkUnavailable)
	}
	return template
}

// tolerate adds tolerations with no time limit, in place of any that have one.
func tolerate(spec *corev1.PodSpec, effect corev1.TaintEffect, keys ...string) {
	for _, key := range keys {
		toleration := corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: effect}
		if i := slices.IndexFunc(spec.Tolerations, func(t corev1.Toleration) bool { return t.MatchToleration(&toleration) }); i >= 0 {
			spec.Tolerations[i] = toleration
		} else {
			spec.Tolerations = append(spec.Tolerations, toleration)
		}
	}
}

// newPod leaves the binding to the scheduler. The node's name replaces the required node affinity,
// which the controller has already checked.
func (d *daemon) newPod(node string) *corev1.Pod {
	pod := workload.NewPod(d.ds, d.template)
	pod.Spec.Affinity = cmp.Or(pod.Spec.Affinity, &corev1.Affinity{})
	pod.Spec.Affinity.NodeAffinity = cmp.Or(pod.Spec.Affinity.NodeAffinity, &corev1.NodeAffinity{})
	pod.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution = &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchFields: []corev1.NodeSelectorRequirement{
			{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{node}},
		}}},
	}
	return pod
}

// targetNode is the node that a pod is on or is meant for, or "".
func targetNode(pod *corev1.Pod) string {
	affinity := pod.Spec.Affinity
	if pod.Spec.NodeName != "" || affinity == nil || affinity.NodeAffinity == nil ||
		affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution == nil {
		return pod.Spec.NodeName
	}
	for _, term := range affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
		for _, field := range term.MatchFields {
			if field.Key == metav1.ObjectNameField && field.Operator == corev1.NodeSelectorOpIn && len(field.Values) == 1 {
				return field.Values[0]
			}
		}
	}
	return ""
}
