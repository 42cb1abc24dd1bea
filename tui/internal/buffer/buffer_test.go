package buffer

import (
	"slices"
	"strings"
	"testing"
)

func TestKeysEditAsReadlineDoes(t *testing.T) {
	for _, c := range []struct{ name, before, keys, after string }{
		{"backspace takes a whole character", "a한e\u0301|", "backspace backspace", "a|"},
		{"backspace at the start does nothing", "|a", "backspace left", "|a"},
		{"backspace joins lines", "a\n|b", "backspace", "a|b"},
		{"ctrl-w goes back to a space", "get pod/web-1 |", "ctrl+w", "get |"},
		{"alt-backspace stops at punctuation", "get pod/web|", "alt+backspace", "get pod/|"},
		{"cuts in a row are pasted as one", "a b c|", "ctrl+w ctrl+w ctrl+a ctrl+y", "b c|a "},
		{"ctrl-u and ctrl-k keep to the line", "a\nb|c\nd", "ctrl+u ctrl+k", "a\n|\nd"},
		{"words are skipped both ways", "|one --two three", "alt+f alt+f alt+b alt+d", "one --| three"},
		{"ctrl-t at the end swaps the last two", "gte|", "ctrl+t", "get|"},
		{"undo brings back a cut", "a b|", "ctrl+w ctrl+_", "a b|"},
	} {
		var b Buffer
		b.Set(strings.Replace(c.before, "|", "", 1))
		b.MoveTo(strings.Index(c.before, "|"))
		for _, key := range strings.Fields(c.keys) {
			for _, binding := range b.Keys().Bindings {
				if slices.Contains(binding.Keys(), key) {
					binding.Do()
				}
			}
		}
		if got := b.Text()[:b.Cursor()] + "|" + b.Text()[b.Cursor():]; got != c.after {
			t.Errorf("%s: got %q, want %q", c.name, got, c.after)
		}
	}
}
