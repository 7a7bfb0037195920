package batch

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/internal/english"
)

// Repeats gathers lines that many files share, so that each is printed once. The zero value is ready
// for use, by any number of goroutines.
type Repeats struct {
	mu    sync.Mutex
	lines map[string]*repeat
}

type repeat struct {
	first string // the least of its lines, so that the order of the work does not matter
	count int
}

// Add takes a file's line, and the part of it that others may share. Numbers in that may differ.
func (r *Repeats) Add(line, shared string) {
	key := strings.Join(strings.FieldsFunc(shared, unicode.IsDigit), "")
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.lines == nil {
		r.lines = map[string]*repeat{}
	}
	if r.lines[key] == nil {
		r.lines[key] = &repeat{first: line}
	}
	r.lines[key].first = min(r.lines[key].first, line)
	r.lines[key].count++
}

// Flush prints the lines, and forgets them.
func (r *Repeats) Flush(show func(format string, args ...any)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	byLine := func(a, b *repeat) int { return strings.Compare(a.first, b.first) }
	for _, line := range slices.SortedFunc(maps.Values(r.lines), byLine) {
		if line.count == 1 {
			show("%s", line.first)
		} else {
			show("%s; likewise %s", line.first, english.Count(line.count-1, "other file"))
		}
	}
	r.lines = nil
}

// Failures prints each failure of a batch, and each hint only once.
type Failures struct {
	Count      int
	wrongSeeds int
	hints      map[string]bool
}

// Add prints an error.
func (f *Failures) Add(err error) {
	f.Count++
	if failure.Status(err) == failure.StatusWrongSeed {
		f.wrongSeeds++
	}
	if f.hints == nil {
		f.hints = map[string]bool{}
	}
	hint := failure.Hint(err)
	if f.hints[hint] {
		console.ErrorWithoutHint(err)
	} else {
		console.Error(err)
	}
	f.hints[hint] = true
}

// Sum gives a batch's last line the status of its failures, of which there are some.
func (f *Failures) Sum(summary error) error {
	if f.wrongSeeds == f.Count {
		return failure.Error{Cause: summary, Status: failure.StatusWrongSeed}
	}
	return summary
}
