package kinds

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/engine/internal/kinds/check"
)

var standardFinalizers = []string{string(corev1.FinalizerKubernetes), metav1.FinalizerOrphanDependents, metav1.FinalizerDeleteDependents}

func validateFinalizer(at check.At, name string) {
	at.LabelKey(name)
	if !strings.Contains(name, "/") && !slices.Contains(standardFinalizers, name) {
		at.Invalid(name, "name is neither a standard finalizer name nor is it fully qualified")
	}
}

// pathSegmentName is the loosest rule for names: anything that fits in a URL.
func pathSegmentName(name string, _ bool) []string { return content.IsPathSegmentName(name) }
