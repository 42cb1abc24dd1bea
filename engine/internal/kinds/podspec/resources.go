package podspec

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/api/validate/content"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/ckalab/ckalab/engine/internal/kinds/check"
)

func isHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

// isNative reports whether Kubernetes itself defines a resource.
func isNative(name corev1.ResourceName) bool {
	return !strings.Contains(string(name), "/") || strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
}

// isExtended reports whether a resource is a device or the like, which comes in whole numbers.
func isExtended(name corev1.ResourceName) bool {
	const quota = corev1.DefaultResourceRequestsPrefix
	return !isNative(name) && !strings.HasPrefix(string(name), quota) && len(content.IsLabelKey(quota+string(name))) == 0
}

// countedResources are numbers of objects.
var countedResources = []corev1.ResourceName{
	corev1.ResourcePods, corev1.ResourceQuotas, corev1.ResourceServices, corev1.ResourceReplicationControllers, corev1.ResourceSecrets,
	corev1.ResourceConfigMaps, corev1.ResourcePersistentVolumeClaims, corev1.ResourceServicesNodePorts, corev1.ResourceServicesLoadBalancers,
}

// measuredResources are the other standard names that a container cannot ask for.
var measuredResources = []corev1.ResourceName{
	corev1.ResourceStorage, corev1.ResourceRequestsCPU, corev1.ResourceRequestsMemory, corev1.ResourceRequestsEphemeralStorage,
	corev1.ResourceRequestsStorage, corev1.ResourceLimitsCPU, corev1.ResourceLimitsMemory, corev1.ResourceLimitsEphemeralStorage,
}

func isContainerResource(name corev1.ResourceName) bool {
	return name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage || isHugePages(name)
}

func validateResourceName(at check.At, name corev1.ResourceName) bool {
	if !at.LabelKey(string(name)) {
		return false
	}
	ok := strings.Contains(string(name), "/") || isContainerResource(name) || slices.Contains(countedResources, name) ||
		slices.Contains(measuredResources, name) || strings.HasPrefix(string(name), corev1.ResourceRequestsHugePagesPrefix)
	if !ok {
		at.Invalid(name, "must be a standard resource type or fully qualified")
	}
	return ok
}

func validateContainerResourceName(at check.At, name corev1.ResourceName) {
	if name == corev1.ResourceCPU || name == corev1.ResourceMemory {
		return
	}
	validateResourceName(at, name)
	switch qualified := strings.Contains(string(name), "/"); {
	case !qualified && !isContainerResource(name):
		at.Invalid(name, "must be a standard resource for containers")
	case !isNative(name) && !isExtended(name):
		at.Invalid(name, "doesn't follow extended resource name standard")
	}
}

// ValidateQuantity checks an amount of a resource.
func ValidateQuantity(at check.At, name corev1.ResourceName, quantity resource.Quantity) {
	if quantity.Sign() < 0 {
		at.Invalid(quantity.String(), apivalidation.IsNegativeErrorMsg)
	}
	if (slices.Contains(countedResources, name) || isExtended(name)) && quantity.MilliValue()%1000 != 0 {
		at.Invalid(quantity, "must be an integer")
	}
}

func (v *validator) validateResources(at check.At, r *corev1.ResourceRequirements, validateName func(check.At, corev1.ResourceName)) {
	var hugePages, cpuOrMemory bool
	validate := func(at check.At, name corev1.ResourceName, quantity resource.Quantity) {
		validateName(at, name)
		ValidateQuantity(at, name, quantity)
		cpuOrMemory = cpuOrMemory || name == corev1.ResourceCPU || name == corev1.ResourceMemory
		if isHugePages(name) {
			hugePages = true
			page, err := resource.ParseQuantity(strings.TrimPrefix(string(name), corev1.ResourceHugePagesPrefix))
			if err != nil || page.Value() <= 0 || page.MilliValue()%1000 != 0 || quantity.Value()%page.Value() != 0 {
				at.Invalidf(quantity.String(), "%s is not positive integer multiple of %s", &quantity, name)
			}
		}
	}
	for name, limit := range check.Sorted(r.Limits) {
		validate(at.Child("limits").Key(string(name)), name, limit)
	}
	for name, request := range check.Sorted(r.Requests) {
		validate(at.Child("requests").Key(string(name)), name, request)
		limit, limited := r.Limits[name]
		switch exact := !isNative(name) || isHugePages(name); {
		case exact && !limited:
			at.Child("limits").Required("Limit must be set for non overcommitable resources")
		case exact && request.Cmp(limit) != 0:
			at.Child("requests").Invalidf(request.String(), "must be equal to %s limit of %s", name, limit.String())
		case limited && request.Cmp(limit) > 0:
			at.Child("requests").Invalidf(request.String(), "must be less than or equal to %s limit of %s", name, limit.String())
		}
	}
	if hugePages && !cpuOrMemory {
		at.Forbidden("HugePages require cpu or memory")
	}
	if len(r.Claims) > 0 {
		v.validateClaimUses(at.Child("claims"), r.Claims)
	}
}

// validatePodResources checks the resources of the whole pod against those of its containers.
func (v *validator) validatePodResources(spec check.At) {
	whole, at := v.spec.Resources, spec.Child("resources")
	if runsOn(v.spec, corev1.Windows) {
		at.Forbidden("may not be set for a windows pod")
		return
	}
	if whole.Claims != nil {
		at.Child("claims").Forbidden("claims may not be set for Resources at pod-level")
	}
	v.validateResources(at, whole, func(at check.At, name corev1.ResourceName) {
		if validateResourceName(at, name) && !resourcehelper.IsSupportedPodLevelResource(name) {
			at.Unsupported(name, "cpu", "hugepages-", "memory")
		}
	})
	pod := &corev1.Pod{Spec: *v.spec}
	for name, sum := range check.Sorted(resourcehelper.AggregateContainerRequests(pod, resourcehelper.PodResourcesOptions{})) {
		if request, ok := whole.Requests[name]; ok && request.Cmp(sum) < 0 {
			at.Child("requests").Key(string(name)).Invalidf(request.String(), "must be greater than or equal to aggregate container requests of %s", &sum)
		}
	}
	for name, sum := range check.Sorted(resourcehelper.AggregateContainerLimits(pod, resourcehelper.PodResourcesOptions{})) {
		if limit, ok := whole.Limits[name]; ok && isHugePages(name) && limit.Cmp(sum) < 0 {
			at.Child("limits").Key(string(name)).Invalidf(limit.String(), "must be greater than or equal to aggregate container limits of %s", &sum)
		}
	}
	for i, c := range v.spec.Containers {
		for name, own := range check.Sorted(c.Resources.Limits) {
			if limit, ok := whole.Limits[name]; ok && own.Cmp(limit) > 0 {
				at.Child("containers").Index(i).Key(string(name)).Child("limits").
					Invalidf(own.String(), "must be less than or equal to pod limits of %s", &limit)
			}
		}
	}
}
