package grader

import (
	"cmp"
	"fmt"

	"github.com/ckalab/ckalab/internal/form"
)

// check is one item of a step's checks. Adding a kind takes its file and a row here.
type check struct {
	Place  form.Place
	Name   string   `json:"name" doc:"What wrong answers and translations call the check. By default its kind."`
	Label  Text     `json:"label" doc:"The line that the learner sees in the checklist."`
	Points *float64 `json:"points" doc:"Its share of the step: by default 1, and 0 for a guard. Failing a check of 0 forfeits the step's points."`

	Exists *exists `json:"exists" form:"oneof" doc:"The object exists."`
	Absent *absent `json:"absent" form:"oneof" doc:"No such object exists."`

	question *question
}

// kind is what a check asks.
type kind interface {
	// judge returns nil for a pass, a *failure, or whatever kept it from telling.
	judge(s *scene) error
}

// describer is a kind that can word its own label. Any other needs the author's.
type describer interface {
	label() Message
}

// guard is a kind that holds before the learner acts, and so earns nothing.
type guard interface {
	guards()
}

func (c *check) kind() (string, kind) {
	if c.question != nil {
		return "question", c.question
	}
	name, chosen := form.Chosen(c)
	return name, chosen.(kind)
}

func (c *check) name() string {
	name, _ := c.kind()
	return cmp.Or(c.Name, name)
}

func (c *check) weight() float64 {
	_, k := c.kind()
	if _, isGuard := k.(guard); c.Points == nil && isGuard {
		return 0
	} else if c.Points == nil {
		return 1
	}
	return *c.Points
}

func (c *check) label() Message {
	_, k := c.kind()
	if d, ok := k.(describer); ok && c.Label == nil {
		return d.label()
	}
	return Message{Text: c.Label}
}

func (c *check) Validate() error {
	if w := c.weight(); !(w >= 0 && w <= maxPoints) {
		return errPoints
	}
	if label := c.label(); label.ID == "" && label.Text == nil {
		name, _ := c.kind()
		return fmt.Errorf("this %s check needs a label that tells the learner what it asks", name)
	}
	return nil
}

func (c *check) grade(s *scene) Result {
	result := Result{Check: c.name(), Guard: c.weight() == 0, Label: c.label()}
	_, k := c.kind()
	result.conclude(k.judge(s))
	return result
}
