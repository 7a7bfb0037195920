// Package audit finds out whether scrambled files restore, and whether every original has one.
package audit

import (
	"context"
	"io"
	"path/filepath"

	"example.com/scramble/cmd/internal/batch"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

// A Status is the verdict on a scrambled file.
type Status string

// The verdicts.
const (
	Verified Status = "verified"
	Partial  Status = "partial"
	Failed   Status = "failed"
)

// A Copy is a scrambled file.
type Copy struct {
	File     string `json:"file"`
	Status   Status `json:"status"`
	Reason   string `json:"reason"`   // empty if it is verified
	Original string `json:"original"` // empty if none was found

	Err      error `json:"-"` // why it has failed
	place    string
	restored envelope.Copy
}

// A Missing is an original without a verified copy.
type Missing struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// An Audit has what checking needs.
type Audit struct {
	batch.Pool
	Key   permute.Key
	Guard *files.Guard
}

// Restore restores each file in memory. The result is in the order of the listing.
func (a Audit) Restore(ctx context.Context, found *batch.Listing) []*Copy {
	byName := map[string]*Copy{}
	verify := func(task batch.Task, opts envelope.Options) (envelope.Copy, error) {
		return files.Parse(a.Guard, task.Input, func(src io.Reader) (envelope.Copy, error) {
			return envelope.Verify(ctx, src, a.Key, &opts)
		})
	}
	batch.Each(a.Pool, found.Tasks, verify, func(task batch.Task, restored envelope.Copy, err error) {
		if found.Skips(task, err) {
			return
		}
		c := &Copy{File: task.Input, Status: Verified, Err: err, restored: restored}
		c.place = filepath.Join(filepath.Dir(task.Relative), batch.SourceStem(task.Relative))
		if err != nil {
			c.Status, c.Reason = Failed, err.Error()
		} else if restored.Lack != "" {
			c.Status, c.Reason = Partial, restored.Lack
		}
		byName[task.Input] = c
	})

	copies := []*Copy{}
	for _, task := range found.Tasks {
		if c := byName[task.Input]; c != nil {
			copies = append(copies, c)
		}
	}
	return copies
}
