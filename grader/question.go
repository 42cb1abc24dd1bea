package grader

import (
	"errors"

	"github.com/ckalab/ckalab/engine"
)

// Choice is one of the answers that a question offers.
type Choice struct {
	// ID is what the question's value is compared with. It is a valid answer.
	ID string `json:"id" form:"required,short"`
	// Text is nil where the ID says it all, as a node's name does.
	Text Text `json:"text"`
}

// In words the choice.
func (c Choice) In(lang string) string {
	if c.Text == nil {
		return c.ID
	}
	return c.Text.In(lang)
}

type question struct {
	Offered []Choice `json:"choices"`
}

func (q *question) label() Message     { return verbatim.with("?") }
func (q *question) judge(*scene) error { return errors.New("questions are not graded yet") }

// Choices gives what the question offers, if there is one and it does.
func (r Rubric) Choices() []Choice {
	if r.Question == nil {
		return nil
	}
	return r.Question.Offered
}

// RightAnswers computes every answer that the question accepts, from the step's start.
func (r Rubric) RightAnswers(stepStart *engine.Cluster) ([]string, error) {
	return nil, errors.New("questions are not graded yet")
}
