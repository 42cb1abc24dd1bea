package shell

import "strings"

// typedCommand is the last command of a line that is still being typed, which no parser would accept.
type typedCommand struct {
	before    []string // its finished words, without quotes or redirections
	word      string   // the word at the end, likewise
	start     int      // where that word starts
	redirects bool     // whether that word follows < or >
}

func splitTyped(line string) (t typedCommand) {
	var quote rune
	escaping := false
	for i, r := range line {
		switch {
		case escaping:
			t.word, escaping = t.word+string(r), false
		case r == '\\' && quote != '\'':
			escaping = true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote = r
		case quote != 0 || !strings.ContainsRune(" \t\n|&;()`<>", r):
			t.word += string(r)
		case r == ' ' || r == '\t' || r == '<' || r == '>':
			t.endWord(i)
			t.redirects = t.redirects || r == '<' || r == '>'
		default:
			t = typedCommand{start: i + 1}
		}
	}
	return t
}

func (t *typedCommand) endWord(at int) {
	if at > t.start {
		if !t.redirects {
			t.before = append(t.before, t.word)
		}
		t.redirects = false
	}
	t.word, t.start = "", at+1
}
