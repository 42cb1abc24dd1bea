package registry

import (
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ckalab/ckalab/engine/internal/auth"
	"github.com/ckalab/ckalab/engine/internal/kinds"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// savedRequest is a Request in a journal. It is part of saved attempts: add, never rename.
type savedRequest struct {
	User        auth.User            `json:"user"`
	Verb        Verb                 `json:"verb"`
	APIVersion  string               `json:"apiVersion"`
	Kind        string               `json:"kind"`
	Subresource string               `json:"subresource,omitempty"`
	Namespace   string               `json:"namespace,omitempty"`
	Name        string               `json:"name,omitempty"`
	Object      json.RawMessage      `json:"object,omitempty"`
	PatchType   types.PatchType      `json:"patchType,omitempty"`
	Patch       string               `json:"patch,omitempty"`
	Delete      metav1.DeleteOptions `json:"delete,omitzero"`
}

// MarshalJSON writes the request for a journal.
func (r Request) MarshalJSON() ([]byte, error) {
	saved := savedRequest{
		User: r.User, Verb: r.Verb, APIVersion: r.Kind.GroupVersion.String(), Kind: r.Kind.Name,
		Subresource: r.Subresource, Namespace: r.Namespace, Name: r.Name,
		PatchType: r.PatchType, Patch: string(r.Patch), Delete: r.Delete,
	}
	if r.Object != nil {
		var err error
		if saved.Object, err = json.Marshal(r.Object); err != nil {
			return nil, err
		}
	}
	return json.Marshal(saved)
}

// UnmarshalJSON reads a request from a journal.
func (r *Request) UnmarshalJSON(data []byte) error {
	var saved savedRequest
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	kind := kinds.ByGVK(schema.FromAPIVersionAndKind(saved.APIVersion, saved.Kind))
	if kind == nil {
		return fmt.Errorf("kind %q of %q is not simulated by ckalab", saved.Kind, saved.APIVersion)
	}
	*r = Request{
		User: saved.User, Verb: saved.Verb, Kind: kind,
		Subresource: saved.Subresource, Namespace: saved.Namespace, Name: saved.Name,
		PatchType: saved.PatchType, Patch: []byte(saved.Patch), Delete: saved.Delete,
	}
	if r.Verb != Create && r.Verb != Update {
		return nil
	}
	r.Object = NewBody(kind, saved.Subresource)
	if err := json.Unmarshal(saved.Object, r.Object); err != nil {
		return fmt.Errorf("reading the %s: %w", kind.Name, err)
	}
	return nil
}

// NewBody is an empty object of the type that a write to this subresource carries.
func NewBody(kind *kinds.Kind, subresource string) store.Object {
	switch subresource {
	case "binding":
		return &corev1.Binding{}
	case "eviction":
		return &policyv1.Eviction{}
	}
	return kind.New()
}
