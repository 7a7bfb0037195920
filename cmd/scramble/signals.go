package main

import (
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// cleanups are what must be undone if the program ends now: temporary files,
// and a terminal with its echo off. Holding the lock holds off the exit.
var cleanups = struct {
	sync.Mutex
	pending map[any]func()
}{pending: map[any]func(){}}

// graceful is set by a command that has something to say when interrupted.
var graceful atomic.Bool

func exit(code int) {
	screen.print("")
	cleanups.Lock()
	for _, undo := range cleanups.pending {
		undo()
	}
	os.Exit(code)
}

// guarded runs a step that an exit cannot split, and which may change the cleanups.
func guarded(step func(pending map[any]func()) error) error {
	cleanups.Lock()
	defer cleanups.Unlock()
	return step(cleanups.pending)
}

func watchSignals(cancel func()) {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error, with a message
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		<-signals
		if graceful.Load() {
			cancel()
			select {
			case <-signals:
			case <-time.After(3 * time.Second):
			}
		}
		screen.print("scramble: interrupted; no partial file was kept\n")
		exit(exitInterrupted)
	}()
}
