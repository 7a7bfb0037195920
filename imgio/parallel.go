package imgio

import (
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A worker does one numbered task at a time. It may keep buffers between tasks.
type worker func(task int) error

// parallel runs tasks 0 to n-1, begun in order, on up to jobs goroutines, each
// with a worker of its own. After an error it begins no more.
func parallel(jobs, n int, newWorker func() worker) error {
	var group errgroup.Group
	var begun atomic.Int64
	for range min(jobs, n) {
		group.Go(func() error {
			work := newWorker()
			for {
				task := begun.Add(1) - 1
				if task >= int64(n) {
					return nil
				}
				if err := work(int(task)); err != nil {
					begun.Store(int64(n))
					return err
				}
			}
		})
	}
	return group.Wait()
}
