package registry

import (
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/engine/internal/store"
)

const (
	// MaxObjects is how many objects of one kind a cluster holds. It keeps a slip such as
	// `--replicas=1000000` from using up the machine's memory.
	MaxObjects = 50_000
	// maxObjectSize is etcd's limit on a request.
	maxObjectSize = 1536 << 10
)

const raisedLimit store.Table[int] = "registry/limit"

// RaiseLimit lets one cluster hold more than MaxObjects.
func RaiseLimit(s *store.Store, limit int) { raisedLimit.Put(s, "", limit) }

func (c *call) checkRoom() error {
	limit, _ := raisedLimit.Get(c.Store, "")
	if limit = max(limit, MaxObjects); c.Store.Len(c.Kind.Type) < limit {
		return nil
	}
	return apierrors.NewForbidden(c.Kind.GroupResource(), c.Name, fmt.Errorf("ckalab's limit is %d %s in a cluster", limit, c.Kind.Resource))
}

// checkSize measures what users send. What the controllers make of it is no larger.
func (c *call) checkSize(obj store.Object) error {
	if !c.User.BuiltIn && !c.DryRun && obj.(interface{ Size() int }).Size() > maxObjectSize {
		return serverError("etcdserver: request is too large")
	}
	return nil
}

// serverError is a refusal that the real server has given no reason or code of its own.
func serverError(message string) error {
	return &apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: http.StatusInternalServerError, Message: message}}
}
