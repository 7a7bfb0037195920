package batch

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/envelope"
)

func manyJobs(convert func(Task, envelope.Options) error) Runner {
	return Runner{
		Convert: func(task Task, opts envelope.Options) (Outcome, error) {
			return Outcome{}, convert(task, opts)
		},
		Pool: Pool{
			Options:  envelope.Options{Jobs: 1024, MaxPixels: imgio.DefaultMaxPixels},
			Reporter: console.Reporter{Quiet: true},
		},
	}
}

// Deriving a key takes the same memory for the smallest file as for the largest.
func TestOnlySoManyKeysAreDerivedAtOnce(t *testing.T) {
	for meetsSeals, want := range map[bool]int32{false: 32, true: 4} {
		synctest.Test(t, func(t *testing.T) {
			var begun atomic.Int32
			finish := make(chan struct{})
			runner := manyJobs(func(Task, envelope.Options) error {
				begun.Add(1)
				<-finish
				return nil
			})
			runner.MeetsSeals = meetsSeals

			var err error
			var run sync.WaitGroup
			run.Go(func() { err = runner.Run(&Listing{Tasks: make([]Task, 600)}) })
			synctest.Wait()
			atOnce := begun.Load()
			close(finish)
			run.Wait()
			if atOnce != want || begun.Load() != 600 || err != nil {
				t.Errorf("%d files ran at once, of %d: %v", atOnce, begun.Load(), err)
			}
		})
	}
}

func TestAFileTooLargeForItsShareRunsAlone(t *testing.T) {
	const largePixels = 24_000_000
	var running atomic.Int32
	var besideLarge int32
	runner := manyJobs(func(task Task, opts envelope.Options) error {
		others := running.Add(1) - 1
		defer running.Add(-1)
		if task.Input != "large" {
			return nil
		}
		if opts.MaxPixels < largePixels {
			return imgio.ErrTooLarge
		}
		besideLarge = others
		return nil
	})
	tasks := make([]Task, 600)
	tasks[300].Input = "large"
	if err := runner.Run(&Listing{Tasks: tasks}); err != nil || besideLarge != 0 {
		t.Errorf("it ran beside %d others: %v", besideLarge, err)
	}
}
