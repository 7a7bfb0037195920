package batch

import (
	"errors"
	"fmt"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/shutdown"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute/envelope"
)

// DoubtfulVerb stands for "restored" where a result has passed no check.
const DoubtfulVerb = "wrote what came of"

// An Outcome is what became of a file that has not failed.
type Outcome struct {
	IsDoubtful bool // it was written, and has passed no check
	WasDone    bool // its output was there already

	Warnings []string // without its name

	// Line, if set, says that it was treated unlike the others, and Because says why.
	Line, Because string
}

// A Runner converts the files of a batch.
type Runner struct {
	Pool
	Convert func(Task, envelope.Options) (Outcome, error)
	Verb    string // what was done, for the summary, such as "restored"
}

// Run converts all files, and reports each failure as it happens. The error that it
// returns sums them up.
func (r Runner) Run(found *Listing) error {
	t := &tally{Listing: found}
	tell := func() {
		t.lines.Flush(r.Reporter.Say)
		t.warnings.Flush(console.Warn)
	}
	forget := shutdown.AtExit(tell) // The files that an interrupted run has written keep their warnings.
	defer forget()

	Each(r.Pool, found.Tasks, r.Convert, t.add)
	tell()
	found.WarnOfSkips()
	return r.summarize(t)
}

// A tally counts the tasks by how they ended.
type tally struct {
	*Listing
	done, wereDone  int
	doubtful        int // written, but not counted as done
	failures        Failures
	lines, warnings Repeats
}

func (t *tally) add(task Task, outcome Outcome, err error) {
	switch {
	case t.Skips(task, err):
	case err != nil:
		t.failures.Add(err)
	case outcome.WasDone:
		t.wereDone++
	case outcome.IsDoubtful:
		t.doubtful++
	default:
		t.done++
	}
	if outcome.Line != "" {
		t.lines.Add(outcome.Line, outcome.Because)
	}
	for _, warning := range outcome.Warnings {
		t.warnings.Add(task.Input+": "+warning, warning)
	}
}

// Skips reports whether an error only shows that a stray file was never meant, and counts it if so.
func (l *Listing) Skips(task Task, err error) bool {
	switch {
	case !task.isStray:
		return false
	case errors.Is(err, imgio.ErrUnsupported), errors.Is(err, imgio.ErrMalformed):
		l.skipped.add(notAnImage, task.Input)
	case errors.Is(err, envelope.ErrNotJPEG):
		l.skipped.add(notAJPEG, task.Input)
	default:
		return false
	}
	return true
}

func (r Runner) summarize(t *tally) error {
	tried := t.done + t.doubtful + t.failures.Count
	summary := fmt.Sprintf("%s %d of %s", r.Verb, t.done, english.Count(tried, "file"))
	switch {
	case t.wereDone > 0 && t.done == tried:
		summary = fmt.Sprintf("%d new, %d already done", t.done, t.wereDone)
	case t.wereDone > 0:
		summary += fmt.Sprintf(", and %d already done", t.wereDone)
	}
	if t.doubtful > 0 {
		summary += fmt.Sprintf(", and %s %s", DoubtfulVerb, english.Count(t.doubtful, "other"))
	}
	summary += t.skipped.clause()
	if t.failures.Count > 0 {
		return t.failures.Sum(fmt.Errorf("%s; %d failed", summary, t.failures.Count))
	}
	if tried+t.wereDone == 0 {
		const hint = "name a folder of images, or give encrypt the flag --all to hide files of any kind"
		return failure.WithHint(errors.New(summary), hint)
	}
	r.Reporter.Say("%s", summary)
	return nil
}
