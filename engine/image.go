package engine

import "github.com/ckalab/ckalab/engine/internal/catalogue"

type (
	// Image says how the containers that match it behave. docs/nodes.md describes its fields.
	Image = catalogue.Image
	// Exit is how the containers of an Image end by themselves.
	Exit = catalogue.Exit
)
