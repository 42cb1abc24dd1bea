package registry

import (
	"slices"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/admission"
	"github.com/ckalab/ckalab/engine/internal/store"
)

func (c *call) delete() (store.Object, error) {
	old, err := c.current()
	if err != nil {
		return nil, err
	}
	if err := c.admit(admission.Mutate, admissionv1.Delete, nil, old); err != nil {
		return nil, err
	}
	if err := c.admit(admission.Validate, admissionv1.Delete, nil, old); err != nil {
		return nil, err
	}
	grace := gracePeriod(old, c.Delete.GracePeriodSeconds)
	if old.GetDeletionTimestamp() != nil && grace >= ptr.Deref(old.GetDeletionGracePeriodSeconds(), 0) {
		return old, nil
	}
	obj := old.DeepCopyObject().(store.Object)
	obj.SetDeletionTimestamp(&metav1.Time{Time: c.Store.Timestamp().Add(time.Duration(grace) * time.Second)})
	obj.SetDeletionGracePeriodSeconds(&grace)
	if finalizer := propagationFinalizer(c.Delete); finalizer != "" && !slices.Contains(obj.GetFinalizers(), finalizer) {
		obj.SetFinalizers(append(obj.GetFinalizers(), finalizer))
	}
	if namespace, ok := obj.(*corev1.Namespace); ok {
		namespace.Status.Phase = corev1.NamespaceTerminating
	}
	c.putOrRemove(obj)
	return obj, nil
}

// gracePeriod is how long obj may linger. Only a pod that a kubelet must stop does.
func gracePeriod(obj store.Object, asked *int64) int64 {
	pod, ok := obj.(*corev1.Pod)
	if !ok || pod.Spec.NodeName == "" || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
		return 0
	}
	grace := ptr.Deref(asked, ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, 0))
	if grace < 0 {
		return 1
	}
	return grace
}

func propagationFinalizer(options metav1.DeleteOptions) string {
	switch ptr.Deref(options.PropagationPolicy, metav1.DeletePropagationBackground) {
	case metav1.DeletePropagationOrphan:
		return metav1.FinalizerOrphanDependents
	case metav1.DeletePropagationForeground:
		return metav1.FinalizerDeleteDependents
	default:
		return ""
	}
}

// putOrRemove stores obj, unless it is being deleted and nothing holds it back any more.
func (c *call) putOrRemove(obj store.Object) {
	held := obj.GetDeletionTimestamp() == nil || len(obj.GetFinalizers()) > 0 ||
		ptr.Deref(obj.GetDeletionGracePeriodSeconds(), 0) > 0
	if namespace, ok := obj.(*corev1.Namespace); ok && len(namespace.Spec.Finalizers) > 0 {
		held = true
	}
	switch {
	case held:
		c.put(obj)
	case !c.DryRun:
		Binders.Delete(c.Store, string(obj.GetUID()))
		admission.Forget(c.Store, obj)
		c.Store.Remove(obj)
	}
}
