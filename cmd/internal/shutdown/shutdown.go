// Package shutdown ends the program tidily, also on a signal: no temporary file is
// left behind, and no terminal is left with its echo off.
package shutdown

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
)

// gracePeriod is how long an interrupted command may take to finish by itself.
const gracePeriod = 3 * time.Second

var (
	exiting  sync.Mutex  // Whoever holds it holds off the exit.
	cleanups sync.Map    // Its keys are the *func() to call at the exit.
	graceful atomic.Bool // It is true while a command wants to hear of a signal.
)

// Exit runs the cleanups and ends the program.
func Exit(status int) {
	console.ClearProgress()
	exiting.Lock()
	for cleanup := range cleanups.Range {
		(*cleanup.(*func()))()
	}
	os.Exit(status)
}

// AtExit has cleanup called when the program ends, unless forget is called first.
func AtExit(cleanup func()) (forget func()) {
	cleanups.Store(&cleanup, nil)
	return func() { cleanups.Delete(&cleanup) }
}

// Uninterrupted runs a short step that the exit must not cut in two.
func Uninterrupted(step func() error) error {
	exiting.Lock()
	defer exiting.Unlock()
	return step()
}

// Gracefully runs work that has something to say when it is interrupted. A signal
// then cancels the context from [WatchSignals], and does not end the program at once.
func Gracefully(work func() error) error {
	graceful.Store(true)
	defer graceful.Store(false)
	return work()
}

// WatchSignals makes Ctrl-C and its like end the program through [Exit]. It returns
// the context for the command's work.
func WatchSignals() context.Context {
	signal.Ignore(syscall.SIGPIPE) // A closed pipe is then an error, with a message.
	signals := make(chan os.Signal, 2)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(ending) { // Watching a signal would undo nohup.
			signal.Notify(signals, ending)
		}
	}

	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		if graceful.Load() {
			cancel()
			select {
			case <-signals: // A second signal means at once.
			case <-time.After(gracePeriod):
			}
		}
		console.Show("scramble: interrupted; no partial file was kept\n")
		Exit(failure.StatusInterrupted)
	}()
	return ctx
}
