package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/scramble/cmd/internal/batch"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/naming"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/envelope"
)

// This file is for a batch of encrypt that meets the outputs of an earlier one.

// An occupant is a file that has a name which a task's output may have.
type occupant struct {
	name, stem string
	isUsual    bool // it has the very name that the task would take
	envelope.Earlier
	err error // why it cannot be opened
}

// occupants returns those of a task, not yet opened.
func (c converter) occupants(task batch.Task, format imgio.Format) (found []occupant) {
	likely, _ := c.likelyExtension(task, format)
	for _, stem := range append([]string{task.OutputStem}, task.OtherStems...) {
		for _, extension := range slices.Compact([]string{likely, string(imgio.PNG)}) { // Anything may be sealed.
			name := naming.Join(stem, extension)
			if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
				isUsual := stem == task.OutputStem && extension == likely
				found = append(found, occupant{name: name, stem: stem, isUsual: isUsual})
			}
		}
	}
	return found
}

// open does not go through the guard, for which an occupant is no input: --force may replace it.
func (c converter) open(ctx context.Context, o *occupant, task batch.Task, opts envelope.Options) error {
	if originOf(task.Input).Name == "" { // A pipe cannot be read twice.
		o.err = errors.New("it cannot be compared with a pipe")
		return nil
	}
	return c.guard.Read(task.Input, func(src io.Reader) error {
		output, err := os.Open(o.name)
		if err != nil {
			return failure.Cannot("read", o.name, err)
		}
		defer output.Close()
		o.Earlier, o.err = envelope.Recall(ctx, c.action, output, src.(io.ReadSeeker), c.key, &opts)
		if errors.Is(o.err, imgio.ErrTooLarge) { // The batch tries again, with more room.
			return o.err
		}
		return nil
	})
}

// checkSeed keeps a mistyped seed from splitting a folder of outputs between two keys.
func (c converter) checkSeed(ctx context.Context, tasks []batch.Task, opts envelope.Options) error {
	locked := ""
	for _, task := range tasks {
		for _, o := range c.occupants(task, opts.Format) {
			switch {
			case c.open(ctx, &o, task, opts) != nil: // The task fails in its turn.
			case o.err == nil:
				return nil
			case errors.Is(o.err, envelope.ErrWrongKey) && locked == "":
				locked = o.name
			}
		}
	}
	if locked == "" {
		return nil
	}
	err := fmt.Errorf("%w: outputs such as %s exist already, and it opens none of them", envelope.ErrWrongKey, locked)
	return failure.WithHint(err, "nothing was written; give the seed that they were made with, or another --out-dir")
}

// place returns the task with the stem under which to write it, or says that it is done already.
func (c converter) place(
	ctx context.Context, task batch.Task, opts envelope.Options,
) (_ batch.Task, isDone bool, _ error) {
	var rivals []occupant // those that the output would replace
	taken := map[string]bool{}
	for _, o := range c.occupants(task, opts.Format) {
		if err := c.open(ctx, &o, task, opts); err != nil {
			return task, false, err
		}
		switch {
		case o.isOfAnother(task):
			taken[o.stem] = true
		case o.err == nil && o.Standing == envelope.Done && !c.guard.Force:
			return task, true, nil
		case o.isUsual || o.isOf(task):
			rivals = append(rivals, o)
		}
	}

	if len(rivals) > 0 && !c.guard.Force {
		return task, false, rivals[0].refusal(task)
	}
	if i := slices.IndexFunc(rivals, func(o occupant) bool { return o.isOf(task) }); i >= 0 {
		task.OutputStem = rivals[i].stem
	} else if taken[task.OutputStem] {
		if task.TwinStem == "" || taken[task.TwinStem] {
			err := fmt.Errorf("%s: the name of its output is taken by that of another file", task.Input)
			return task, false, failure.WithHint(err, "rename one of them")
		}
		task.OutputStem = task.TwinStem
	}
	return task, false, nil
}

// isOf reports whether an occupant is known to be an output of the task's file, as it is or as it was.
func (o occupant) isOf(task batch.Task) bool {
	return o.err == nil && !o.isOfAnother(task) && (o.Name != "" || o.Standing != envelope.OfOtherBytes)
}

func (o occupant) isOfAnother(task batch.Task) bool {
	if o.Name != "" {
		return norm.NFC.String(o.Name) != norm.NFC.String(filepath.Base(task.Input))
	}
	if o.err != nil || o.Standing != envelope.OfOtherBytes || o.Extension == "" {
		return false
	}
	own := strings.TrimPrefix(files.Extension(task.Input), ".")
	ownFormat, _ := imgio.ParseFormat(own)
	return !strings.EqualFold(own, o.Extension) && string(ownFormat) != o.Extension
}

// refusal says what --force would destroy. It wraps no cause, since a wrong seed is not the batch's.
func (o occupant) refusal(task batch.Task) error {
	const keepIt = "; to keep that, move it away first"
	var problem, forcing string
	switch {
	case errors.Is(o.err, envelope.ErrWrongKey):
		problem = "this seed does not open it"
		forcing = "destroy whatever it holds" + keepIt
	case o.err != nil:
		problem = "cannot be restored: " + o.err.Error()
		forcing = "destroy whatever it holds" + keepIt
	case o.Standing == envelope.OfOtherBytes && o.Name != "":
		problem = "holds another version of " + task.Input
		forcing = "destroy the version that it holds" + keepIt
	case o.Standing == envelope.OfOtherBytes:
		problem = "does not hold " + task.Input + " as that is now"
		forcing = "destroy the file that it holds" + keepIt
	case o.Standing == envelope.Lacking:
		problem = "does not hold all of " + task.Input
		forcing = "destroy the part that it holds, and write it anew"
	case o.Standing == envelope.OfOtherOptions:
		problem = "was made with other options"
		forcing = "replace it with one of these options, from the same file"
	default:
		problem = "has changed, or cannot be checked"
		forcing = "write it anew, and destroy any edits to it"
	}
	err := fmt.Errorf("%s already exists, and %s", o.name, problem)
	return failure.WithHint(err, "--force would %s", forcing)
}
