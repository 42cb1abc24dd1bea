package kinds

import (
	nodev1 "k8s.io/api/node/v1"
)

// RuntimeClass is the kind of that name.
var RuntimeClass = define(Info{
	GroupVersion: nodev1.SchemeGroupVersion,
	Resource:     "runtimeclasses",
}, rules[*nodev1.RuntimeClass]{})
