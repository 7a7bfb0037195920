// Package parallel shares work among cores. Wherever it takes jobs, that is the most
// goroutines to use, and 0 stands for all cores.
package parallel

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Jobs returns jobs, or the number of cores if jobs is not positive.
func Jobs(jobs int) int {
	if jobs < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return jobs
}

// A Worker does one numbered task at a time. It may keep buffers between tasks.
type Worker func(task int) error

// Workers runs tasks 0 to n-1, and gives each goroutine a worker of its own. Tasks
// are begun in order, so one may wait for an earlier one. After an error no more
// are begun, and the first error is returned once the others have ended.
func Workers(jobs, n int, newWorker func() Worker) error {
	var begun atomic.Int64
	run := func() error {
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
	}

	jobs = min(Jobs(jobs), n)
	if jobs == 1 { // Small images come by the thousand, and are not worth a goroutine.
		return run()
	}
	var group errgroup.Group
	for range jobs {
		group.Go(run)
	}
	return group.Wait()
}

// Try is [Workers] for tasks that keep nothing between them.
func Try(jobs, n int, work Worker) error {
	return Workers(jobs, n, func() Worker { return work })
}

// Each is [Try] for tasks that cannot fail.
func Each(jobs, n int, work func(task int)) {
	_ = Try(jobs, n, func(task int) error {
		work(task)
		return nil
	})
}

// Ranges splits the numbers from 0 up to n into one range for each job.
func Ranges(jobs, n int, work func(lo, hi int)) {
	jobs = min(Jobs(jobs), n)
	start := func(job int) int { return int(int64(n) * int64(job) / int64(jobs)) }
	Each(jobs, jobs, func(job int) { work(start(job), start(job+1)) })
}
