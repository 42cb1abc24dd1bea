// Package admission holds the API server's admission plugins. Each has a file, and a row in the table.
package admission

import (
	admissionv1 "k8s.io/api/admission/v1"

	"github.com/ckalab/ckalab/engine/internal/auth"
	"github.com/ckalab/ckalab/engine/internal/kinds"
	"github.com/ckalab/ckalab/engine/internal/store"
)

// Review is one write as the plugins see it.
type Review struct {
	Store                        *store.Store
	User                         auth.User
	Operation                    admissionv1.Operation
	Kind                         *kinds.Kind
	Subresource, Namespace, Name string
	// Object is nil for a deletion and Old for a creation. Mutating plugins change Object in place.
	Object, Old store.Object
	DryRun      bool
	Warnings    []string
	// Create makes another object with the API server's own authority.
	Create func(store.Object) error
}

type plugin struct {
	name             string
	mutate, validate func(*Review) error
}

// table is in the API server's order, which no flag changes.
var table = []plugin{}

// Mutate runs the plugins that may change the object.
func Mutate(r *Review) error {
	return run(r, func(p plugin) func(*Review) error { return p.mutate })
}

// Validate runs the plugins that may only refuse it.
func Validate(r *Review) error {
	return run(r, func(p plugin) func(*Review) error { return p.validate })
}

func run(r *Review, phase func(plugin) func(*Review) error) error {
	for _, p := range table {
		if act := phase(p); act != nil {
			if err := act(r); err != nil {
				return err
			}
		}
	}
	return nil
}
