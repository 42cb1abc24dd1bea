package action

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"

	"github.com/ckalab/ckalab/engine"
	"github.com/ckalab/ckalab/internal/subject"
)

// decode reads an object. With an error it gives the field at fault, if that is known.
func decode(data []byte) (obj engine.Object, field string, err error) {
	scheme := runtime.NewScheme()
	_, _ = corev1.AddToScheme(scheme), appsv1.AddToScheme(scheme)
	decoded, _, err := serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDeserializer().Decode(data, nil, nil)
	obj, _ = decoded.(engine.Object)
	return obj, "", err
}

func apply(c *engine.Cluster, obj engine.Object) error {
	found, err := subject.Of(obj).Find(c)
	if err == nil && len(found) > 0 {
		if _, err = c.Update(obj); err == nil {
			return nil
		}
		err = c.Delete(obj)
	}
	if err == nil {
		_, err = c.Create(obj)
	}
	return err
}
