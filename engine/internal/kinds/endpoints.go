package kinds

import (
	"cmp"
	"net"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Endpoints is the kind of that name.
var Endpoints = define(Info{
	GroupVersion: corev1.SchemeGroupVersion,
	Resource:     "endpoints",
	ShortNames:   []string{"ep"},
	Namespaced:   true,
}, rules[*corev1.Endpoints]{
	defaults: defaultEndpoints,
	columns:  []column{nameColumn, textColumn("Endpoints"), ageColumn},
	cells:    endpointsCells,
})

func defaultEndpoints(e *corev1.Endpoints) {
	for _, subset := range e.Subsets {
		for i := range subset.Ports {
			subset.Ports[i].Protocol = cmp.Or(subset.Ports[i].Protocol, corev1.ProtocolTCP)
		}
	}
}

func endpointsCells(e *corev1.Endpoints, now time.Time) []any {
	if len(e.Subsets) == 0 {
		return []any{e.Name, none, age(e, now)}
	}
	var ready []string
	for _, subset := range e.Subsets {
		for _, port := range subset.Ports {
			for _, address := range subset.Addresses {
				ready = append(ready, net.JoinHostPort(address.IP, strconv.Itoa(int(port.Port))))
			}
		}
		if len(subset.Ports) == 0 {
			for _, address := range subset.Addresses {
				ready = append(ready, address.IP)
			}
		}
	}
	return []any{e.Name, firstFew(ready, 3), age(e, now)}
}
