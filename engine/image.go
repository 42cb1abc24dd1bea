package engine

import "github.com/ckalab/ckalab/engine/internal/catalogue"

type (
	// Image says how the containers that match it behave. docs/nodes.md describes its fields.
	Image = catalogue.Image
	// Scheduler is the build of kube-scheduler that an Image is, and SchedulerPlugin one of its own plugins.
	Scheduler       = catalogue.Scheduler
	SchedulerPlugin = catalogue.SchedulerPlugin
	// Exit is how the containers of an Image end by themselves.
	Exit = catalogue.Exit
	// Webhook makes an Image an admission webhook server. docs/admission.md describes its fields.
	Webhook = catalogue.Webhook
	// WebhookRule is one thing that a Webhook does.
	WebhookRule = catalogue.WebhookRule
	// WebhookEdit is one change that a WebhookRule makes.
	WebhookEdit = catalogue.WebhookEdit
)
