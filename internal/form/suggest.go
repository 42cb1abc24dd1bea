package form

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"
)

// Suggest tells what to write in place of an unknown word: the nearest known one, or else all of them.
func Suggest(word string, known []string) string {
	nearest, best := "", min(2, len(word)/2)+1
	for _, candidate := range known {
		if d := levenshtein.Distance(strings.ToLower(word), strings.ToLower(candidate), levenshtein.NewParams().MaxCost(best)); d < best {
			nearest, best = candidate, d
		}
	}
	switch {
	case nearest != "":
		return fmt.Sprintf("did you mean %q?", nearest)
	case len(known) == 0:
		return "there are none"
	}
	return "use one of " + strings.Join(known, ", ")
}
