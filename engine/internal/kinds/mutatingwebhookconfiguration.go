package kinds

import (
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
)

// MutatingWebhookConfiguration is the kind of that name.
var MutatingWebhookConfiguration = define(Info{
	GroupVersion:      admissionregistrationv1.SchemeGroupVersion,
	Resource:          "mutatingwebhookconfigurations",
	Categories:        []string{"api-extensions"},
	CountsGenerations: true,
}, rules[*admissionregistrationv1.MutatingWebhookConfiguration]{})
