package batch

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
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

// DoubtfulVerb stands for "restored" where a result has passed no check.
const DoubtfulVerb = "wrote what came of"

// A Runner converts the files of a batch.
type Runner struct {
	// Convert converts one file. It is given Options, with the cores and the limit on
	// pixels cut down to that file's share.
	Convert func(Task, envelope.Options) (envelope.Result, error)
	Options envelope.Options

	MeetsSeals bool   // a file may be sealed or unsealed, which takes sealMemory
	Verb       string // what was done, for the summary, such as "restored"
	Reporter   console.Reporter
}

// Run converts all files, and reports each failure as it happens. The error that it
// returns sums them up.
func (r Runner) Run(found *Listing) error {
	tasks := found.Tasks
	jobs := cmp.Or(r.Options.Jobs, runtime.GOMAXPROCS(0))
	workers := min(jobs, len(tasks), totalMemory/keyMemory)
	if r.MeetsSeals {
		workers = min(workers, totalMemory/sealMemory)
	}
	budget := budget{whole: r.Options}
	budget.whole.Plans = new(envelope.Plans) // Files of one size share a plan.
	budget.share = budget.whole
	budget.share.Jobs = jobs / workers
	budget.share.MaxPixels = min(budget.whole.MaxPixels, totalMemory/bytesPerPixel/int64(workers))

	tally := tally{skipped: found.skipped}
	var group errgroup.Group
	group.SetLimit(workers)
	for _, task := range tasks {
		group.Go(func() error {
			result, err := budget.run(func(opts envelope.Options) (envelope.Result, error) {
				return r.Convert(task, opts)
			})
			finished := tally.add(task, result, err)
			r.Reporter.Progress("%s %d of %d", console.ProgressBar(finished, len(tasks)), finished, len(tasks))
			return nil
		})
	}
	_ = group.Wait() // The tally has the errors.
	return r.summarize(&tally)
}

// A budget shares the cores and the memory among the files that run at one time.
type budget struct {
	whole, share envelope.Options
	memory       sync.RWMutex // A reader holds a share, and a writer the whole.
}

// run tries convert within a share, and again alone if the image is too large for that.
func (b *budget) run(convert func(envelope.Options) (envelope.Result, error)) (envelope.Result, error) {
	b.memory.RLock()
	result, err := convert(b.share)
	b.memory.RUnlock()
	if !errors.Is(err, imgio.ErrTooLarge) || b.share.MaxPixels == b.whole.MaxPixels {
		return result, err
	}
	b.memory.Lock()
	defer b.memory.Unlock()
	return convert(b.whole)
}

// A tally counts the tasks by how they ended.
type tally struct {
	mu                     sync.Mutex
	finished, done, failed int
	doubtful               int // written, but not counted as done
	wrongSeed              int // of those that failed
	skipped                skips
}

// add reports a failure at once, and returns how many tasks have finished.
func (t *tally) add(task Task, result envelope.Result, err error) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	isUnreadable := errors.Is(err, imgio.ErrUnsupported) || errors.Is(err, imgio.ErrMalformed)
	switch {
	case err == nil && result.LooksScrambled:
		t.doubtful++
	case err == nil:
		t.done++
	case isUnreadable && task.isStray():
		t.skipped[notAnImage]++
	case errors.Is(err, envelope.ErrNotJPEG) && task.isStray():
		t.skipped[notAJPEG]++
	default:
		console.Error(err)
		t.failed++
		if failure.Status(err) == failure.StatusWrongSeed {
			t.wrongSeed++
		}
	}
	t.finished++
	return t.finished
}

func (r Runner) summarize(t *tally) error {
	summary := fmt.Sprintf("%s %d of %s", r.Verb, t.done, english.Count(t.done+t.doubtful+t.failed, "file"))
	if t.doubtful > 0 {
		summary += fmt.Sprintf(", and %s %s", DoubtfulVerb, english.Count(t.doubtful, "other"))
	}
	summary += t.skipped.clause()
	if t.failed > 0 {
		err := fmt.Errorf("%s; %d failed", summary, t.failed)
		if t.wrongSeed == t.failed {
			return failure.Error{Cause: err, Status: failure.StatusWrongSeed}
		}
		return err
	}
	if t.done+t.doubtful == 0 {
		const hint = "name a folder of images, or give encrypt the flag --seal to hide files of any kind"
		return failure.WithHint(errors.New(summary), hint)
	}
	r.Reporter.Say("%s", summary)
	return nil
}
