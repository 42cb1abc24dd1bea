package kinds

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/kinds/podspec"
)

// EndpointSlice is the kind of that name.
var EndpointSlice = define(Info{
	GroupVersion:      discoveryv1.SchemeGroupVersion,
	Resource:          "endpointslices",
	Namespaced:        true,
	CountsGenerations: true,
}, rules[*discoveryv1.EndpointSlice]{
	defaults: defaultEndpointSlice,
	columns:  []column{nameColumn, textColumn("AddressType"), textColumn("Ports"), textColumn("Endpoints"), ageColumn},
	cells:    endpointSliceCells,
})

func defaultEndpointSlice(slice *discoveryv1.EndpointSlice) {
	for i := range slice.Ports {
		podspec.Fill(&slice.Ports[i].Name, "")
		podspec.Fill(&slice.Ports[i].Protocol, corev1.ProtocolTCP)
	}
}

func endpointSliceCells(slice *discoveryv1.EndpointSlice, now time.Time) []any {
	var ports, addresses []string
	for _, port := range slice.Ports {
		ports = append(ports, printedOr(port.Port, ptr.Deref(port.Name, "*")))
	}
	for _, endpoint := range slice.Endpoints {
		addresses = append(addresses, endpoint.Addresses...)
	}
	return []any{
		slice.Name, string(slice.AddressType), cmp.Or(firstFew(ports, 3), unset), cmp.Or(firstFew(addresses, 3), unset), age(slice, now),
	}
}
