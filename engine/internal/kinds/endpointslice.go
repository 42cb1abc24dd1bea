package kinds

import (
	discoveryv1 "k8s.io/api/discovery/v1"
)

// EndpointSlice is the kind of that name.
var EndpointSlice = define(Info{
	GroupVersion:      discoveryv1.SchemeGroupVersion,
	Resource:          "endpointslices",
	Namespaced:        true,
	CountsGenerations: true,
}, rules[*discoveryv1.EndpointSlice]{})
