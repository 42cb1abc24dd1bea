package kinds

import (
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
)

// ValidatingAdmissionPolicyBinding is the kind of that name.
var ValidatingAdmissionPolicyBinding = define(Info{
	GroupVersion:      admissionregistrationv1.SchemeGroupVersion,
	Resource:          "validatingadmissionpolicybindings",
	Categories:        []string{"api-extensions"},
	CountsGenerations: true,
}, rules[*admissionregistrationv1.ValidatingAdmissionPolicyBinding]{})
