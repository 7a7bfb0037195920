package program

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/shutdown"
)

// errNotStarted is wrapped by the error of a run that failed before it saw its input.
var errNotStarted = errors.New("could not be started")

// A process is a program that ends with ours at the latest, also on Ctrl-C.
type process struct {
	kill  func() error
	ended chan struct{} // is closed when err has been set
	err   error
}

func start(command *exec.Cmd) (*process, error) {
	command.WaitDelay = time.Second // A child that it leaves behind may hold the pipes open.
	p := &process{kill: isolate(command), ended: make(chan struct{})}
	var forget func()
	err := shutdown.Uninterrupted(func() error {
		err := command.Start()
		if err == nil {
			forget = shutdown.AtExit(func() { _ = p.kill() })
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNotStarted, err)
	}
	go func() {
		if err := command.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
			p.err = err
		}
		forget()
		close(p.ended)
	}()
	return p, nil
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// stop returns when the process has ended.
func (p *process) stop() {
	if !p.hasEnded() { // Otherwise its number may by now be another's.
		_ = p.kill() // It fails only if the process has just ended.
		<-p.ended
	}
}

// privateFolder makes a folder that only this user can enter, and that goes on Ctrl-C too.
func privateFolder() (folder string, remove func(), err error) {
	var forget func()
	err = shutdown.Uninterrupted(func() error {
		folder, err = os.MkdirTemp("", "scramble-")
		forget = shutdown.AtExit(func() { os.RemoveAll(folder) })
		return err
	})
	if err != nil {
		forget()
		return "", nil, failure.Cannot("create", "a temporary folder", err)
	}
	return folder, func() {
		os.RemoveAll(folder)
		forget()
	}, nil
}
