// Package editor edits a lab's file: in the learner's own editor, or in a small one of ours.
package editor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"mvdan.cc/sh/v3/shell"
)

// Choose gives the command that edits a file on this computer, or nil for the built-in editor. Only
// the host's environment names a program: typed, the word that the learner used, picks among vim, vi and nano.
func Choose(typed string, getenv func(string) string) ([]string, error) {
	chosen := cmp.Or(getenv("CKALAB_EDITOR"), getenv("VISUAL"), getenv("EDITOR"))
	if chosen == "builtin" {
		return nil, nil
	}
	if chosen != "" {
		if _, err := exec.LookPath(chosen); err == nil { // a path with spaces or backslashes in it
			return forYAML(chosen), nil
		}
		words, err := shell.Fields(chosen, getenv)
		if err != nil || len(words) == 0 {
			return nil, fmt.Errorf("your editor setting, %q, is not a command; set CKALAB_EDITOR to one, or to builtin", chosen)
		}
		if _, err := exec.LookPath(words[0]); err == nil {
			return forYAML(words[0], words[1:]...), nil
		}
	}
	programs := []string{"vim", "nvim", "vi"}
	if typed == "nano" {
		programs = []string{"nano"}
	}
	for _, program := range programs {
		if _, err := exec.LookPath(program); err == nil {
			return forYAML(program), nil
		}
	}
	return nil, nil
}

// forYAML has vim indent with two spaces, unless the learner's vimrc says otherwise. Modelines would
// let a lab's file set its options.
func forYAML(program string, args ...string) []string {
	if slices.Contains([]string{"vim", "nvim"}, strings.TrimSuffix(strings.ToLower(filepath.Base(program)), ".exe")) {
		args = append([]string{"--cmd", "set expandtab tabstop=2 shiftwidth=2 nomodeline"}, args...)
	}
	return append([]string{program}, args...)
}

// Run edits the file at an absolute path with a command that Choose gave.
func Run(ctx context.Context, command []string, path string, in, out *os.File) error {
	cmd := exec.CommandContext(ctx, command[0], append(command[1:], path)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, out
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, time.Second
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", filepath.Base(command[0]), err)
	}
	return nil
}
