package child

import "syscall"

// detached keeps the console's Ctrl-C away from a child.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
