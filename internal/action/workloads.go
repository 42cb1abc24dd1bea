package action

import (
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/engine"
	"github.com/ckalab/ckalab/internal/subject"
)

type scale struct {
	Of subject.Ref `json:"of" form:"required" doc:"A Deployment, ReplicaSet or StatefulSet."`
	To int32       `json:"to" form:"required" doc:"The number of replicas."`
}

func (s *scale) run(c *engine.Cluster) error {
	return (&target{s.Of}).edit(c, func(obj engine.Object) error {
		replicas := subject.Replicas(obj)
		if replicas == nil {
			return unsuitable(obj, "a workload that can be scaled")
		}
		*replicas = s.To
		return nil
	})
}

func (s *scale) touches() []subject.Scope { return (&target{s.Of}).scope("spec.replicas") }

type restart struct{ target }

func (r *restart) run(c *engine.Cluster) error {
	// Two restarts within one second would write the same annotation.
	if err := c.Advance(time.Second); err != nil {
		return err
	}
	return r.edit(c, func(obj engine.Object) error {
		template := subject.Template(obj)
		if template == nil {
			return unsuitable(obj, "a workload")
		}
		metav1.SetMetaDataAnnotation(&template.ObjectMeta, "kubectl.kubernetes.io/restartedAt", c.Now().Format(time.RFC3339))
		return nil
	})
}

type deletePods struct{ target }

func (d *deletePods) run(c *engine.Cluster) error {
	objects, err := d.Of.Require(c)
	if err != nil {
		return err
	}
	return deleteEach(c, subject.Pods(c, objects...))
}

// load is the busybox loop that learners use, as a Deployment named after the Service.
type load struct {
	Service   string `json:"service" form:"required,short"`
	Namespace string `json:"namespace"`
	Clients   *int32 `json:"clients" doc:"How many pods call it. By default 1, and 0 stops the load."`
}

func (l *load) Validate() error {
	if l.Clients != nil && *l.Clients < 0 {
		return errors.New("clients cannot be negative")
	}
	return nil
}

func (l *load) deployment() *deployment {
	loop := "while sleep 0.01; do wget -q -O- http://" + l.Service + "; done"
	return &deployment{
		pod:      pod{Name: l.Service + "-load", Namespace: l.Namespace, Image: "busybox", Command: []string{"/bin/sh", "-c", loop}},
		Replicas: l.Clients,
	}
}

func (l *load) run(c *engine.Cluster) error { return l.deployment().run(c) }

func (l *load) touches() []subject.Scope { return l.deployment().touches() }
