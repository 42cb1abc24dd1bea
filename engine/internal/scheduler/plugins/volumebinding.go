package plugins

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/component-helpers/storage/ephemeral"
	"k8s.io/component-helpers/storage/volume"
	configv1 "k8s.io/kube-scheduler/config/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// Its score is behind a feature gate that is off.
var volumeBinding = &Definition{
	Name: "VolumeBinding", Points: PreFilter | Filter | PreScore | Score | Reserve | PreBind, Retry: StorageChanged | NodeLabelled,
	New: configured(newVolumeBinding),
}

func newVolumeBinding(args *configv1.VolumeBindingArgs) (Hooks, error) {
	var errs field.ErrorList
	if timeout := ptr.Deref(args.BindTimeoutSeconds, 0); timeout < 0 {
		errs = append(errs, field.Invalid(field.NewPath("bindTimeoutSeconds"), timeout, "invalid BindTimeoutSeconds, should not be a negative value"))
	}
	if args.Shape != nil {
		errs = append(errs, field.Invalid(field.NewPath("shape"), args.Shape, "unexpected field `shape`, remove it or turn on the feature gate StorageCapacityScoring"))
	}
	return Hooks{Filter: filterClaims}, errs.ToAggregate()
}

type claim = corev1.PersistentVolumeClaim

// claims are a pod's claims: those with a volume, and those that wait for the pod to get a node.
type claims struct {
	store          *store.Store
	bound, waiting []*claim
	volumes        []*corev1.PersistentVolume
}

func filterClaims(c *Cycle) Test {
	if len(c.Pod.Claims) == 0 {
		return Test{}
	}
	all, refusal := usableClaims(c)
	if refusal.Refusal != nil {
		return refusal
	}
	p := &claims{store: c.Store}
	for _, pvc := range all {
		switch {
		case isBound(pvc):
			p.bound = append(p.bound, pvc)
		case pvc.Spec.VolumeName == "" && waitsForConsumer(classOf(c.Store, pvc)):
			p.waiting = append(p.waiting, pvc)
		default:
			return refuse("pod has unbound immediate PersistentVolumeClaims", Because("claim-unbound", pvc.Name))
		}
	}
	if p.waiting != nil {
		// Small claims choose first, and each takes the smallest volume that will do.
		slices.SortStableFunc(p.waiting, func(a, b *claim) int {
			return a.Spec.Resources.Requests.Storage().Cmp(*b.Spec.Resources.Requests.Storage())
		})
		p.volumes = store.List[*corev1.PersistentVolume](c.Store, "")
	}
	return Test{Check: p.check, Reserve: p.reserve}
}

func usableClaims(c *Cycle) (all []*claim, refusal Test) {
	for i := range c.Pod.Spec.Volumes {
		mount := &c.Pod.Spec.Volumes[i]
		name := cache.ClaimName(c.Pod.Pod, mount)
		pvc, found := store.Get[*claim](c.Store, c.Pod.Namespace, name)
		switch {
		case name == "" || slices.Contains(all, pvc):
			continue
		case !found && mount.Ephemeral != nil:
			return nil, refuse(fmt.Sprintf("waiting for ephemeral volume controller to create the persistentvolumeclaim %q", name), Because("claim-missing", name))
		case !found:
			return nil, missingClaim(name)
		case pvc.Status.Phase == corev1.ClaimLost:
			return nil, refuse(fmt.Sprintf("persistentvolumeclaim %q bound to non-existent persistentvolume %q", name, pvc.Spec.VolumeName),
				Because("volume-missing", name, pvc.Spec.VolumeName))
		case pvc.DeletionTimestamp != nil:
			return nil, refuse(fmt.Sprintf("persistentvolumeclaim %q is being deleted", name), Because("claim-deleted", name))
		}
		if mount.Ephemeral != nil {
			if err := ephemeral.VolumeIsForPod(c.Pod.Pod, pvc); err != nil {
				return nil, refuse(err.Error(), Because("claim-foreign", name))
			}
		}
		all = append(all, pvc)
	}
	return all, Test{}
}

func (p *claims) check(node *cache.Node, v *Verdict) {
	for _, pvc := range p.bound {
		pv, ok := store.ByKey[*corev1.PersistentVolume](p.store, pvc.Spec.VolumeName)
		if !ok && !v.Veto("node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)", func() Cause {
			return Because("volume-missing", pvc.Name, pvc.Spec.VolumeName)
		}) {
			break
		}
		if ok && volume.CheckNodeAffinity(pv, node.Labels) != nil && !v.Veto("node(s) didn't match PersistentVolume's node affinity", func() Cause {
			return Because("volume-elsewhere", pvc.Name, pv.Name, showTerms(pv.Spec.NodeAffinity.Required))
		}) {
			break
		}
	}
	if _, stranded := p.match(node); stranded != nil {
		v.Veto("node(s) didn't find available persistent volumes to bind", func() Cause {
			return Because("no-volume", stranded.Name, volume.GetPersistentVolumeClaimClass(stranded), stranded.Spec.Resources.Requests.Storage().String())
		})
	}
}

// match finds a volume on node for each waiting claim, or nil where one will be provisioned.
// stranded is the first claim that can have neither.
func (p *claims) match(node *cache.Node) (volumes []*corev1.PersistentVolume, stranded *claim) {
	taken := map[string]*corev1.PersistentVolume{}
	for _, pvc := range p.waiting {
		var pv *corev1.PersistentVolume
		selected, provisioning := pvc.Annotations[volume.AnnSelectedNode]
		if !provisioning {
			pv, _ = volume.FindMatchingVolume(pvc, p.volumes, node.Node, taken, true, true) // a malformed selector matches none
		}
		if pv != nil {
			taken[pv.Name] = pv
		} else if provisioning && selected != node.Name || !provisions(classOf(p.store, pvc), node) {
			return nil, pvc
		}
		volumes = append(volumes, pv)
	}
	return volumes, nil
}

func (p *claims) reserve(node *cache.Node) (updates []store.Object) {
	volumes, _ := p.match(node)
	for i, pv := range volumes {
		pvc := p.waiting[i].DeepCopy()
		if pv == nil {
			metav1.SetMetaDataAnnotation(&pvc.ObjectMeta, volume.AnnSelectedNode, node.Name)
			updates = append(updates, pvc)
		} else if promised, _, err := volume.GetBindVolumeToClaim(pv, pvc); err == nil {
			updates = append(updates, promised)
		}
	}
	return updates
}

// ClaimsBound reports whether each of pod's claims has its volume.
func ClaimsBound(s *store.Store, pod *cache.Pod) bool {
	return !slices.ContainsFunc(pod.Claims, func(name string) bool {
		pvc, ok := store.Get[*claim](s, pod.Namespace, name)
		return !ok || !isBound(pvc)
	})
}

func missingClaim(name string) Test {
	return refuse(fmt.Sprintf("persistentvolumeclaim %q not found", name), Because("claim-missing", name))
}

func isBound(pvc *claim) bool {
	return pvc.Spec.VolumeName != "" && metav1.HasAnnotation(pvc.ObjectMeta, volume.AnnBindCompleted)
}

// classOf gives nil for a claim with no class, or with one that does not exist.
func classOf(s *store.Store, pvc *claim) *storagev1.StorageClass {
	class, _ := store.ByKey[*storagev1.StorageClass](s, volume.GetPersistentVolumeClaimClass(pvc))
	return class
}

func waitsForConsumer(class *storagev1.StorageClass) bool {
	return class != nil && ptr.Deref(class.VolumeBindingMode, "") == storagev1.VolumeBindingWaitForFirstConsumer
}

func provisions(class *storagev1.StorageClass, node *cache.Node) bool {
	allows := func(term corev1.TopologySelectorTerm) bool {
		return len(term.MatchLabelExpressions) > 0 && !slices.ContainsFunc(term.MatchLabelExpressions, func(r corev1.TopologySelectorLabelRequirement) bool {
			value, ok := node.Labels[r.Key]
			return !ok || !slices.Contains(r.Values, value)
		})
	}
	return class.Provisioner != volume.NotSupportedProvisioner &&
		(len(class.AllowedTopologies) == 0 || slices.ContainsFunc(class.AllowedTopologies, allows))
}

func showTerms(selector *corev1.NodeSelector) string {
	var terms []string
	for _, term := range selector.NodeSelectorTerms {
		var parts []string
		for _, r := range slices.Concat(term.MatchExpressions, term.MatchFields) {
			parts = append(parts, expression(r))
		}
		terms = append(terms, strings.Join(parts, " && "))
	}
	return strings.Join(terms, " || ")
}
