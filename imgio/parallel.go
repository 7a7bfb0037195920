package imgio

import (
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// parallel runs tasks 0 to n-1, begun in order, on up to jobs goroutines. Each
// goroutine makes its own worker, which may keep buffers from task to task.
func parallel(jobs, n int, newWorker func() func(task int) error) error {
	var group errgroup.Group
	var next atomic.Int64
	for range min(jobs, n) {
		group.Go(func() error {
			work := newWorker()
			for task := next.Add(1) - 1; task < int64(n); task = next.Add(1) - 1 {
				if err := work(int(task)); err != nil {
					next.Store(int64(n))
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
