package program

import "os/exec"

// isolate returns a way to end a process. What that has started may go on.
func isolate(process *exec.Cmd) (kill func() error) {
	return func() error { return process.Process.Kill() }
}
