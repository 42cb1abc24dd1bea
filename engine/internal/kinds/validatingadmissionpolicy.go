package kinds

import (
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
)

// ValidatingAdmissionPolicy is the kind of that name.
var ValidatingAdmissionPolicy = define(Info{
	GroupVersion:      admissionregistrationv1.SchemeGroupVersion,
	Resource:          "validatingadmissionpolicies",
	Categories:        []string{"api-extensions"},
	Subresources:      []string{"status"},
	CountsGenerations: true,
}, rules[*admissionregistrationv1.ValidatingAdmissionPolicy]{})
