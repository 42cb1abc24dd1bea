// Package registry is the one write path: authorise, default, mutate, validate, admit, store.
// The API server, the schedulers, the controllers and the kubelets all go through it.
package registry

import (
	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/engine/internal/admission"
	"github.com/ckalab/ckalab/engine/internal/auth"
	"github.com/ckalab/ckalab/engine/internal/kinds"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// Verb is what a request does, in RBAC's words.
type Verb string

// The verbs that write.
const (
	Create Verb = "create"
	Update Verb = "update"
	Patch  Verb = "patch"
	Delete Verb = "delete"
)

// Request is one write.
type Request struct {
	User                         auth.User
	Verb                         Verb
	Kind                         *kinds.Kind
	Subresource, Namespace, Name string
	// Object is the body of a create or an update. The registry takes it over.
	Object    store.Object
	PatchType types.PatchType
	Patch     []byte
	Delete    metav1.DeleteOptions
	DryRun    bool
}

// Response is the outcome of a Request.
type Response struct {
	// Object is the result as stored, and must not be changed. It is nil for a binding or an eviction.
	Object store.Object
	// Warnings are given even when the request fails.
	Warnings []string
}

// Registry writes to one store.
type Registry struct {
	Store *store.Store
}

// call is a request on its way.
type call struct {
	*Registry
	Request
	warnings []string
	changes  []admission.Change
}

// Do carries out a request. Its errors are the API's own.
func (r *Registry) Do(req Request) (Response, error) {
	c := &call{Registry: r, Request: req}
	obj, err := c.dispatch()
	return Response{Object: obj, Warnings: c.warnings}, err
}

func (c *call) dispatch() (store.Object, error) {
	switch {
	case c.Verb == Create && (c.Kind == kinds.Binding || c.Subresource == "binding"):
		return nil, c.bind()
	case c.Verb == Create && c.Subresource == "":
		return c.create(c.Object)
	case c.Verb == Update:
		return c.update(c.Object)
	case c.Verb == Delete:
		return c.delete()
	}
	return nil, apierrors.NewMethodNotSupported(c.Kind.GroupResource(), string(c.Verb))
}

// current is the stored object that the request names.
func (c *call) current() (store.Object, error) {
	if obj := c.Store.Find(c.Kind.Type, store.Key(c.Namespace, c.Name)); obj != nil {
		return obj, nil
	}
	return nil, apierrors.NewNotFound(c.Kind.GroupResource(), c.Name)
}

// admit runs one phase of admission.
func (c *call) admit(phase func(*admission.Review) error, op admissionv1.Operation, obj, old store.Object) error {
	review := &admission.Review{
		Store: c.Store, User: c.User, Operation: op, Kind: c.Kind,
		Subresource: c.Subresource, Namespace: c.Namespace, Name: c.Name,
		Object: obj, Old: old, DryRun: c.DryRun,
		API: c.As(auth.User{Name: "system:apiserver", BuiltIn: true}),
	}
	err := phase(review)
	c.warnings = append(c.warnings, review.Warnings...)
	c.changes = append(c.changes, review.Changes...)
	return err
}

func (c *call) put(obj store.Object) {
	if !c.DryRun {
		c.Store.Put(obj)
	}
}
