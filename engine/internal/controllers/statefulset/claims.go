package statefulset

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/controllers/workload"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// createClaims makes the claims that the nth pod lacks.
func (m *members) createClaims(n int) error {
	for _, template := range m.set.Spec.VolumeClaimTemplates {
		name := template.Name + "-" + m.podName(n)
		if claim, exists := store.Get[*corev1.PersistentVolumeClaim](m.Store, m.set.Namespace, name); exists {
			if m.pods[n] == nil && (claim.DeletionTimestamp != nil || ownedByPod(claim, m.podName(n))) {
				return fmt.Errorf("pvc %s is being deleted", name)
			}
			continue
		}
		claim := template.DeepCopy()
		claim.Namespace, claim.Name = m.set.Namespace, name
		claim.Labels = labels.Merge(claim.Labels, m.set.Spec.Selector.MatchLabels)
		if err := m.API.Create(claim); err != nil {
			m.Eventf(m.set, corev1.EventTypeWarning, "FailedCreate",
				"create Claim %s for Pod %s in StatefulSet %s failed error: %v", name, m.podName(n), m.set.Name, err)
			return fmt.Errorf("failed to create PVC %s: %w", name, err)
		}
		m.Eventf(m.set, corev1.EventTypeNormal, "SuccessfulCreate", "create Claim %s Pod %s in StatefulSet %s success", name, m.podName(n), m.set.Name)
	}
	return nil
}

func ownedByPod(claim *corev1.PersistentVolumeClaim, pod string) bool {
	return slices.ContainsFunc(claim.OwnerReferences, func(ref metav1.OwnerReference) bool { return ref.Kind == "Pod" && ref.Name == pod })
}

// retainClaims gives each claim the owner with which it is to be collected, or none if it is to be kept.
func (m *members) retainClaims() error {
	if len(m.set.Spec.VolumeClaimTemplates) == 0 {
		return nil
	}
	var errs []error
	for _, n := range slices.Sorted(maps.Keys(m.pods)) {
		pod := m.pods[n]
		for _, template := range m.set.Spec.VolumeClaimTemplates {
			claim, ok := store.Get[*corev1.PersistentVolumeClaim](m.Store, m.set.Namespace, template.Name+"-"+pod.Name)
			if !ok {
				continue
			}
			owners := workload.OwnersBut(claim, m.set.UID, pod.UID)
			othersControl := slices.ContainsFunc(owners, func(ref metav1.OwnerReference) bool { return ptr.Deref(ref.Controller, false) })
			if owner := m.claimOwner(n); owner != nil && !othersControl {
				owners = append(owners, workload.ControllerRef(owner))
			}
			if !slices.EqualFunc(owners, claim.OwnerReferences, func(a, b metav1.OwnerReference) bool { return a.UID == b.UID }) {
				errs = append(errs, workload.SetOwners(m.Env, claim, owners))
			}
		}
	}
	return errors.Join(errs...)
}

func (m *members) claimOwner(n int) store.Object {
	const remove = appsv1.DeletePersistentVolumeClaimRetentionPolicyType
	switch policy := m.set.Spec.PersistentVolumeClaimRetentionPolicy; {
	case policy == nil:
	case policy.WhenScaled == remove && (n < m.first || n >= m.end):
		return m.pods[n]
	case policy.WhenDeleted == remove:
		return m.set
	}
	return nil
}
