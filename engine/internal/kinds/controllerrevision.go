package kinds

import (
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// ControllerRevision is the kind of that name.
var ControllerRevision = define(Info{
	GroupVersion: appsv1.SchemeGroupVersion,
	Resource:     "controllerrevisions",
	Namespaced:   true,
}, rules[*appsv1.ControllerRevision]{
	columns: []column{nameColumn, textColumn("Controller"), numberColumn("Revision"), ageColumn},
	cells:   revisionCells,
})

func revisionCells(revision *appsv1.ControllerRevision, now time.Time) []any {
	controller := none
	if owner := metav1.GetControllerOf(revision); owner != nil {
		kind := schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind()
		controller = strings.ToLower(kind.String()) + "/" + owner.Name
	}
	return []any{revision.Name, controller, revision.Revision, age(revision, now)}
}
