package shell

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxHistory is how many commands are remembered.
const MaxHistory = 1000

// History lists what was given to Run, the oldest first.
func (s *Shell) History() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.history)
}

// SetHistory replaces the history, as with one that was saved.
func (s *Shell) SetHistory(commands []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.history = slices.Clone(commands[max(0, len(commands)-MaxHistory):])
}

// remember leaves out an empty line and a repeat of the last command.
func (s *Shell) remember(source string) {
	source, known := strings.TrimRight(source, "\r\n"), s.History()
	if strings.TrimSpace(source) != "" && (len(known) == 0 || known[len(known)-1] != source) {
		s.SetHistory(append(known, source))
	}
}

func history(_ context.Context, c *call) int {
	commands, first := c.shell.History(), 0
	if len(c.Args) > 1 {
		count, err := strconv.Atoi(c.Args[1])
		switch {
		case c.Args[1] == "-c":
			c.shell.SetHistory(nil)
			return 0
		case err != nil || count < 0:
			return c.refuse(2, c.Args[1])
		}
		first = max(0, len(commands)-count)
	}
	var text strings.Builder
	for i := first; i < len(commands); i++ {
		fmt.Fprintf(&text, "%5d  %s\n", i+1, commands[i])
	}
	return c.print(text.String())
}
