//go:build unix

package child

import "syscall"

// detached keeps the terminal, and so its Ctrl-C, away from a child.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
