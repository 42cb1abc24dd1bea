package grader

import (
	"errors"
	"fmt"
	"strconv"
)

// bounds is a wanted number.
type bounds struct {
	Count   *int `json:"count" doc:"Exactly this many."`
	AtLeast *int `json:"atLeast"`
	AtMost  *int `json:"atMost"`
}

func (b *bounds) Validate() error {
	switch {
	case b.Count != nil && (b.AtLeast != nil || b.AtMost != nil):
		return errors.New("give count, or atLeast and atMost, but not both")
	case b.least() < 1 || !b.holds(b.least()):
		return errors.New("the number must be 1 or more, with atLeast no more than atMost: for none, use absent")
	}
	return nil
}

func (b *bounds) given() bool { return b.Count != nil || b.AtLeast != nil || b.AtMost != nil }

func (b *bounds) least() int {
	switch {
	case b.Count != nil:
		return *b.Count
	case b.AtLeast != nil:
		return *b.AtLeast
	}
	return 1
}

func (b *bounds) holds(n int) bool {
	return n >= b.least() && (b.Count == nil || n == *b.Count) && (b.AtMost == nil || n <= *b.AtMost)
}

// wanted needs no translation: "3", "2+" or "2-5".
func (b *bounds) wanted() string {
	switch {
	case b.Count != nil:
		return strconv.Itoa(*b.Count)
	case b.AtMost != nil:
		return fmt.Sprintf("%d-%d", b.least(), *b.AtMost)
	}
	return fmt.Sprintf("%d+", b.least())
}
