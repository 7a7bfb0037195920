package batch

import (
	"cmp"
	"errors"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute/envelope"
)

// A batch keeps to about totalMemory. Files run side by side while each fits its
// share, and one that does not runs alone.
const (
	totalMemory   = 1 << 30
	bytesPerPixel = 16      // two buffers of the widest pixels
	keyMemory     = 1 << 25 // Argon2id, for the key of even the smallest picture
	sealMemory    = 1 << 28 // age's key derivation
)

// A Pool shares the cores and the memory among files, and shows their progress.
type Pool struct {
	Options    envelope.Options
	MeetsSeals bool // a file may be sealed or unsealed, which takes sealMemory
	Reporter   console.Reporter
}

// Each calls work for every task, with the cores and the limit on pixels cut down to that file's
// share. It then calls done with the outcome, for one task at a time.
func Each[T any](p Pool, tasks []Task, work func(Task, envelope.Options) (T, error), done func(Task, T, error)) {
	jobs := cmp.Or(p.Options.Jobs, runtime.GOMAXPROCS(0))
	workers := min(jobs, max(len(tasks), 1), totalMemory/keyMemory)
	if p.MeetsSeals {
		workers = min(workers, totalMemory/sealMemory)
	}
	whole := p.Options
	whole.Plans = new(envelope.Plans) // Files of one size share a plan.
	share := whole
	share.Jobs = jobs / workers
	share.MaxPixels = min(whole.MaxPixels, totalMemory/bytesPerPixel/int64(workers))

	// A task is tried within a share, and again alone if its image is too large for that.
	var memory sync.RWMutex // A reader holds a share, and a writer the whole.
	run := func(task Task) (T, error) {
		memory.RLock()
		outcome, err := work(task, share)
		memory.RUnlock()
		if !errors.Is(err, imgio.ErrTooLarge) || share.MaxPixels == whole.MaxPixels {
			return outcome, err
		}
		memory.Lock()
		defer memory.Unlock()
		return work(task, whole)
	}

	progress := newProgress(tasks)
	var finishing sync.Mutex
	var group errgroup.Group
	group.SetLimit(workers)
	for _, task := range tasks {
		group.Go(func() error {
			outcome, err := run(task)
			finishing.Lock()
			defer finishing.Unlock()
			done(task, outcome, err)
			progress.add(task, p.Reporter)
			return nil
		})
	}
	_ = group.Wait() // done has had the errors.
}

type progress struct {
	files, allFiles int
	bytes, allBytes int64
}

func newProgress(tasks []Task) *progress {
	p := &progress{allFiles: len(tasks)}
	for _, task := range tasks {
		p.allBytes += task.Size
	}
	return p
}

func (p *progress) add(task Task, reporter console.Reporter) {
	p.files++
	p.bytes += task.Size
	reporter.Progress("%s %d of %s, %s of %s", console.ProgressBar(p.files, p.allFiles),
		p.files, english.Count(p.allFiles, "file"), english.Bytes(p.bytes), english.Bytes(p.allBytes))
}
