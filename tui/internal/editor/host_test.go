//go:build unix

package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestChoose(t *testing.T) {
	dir := t.TempDir()
	for _, program := range []string{"vi", "code", "emacs"} {
		if err := os.WriteFile(filepath.Join(dir, program), nil, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	for _, c := range []struct {
		name, typed string
		env         map[string]string
		want        string
	}{
		{"vim falls back on vi", "vim", nil, "vi"},
		{"nano is never vi", "nano", nil, ""},
		{"the host's choice wins, with its arguments", "vim", map[string]string{"EDITOR": "emacs", "VISUAL": "code --wait"}, "code --wait"},
		{"an editor that is not installed is passed over", "kubectl", map[string]string{"EDITOR": "gone"}, "vi"},
		{"the built-in editor can be asked for", "vi", map[string]string{"CKALAB_EDITOR": "builtin", "EDITOR": "emacs"}, ""},
	} {
		command, err := Choose(c.typed, func(name string) string { return c.env[name] })
		if got := strings.Join(command, " "); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
	}
}
