package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/audit"
	"example.com/scramble/cmd/internal/batch"
	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
	"example.com/scramble/internal/english"
	"example.com/scramble/internal/otherkeys"
	"example.com/scramble/permute/envelope"
)

func verifyCommand() *cli.Command {
	return flags.Bind(new(verifyFlags), &cli.Command{
		Name:      "verify",
		Usage:     "check that scrambled files restore, and that no original is missing",
		UsageText: "scramble verify FILE|FOLDER... [flags]",
		Description: `Restores each file in memory, and writes nothing. A copy is verified if it gives its
original's bytes, or the same samples and metadata. One that lacks anything is partial.
The status is 0 only if all are verified and, with --against, every original has one.

Examples:
  scramble verify img.scrambled.png
  scramble verify hidden --recursive --against photos`,
	})
}

type verifyFlags struct {
	workspace
	source    keys.Source
	against   []string
	recursive bool
	json      bool
	jobs      int
	maxPixels int64
}

func (f *verifyFlags) Declare(set *flags.Set) {
	set.Operands(1, flags.Many)
	set.Flag("against", "compare with the originals: a file, or all that lies under the folder `PATH`").Texts(&f.against)
	declareRecursive(set, &f.recursive)
	declareSeed(set, &f.source)
	f.declareTour(set, &f.source)
	declareJSON(set, &f.json)
	declareMaxPixels(set, &f.maxPixels)
	declareJobs(set, &f.jobs)
	f.declareQuiet(set)
}

func (f *verifyFlags) Run(ctx context.Context, operands []string) error {
	limitCores(f.jobs)
	found, err := batch.Lister{Restoring: true, Recursive: f.recursive}.List(&f.guard, operands)
	if err != nil {
		return err
	}
	originals, err := audit.ListOriginals(f.against, found.Tasks)
	if err != nil {
		return err
	}
	key, others, err := f.source.KeyToRestore(&f.guard, operands)
	if err != nil {
		return err
	}

	pool := batch.Pool{Options: envelope.Options{MaxPixels: f.maxPixels, Jobs: f.jobs}, MeetsSeals: true}
	pool.Reporter = f.reporter
	a := audit.Audit{Pool: pool, Key: key, Guard: &f.guard}
	v := verdict{Files: a.Restore(otherkeys.With(ctx, others), found)}
	v.Missing = a.Against(originals, v.Files)
	console.ClearProgress()
	found.WarnOfSkips()
	return f.report(v, len(originals))
}

// A verdict is the JSON of verify.
type verdict struct {
	OK      bool            `json:"ok"`
	Files   []*audit.Copy   `json:"files"`
	Missing []audit.Missing `json:"missing"`
}

func (f *verifyFlags) report(v verdict, originals int) error {
	counts := map[audit.Status]int{}
	wrongSeeds := 0
	for _, c := range v.Files {
		counts[c.Status]++
		if errors.Is(c.Err, envelope.ErrWrongKey) {
			wrongSeeds++
		}
	}
	v.OK = len(v.Files) > 0 && counts[audit.Verified] == len(v.Files) && len(v.Missing) == 0
	if err := f.show(v); err != nil {
		return err
	}

	summary := fmt.Sprintf("verified %d of %s", counts[audit.Verified], english.Count(len(v.Files), "file"))
	for _, status := range []audit.Status{audit.Partial, audit.Failed} {
		if counts[status] > 0 {
			summary += fmt.Sprintf("; %d %s", counts[status], status)
		}
	}
	if f.against != nil {
		copied := originals - len(v.Missing)
		summary += fmt.Sprintf("; a verified copy of %d of %s", copied, english.Count(originals, "original"))
	}
	switch {
	case v.OK:
		f.reporter.Say("%s", summary)
		return nil
	case wrongSeeds > 0 && wrongSeeds == len(v.Files):
		return fmt.Errorf("%s: %w", summary, envelope.ErrWrongKey)
	}
	const hint = "keep the originals; encrypt --all --recursive takes every file that is new"
	return failure.WithHint(errors.New(summary), hint)
}

// show lists only what is amiss, unless it prints JSON.
func (f *verifyFlags) show(v verdict) error {
	if f.json {
		return console.PrintJSON(v)
	}
	var rows [][]string
	for _, c := range v.Files {
		switch c.Status {
		case audit.Failed: // Its error names it.
			rows = append(rows, []string{string(c.Status), console.Printable(c.Reason)})
		case audit.Partial:
			rows = append(rows, []string{string(c.Status), console.Printable(c.File + ": " + c.Reason)})
		}
	}
	for _, m := range v.Missing {
		rows = append(rows, []string{"missing", console.Printable(m.File + ": " + m.Reason)})
	}
	return console.Print(console.Table(rows))
}
