package registry

import (
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ckalab/ckalab/engine/internal/admission"
	"github.com/ckalab/ckalab/engine/internal/kinds"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// Binders holds, by pod UID, the user who bound the pod. A Binding leaves no other trace.
const Binders store.Table[string] = "registry/binders"

func (c *call) bind() error {
	binding := c.Object.(*corev1.Binding)
	if err := c.admit(admission.Mutate, admissionv1.Create, binding, nil); err != nil {
		return err
	}
	if err := c.admit(admission.Validate, admissionv1.Create, binding, nil); err != nil {
		return err
	}
	pod, ok := store.Get[*corev1.Pod](c.Store, c.Namespace, binding.Name)
	if !ok {
		return apierrors.NewNotFound(kinds.Pod.GroupResource(), binding.Name)
	}
	if err := unbindable(pod); err != nil {
		return apierrors.NewConflict(schema.GroupResource{Resource: "pods/binding"}, pod.Name, err)
	}
	if c.DryRun {
		return nil
	}
	pod = pod.DeepCopy()
	pod.Spec.NodeName = binding.Target.Name
	pod.Status.Conditions = append(
		slices.DeleteFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodScheduled }),
		corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionTrue, LastTransitionTime: c.Store.Timestamp()})
	Binders.Put(c.Store, string(pod.UID), c.User.Name)
	c.Store.Put(pod)
	return nil
}

func unbindable(pod *corev1.Pod) error {
	switch {
	case pod.DeletionTimestamp != nil:
		return fmt.Errorf("pod %s is being deleted, cannot be assigned to a host", pod.Name)
	case pod.Spec.NodeName != "":
		return fmt.Errorf("pod %s is already assigned to node %q", pod.Name, pod.Spec.NodeName)
	case len(pod.Spec.SchedulingGates) > 0:
		return fmt.Errorf("pod %s has non-empty .spec.schedulingGates", pod.Name)
	}
	return nil
}
