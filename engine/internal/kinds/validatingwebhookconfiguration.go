package kinds

import (
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
)

// ValidatingWebhookConfiguration is the kind of that name.
var ValidatingWebhookConfiguration = define(Info{
	GroupVersion:      admissionregistrationv1.SchemeGroupVersion,
	Resource:          "validatingwebhookconfigurations",
	Categories:        []string{"api-extensions"},
	CountsGenerations: true,
}, rules[*admissionregistrationv1.ValidatingWebhookConfiguration]{})
