//go:build unix

package keys

import (
	"os"
	"time"

	"golang.org/x/sys/unix"

	"example.com/scramble/cmd/internal/console"
)

func openDevices() (keyboard, screen *os.File, err error) {
	device, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
	if err != nil && console.IsTerminal(os.Stdin) {
		// Under "su -c" or setsid there is no /dev/tty, though a user is at the keys.
		return os.Stdin, os.Stdin, nil
	}
	return device, device, err
}

var signalOfKey = map[byte]unix.Signal{
	keyInterrupt: unix.SIGINT,
	keyQuit:      unix.SIGQUIT,
	keySuspend:   unix.SIGTSTP,
}

// raiseSignal sends a key's signal to the whole job, as a terminal does outside raw
// mode. It returns if the program lives on, once the terminal is the job's again.
func (t *terminal) raiseSignal(key byte) error {
	const (
		ownProcessGroup = 0
		timeToArrive    = 100 * time.Millisecond // Another thread may take the signal.
	)
	if err := unix.Kill(ownProcessGroup, signalOfKey[key]); err != nil {
		return err
	}
	time.Sleep(timeToArrive)
	for t.isInBackground() {
		time.Sleep(timeToArrive)
	}
	return nil
}

// awaitForeground stops a job that was started in the background, as any read of the
// terminal does, until fg continues it.
func (t *terminal) awaitForeground() {
	if t.isInBackground() {
		_, _ = unix.Read(int(t.keyboard.Fd()), nil) // A fault will show at the next read.
	}
}

func (t *terminal) isInBackground() bool {
	foreground, err := unix.IoctlGetInt(int(t.keyboard.Fd()), unix.TIOCGPGRP)
	if err != nil {
		return false // This terminal has no job control.
	}
	own, err := unix.Getpgid(0)
	return err == nil && own != foreground
}
