// Package controllers is the controller manager. Each controller has a file, and a row in the table.
package controllers

import "github.com/ckalab/ckalab/engine/internal/loop"

// All lists the controllers in the order in which they take turns.
func All() []loop.Controller {
	return []loop.Controller{}
}
