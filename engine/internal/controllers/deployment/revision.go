package deployment

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/controllers/workload"
)

const (
	revisionAnnotation = "deployment.kubernetes.io/revision"
	// historyAnnotation lists the revisions that a ReplicaSet had before it was rolled back to.
	historyAnnotation = "deployment.kubernetes.io/revision-history"
	longestHistory    = 2000
)

// privateAnnotations are not copied from a Deployment to its ReplicaSet.
var privateAnnotations = []string{
	corev1.LastAppliedConfigAnnotation, revisionAnnotation, historyAnnotation,
	desiredAnnotation, ceilingAnnotation, appsv1.DeprecatedRollbackTo,
}

func (s *set) revision() int {
	n, _ := s.number(revisionAnnotation)
	return n
}

// stamp makes rs the latest revision, with the Deployment's annotations and minReadySeconds.
func (r *rollout) stamp(rs *appsv1.ReplicaSet) {
	for key, value := range r.d.Annotations {
		if !slices.Contains(privateAnnotations, key) {
			metav1.SetMetaDataAnnotation(&rs.ObjectMeta, key, value)
		}
	}
	rs.Spec.MinReadySeconds = r.d.Spec.MinReadySeconds
	latest := 1
	for _, s := range r.old {
		latest = max(latest, s.revision()+1)
	}
	if earlier := (&set{rs}).revision(); earlier < latest {
		metav1.SetMetaDataAnnotation(&rs.ObjectMeta, revisionAnnotation, strconv.Itoa(latest))
		if earlier > 0 {
			rs.Annotations[historyAnnotation] = extendHistory(rs.Annotations[historyAnnotation], earlier)
		}
	}
}

func extendHistory(history string, revision int) string {
	history = strings.TrimPrefix(history+","+strconv.Itoa(revision), ",")
	for len(history) > longestHistory {
		_, history, _ = strings.Cut(history, ",")
	}
	return history
}

// reviseCurrent stamps a ReplicaSet that already has the template, as after an undo.
func (r *rollout) reviseCurrent() error {
	if r.current == nil {
		return nil
	}
	rs := r.current.DeepCopy()
	r.stamp(rs)
	if !maps.Equal(rs.Annotations, r.current.Annotations) || rs.Spec.MinReadySeconds != r.current.Spec.MinReadySeconds {
		if err := r.API.Update(rs); err != nil {
			return err
		}
		r.current.ReplicaSet = rs
	}
	metav1.SetMetaDataAnnotation(&r.d.ObjectMeta, revisionAnnotation, rs.Annotations[revisionAnnotation])
	if r.condition(appsv1.DeploymentProgressing) == nil {
		r.setProgress(corev1.ConditionTrue, "FoundNewReplicaSet", fmt.Sprintf("Found new replica set %q", rs.Name))
	}
	return nil
}

// ensureCurrent makes the ReplicaSet for the Deployment's template, if there is none.
func (r *rollout) ensureCurrent() error {
	if r.current != nil {
		return nil
	}
	rs := r.newReplicaSet()
	switch err := r.API.Create(rs); {
	case apierrors.IsAlreadyExists(err):
		r.d.Status.CollisionCount = new(ptr.Deref(r.d.Status.CollisionCount, 0) + 1)
		return r.ensureCurrent()
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return err
	case err != nil:
		message := fmt.Sprintf("Failed to create new replica set %q: %v", rs.Name, err)
		r.setProgress(corev1.ConditionFalse, "ReplicaSetCreateError", message)
		r.Eventf(r.d, corev1.EventTypeWarning, "ReplicaSetCreateError", "%s", message)
		return err
	}
	r.current = &set{rs}
	r.announce(r.current, 0)
	metav1.SetMetaDataAnnotation(&r.d.ObjectMeta, revisionAnnotation, rs.Annotations[revisionAnnotation])
	r.setProgress(corev1.ConditionTrue, "NewReplicaSetCreated", fmt.Sprintf("Created new replica set %q", rs.Name))
	return nil
}

func (r *rollout) newReplicaSet() *appsv1.ReplicaSet {
	hash := workload.Hash(&r.d.Spec.Template, r.d.Status.CollisionCount)
	hashLabel := labels.Set{appsv1.DefaultDeploymentUniqueLabelKey: hash}
	rs := &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: r.d.Namespace, Name: workload.HashedName(r.d.Name, hash),
			Labels:          labels.Merge(r.d.Spec.Template.Labels, hashLabel),
			OwnerReferences: []metav1.OwnerReference{workload.ControllerRef(r.d)},
		},
		Spec: appsv1.ReplicaSetSpec{Selector: r.d.Spec.Selector.DeepCopy(), Template: *r.d.Spec.Template.DeepCopy()},
	}
	rs.Spec.Selector.MatchLabels = labels.Merge(rs.Spec.Selector.MatchLabels, hashLabel)
	rs.Spec.Template.Labels = maps.Clone(rs.Labels)
	r.setSize(rs, r.nextSize(0))
	r.stamp(rs)
	return rs
}

// pruneHistory deletes the empty ReplicaSets beyond revisionHistoryLimit.
func (r *rollout) pruneHistory() error {
	history := slices.DeleteFunc(slices.Clone(r.old), func(s *set) bool { return s.DeletionTimestamp != nil })
	excess := len(history) - int(ptr.Deref(r.d.Spec.RevisionHistoryLimit, math.MaxInt32))
	slices.SortStableFunc(history, func(a, b *set) int { return cmp.Compare(a.revision(), b.revision()) })
	for _, s := range history[:max(excess, 0)] {
		if s.size() == 0 && s.Status.Replicas == 0 && s.Status.ObservedGeneration >= s.Generation {
			if err := r.API.Delete(s.ReplicaSet); err != nil {
				return err
			}
		}
	}
	return nil
}
