//go:build unix

package program

import (
	"os/exec"
	"syscall"
)

// isolate gives a process a group of its own, so that kill also ends what it has started.
func isolate(process *exec.Cmd) (kill func() error) {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
}
