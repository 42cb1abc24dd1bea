package registry

import (
	"errors"
	"reflect"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/ckalab/ckalab/engine/internal/admission"
	"github.com/ckalab/ckalab/engine/internal/kinds"
	"github.com/ckalab/ckalab/engine/internal/store"
)

var errModified = errors.New("the object has been modified; please apply your changes to the latest version and try again")

func (c *call) update(obj store.Object) (store.Object, error) {
	c.place(obj)
	old, err := c.current()
	if err != nil {
		return nil, err
	}
	if version := obj.GetResourceVersion(); version != "" && version != old.GetResourceVersion() {
		return nil, apierrors.NewConflict(c.Kind.GroupResource(), c.Name, errModified)
	}
	c.Kind.Default(obj)
	if err := c.admit(admission.Mutate, admissionv1.Update, obj, old); err != nil {
		return nil, err
	}
	keepIdentity(obj, old)
	errs, err := c.revise(obj, old)
	if err != nil {
		return nil, err
	}
	if len(errs) > 0 {
		return nil, apierrors.NewInvalid(c.Kind.GVK().GroupKind(), c.Name, errs)
	}
	if err := c.admit(admission.Validate, admissionv1.Update, obj, old); err != nil {
		return nil, err
	}
	if equality.Semantic.DeepEqual(obj, old) {
		return old, nil
	}
	c.putOrRemove(obj)
	return obj, nil
}

// revise undoes what this subresource may not change, and validates the rest.
func (c *call) revise(obj, old store.Object) (field.ErrorList, error) {
	switch c.Subresource {
	case "status":
		part(obj, "Spec").Set(part(old, "Spec"))
		return c.Kind.ValidateStatus(obj, old), nil
	case "finalize":
		part(obj, "Status").Set(part(old, "Status"))
		return nil, nil
	}
	if hasStatus(c.Kind) {
		part(obj, "Status").Set(part(old, "Status"))
	}
	if err := c.Kind.Prepare(c.Store, obj, old); err != nil {
		return nil, err
	}
	if c.Kind.CountsGenerations && startsGeneration(c.Kind, obj, old) {
		obj.SetGeneration(old.GetGeneration() + 1)
	}
	errs := c.Kind.Validate(obj, old)
	if len(errs) == 0 {
		c.warnings = append(c.warnings, c.Kind.Warnings(obj, old)...)
	}
	return errs, nil
}

// keepIdentity restores the metadata that no client can change.
func keepIdentity(obj, old store.Object) {
	if obj.GetUID() == "" {
		obj.SetUID(old.GetUID())
	}
	obj.SetResourceVersion(old.GetResourceVersion())
	obj.SetCreationTimestamp(old.GetCreationTimestamp())
	obj.SetGeneration(old.GetGeneration())
	if old.GetDeletionTimestamp() != nil {
		obj.SetDeletionTimestamp(old.GetDeletionTimestamp())
		obj.SetDeletionGracePeriodSeconds(old.GetDeletionGracePeriodSeconds())
	}
}

func startsGeneration(kind *kinds.Kind, obj, old store.Object) bool {
	// A Deployment's annotations are copied to its ReplicaSets, so they count as spec.
	if kind == kinds.Deployment && !equality.Semantic.DeepEqual(obj.GetAnnotations(), old.GetAnnotations()) {
		return true
	}
	for f, value := range reflect.ValueOf(obj).Elem().Fields() {
		if !f.Anonymous && f.Name != "Status" && !equality.Semantic.DeepEqual(value.Interface(), part(old, f.Name).Interface()) {
			return true
		}
	}
	return false
}
