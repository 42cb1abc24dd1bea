package ui

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/ckalab/ckalab/internal/i18n"
	"github.com/ckalab/ckalab/tui/internal/text"
)

// Binding is some keys, what they do, and how the help words it.
type Binding struct {
	key.Binding
	Help i18n.Text
	// Brief puts the binding in the bottom line, under this word.
	Brief i18n.Text
	// Do is nil for a binding that is only described.
	Do func()
	// command stands in the help in place of keys.
	command string
}

// Command describes something that is typed, for the help.
func Command(words string, help i18n.Text) Binding {
	return Binding{Binding: key.NewBinding(key.WithKeys(words)), Help: help, command: words}
}

// Bind makes a binding of keys as Bubble Tea names them, with spaces between them.
func Bind(keys string, help i18n.Text, do func()) Binding {
	names := strings.Fields(keys)
	if i := slices.Index(names, "space"); i >= 0 {
		names[i] = " "
	}
	return Binding{Binding: key.NewBinding(key.WithKeys(names...)), Help: help, Do: do}
}

// Shown is the binding with a place in the bottom line.
func (b Binding) Shown(brief i18n.Text) Binding {
	b.Brief = brief
	return b
}

// If is the binding, working and shown only if enabled.
func (b Binding) If(enabled bool) Binding {
	b.SetEnabled(b.Enabled() && enabled)
	return b
}

// Group is the bindings of one pane.
type Group struct {
	Title    i18n.Text
	Bindings []Binding
	// Idle marks a pane that has not the focus: its keys are in the help and do nothing.
	Idle bool
}

// Around is the group with each of its bindings done by wrap.
func (g Group) Around(wrap func(do func())) Group {
	g.Bindings = slices.Clone(g.Bindings)
	for i, b := range g.Bindings {
		g.Bindings[i].Do = func() { wrap(b.Do) }
	}
	return g
}

// KeyMap is all that a screen listens for. The first binding of a key wins.
type KeyMap struct {
	Groups []Group
	// Typing is set while characters go into text, so that only the other keys of a binding work.
	Typing bool
}

// Press does what the key is bound to, and reports whether it is bound.
func (m KeyMap) Press(msg tea.KeyMsg) bool {
	if msg.Paste || m.Typing && IsTyped(msg) {
		return false
	}
	for _, b := range m.active() {
		if b.Do != nil && key.Matches(msg, b.Binding) {
			b.Do()
			return true
		}
	}
	return false
}

// IsTyped reports whether a key stands for its characters.
func IsTyped(msg tea.KeyMsg) bool {
	return !msg.Alt && (msg.Type == tea.KeyRunes || msg.Type == tea.KeySpace)
}

func (m KeyMap) active() (bindings []Binding) {
	for _, group := range m.Groups {
		for _, b := range group.Bindings {
			if !group.Idle && b.Enabled() {
				bindings = append(bindings, b)
			}
		}
	}
	return bindings
}

// footer names as many keys as fit, and always the last, which is the help.
func (m KeyMap) footer(lang string, width int) text.Line {
	var hints []text.Line
	taken := map[string]bool{}
	for _, b := range m.active() {
		usable := slices.IndexFunc(b.Keys(), func(k string) bool {
			return !taken[k] && (!m.Typing || utf8.RuneCountInString(k) > 1)
		})
		if b.Brief.EN != "" && usable >= 0 {
			hints = append(hints, text.Line{text.Space(1), text.Heading.Of(keyName(b.Keys()[usable])), text.Faint.Of(" " + b.Brief.In(lang) + " ")})
		}
		for _, k := range b.Keys() {
			taken[k] = true
		}
	}
	if len(hints) == 0 {
		return nil
	}
	var line text.Line
	last := hints[len(hints)-1]
	for _, hint := range hints[:len(hints)-1] {
		if line.Width()+hint.Width()+last.Width() <= width {
			line = line.Add(hint...)
		}
	}
	return line.Fit(width - last.Width()).Add(last...)
}

var keyNames = strings.NewReplacer(
	"ctrl+", "Ctrl-", "alt+", "Alt-", "shift+", "Shift-", "pgup", "PgUp", "pgdown", "PgDn", "up", "↑", "down", "↓", "left", "←", "right", "→",
	"enter", "Enter", "esc", "Esc", "tab", "Tab", "home", "Home", "end", "End", "backspace", "Backspace", "delete", "Del", " ", "Space",
)

// keyName is a key as its cap spells it.
func keyName(k string) string {
	switch name := keyNames.Replace(k); {
	case len(k) > 1 && k[0] == 'f':
		return strings.ToUpper(k)
	case len(k) > 2 && k[len(k)-2] == '+':
		return name[:len(name)-1] + strings.ToUpper(k[len(k)-1:])
	default:
		return name
	}
}

// Help lists every binding by pane, in as many columns as fit.
func (m KeyMap) Help(lang string, width int) []text.Line {
	const columnWidth, keysWidth = 72, 22
	columns := make([][]text.Line, max(width/columnWidth, 1))
	width /= len(columns)
	for _, group := range m.Groups {
		lines := []text.Line{text.Heading.Line(group.Title.In(lang)).Fit(width)}
		for _, b := range group.Bindings {
			if !b.Enabled() || b.Help.EN == "" {
				continue
			}
			var names []string
			for _, k := range b.Keys() {
				names = append(names, keyName(k))
			}
			keys := text.Code.Bolder().Lines(cmp.Or(b.command, strings.Join(names, " ")), keysWidth-2)
			keys[0] = keys[0].Fit(keysWidth)
			lines = append(lines, text.Beside(keys, text.Plain.Lines(b.Help.In(lang), width-keysWidth-2))...)
		}
		if len(lines) > 1 {
			shortest := slices.MinFunc(columns, func(a, b []text.Line) int { return len(a) - len(b) })
			i := slices.IndexFunc(columns, func(c []text.Line) bool { return len(c) == len(shortest) })
			columns[i] = append(append(columns[i], lines...), nil)
		}
	}
	return text.Beside(columns...)
}
