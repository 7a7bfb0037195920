package main

// This file reports on each pair of a cipher and a picture, and sums them up in one table.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/naming"
	"example.com/scramble/cmd/internal/program"
	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/cmd/internal/shutdown"
	"example.com/scramble/internal/english"
)

// A marking is one such run.
type marking struct {
	*reportFlags
	pictures []string
	stems    []string // one for each picture, for its folder of figures
	seed     string
	folder   string
	overview report.Overview
}

func (f *reportFlags) reportOnMany(ctx context.Context, pictures []string, ciphers []*program.Cipher) (err error) {
	switch {
	case f.ciphered != "":
		return failure.Usagef("--ciphered goes with one picture; analyze takes many")
	case f.name != "" && len(ciphers) > 1:
		return failure.Usagef("--name goes with one cipher; several are named after their files")
	case f.output == files.Stdio || slices.Contains(pictures, files.Stdio) || f.source.TourFile == files.Stdio:
		return failure.Usagef("a table of several reports is made of files, and not of standard input or output")
	}
	summary := cmp.Or(f.output, filepath.Join(cmp.Or(f.outDir, "reports"), "summary.html"))
	c := &marking{reportFlags: f, pictures: pictures, stems: distinctStems(pictures), folder: filepath.Dir(summary)}
	c.overview.Author = f.author
	names := cipherNames(ciphers)
	outputs := c.summaryNames(summary)
	for _, name := range names {
		outputs = append(outputs, c.pageOf(name))
	}
	if err := cmp.Or(files.CheckDistinct(outputs...), f.guard.CheckOutputs(outputs...)); err != nil {
		return err
	}
	c.seed, err = f.seed(pictures)
	if err != nil {
		return err
	}
	if err := files.MakeFolder(c.folder); err != nil {
		return err
	}

	return shutdown.Gracefully(func() error {
		for i := 0; i < len(ciphers) && ctx.Err() == nil; i++ {
			if err := c.reportOn(ctx, ciphers[i], names[i]); err != nil {
				return err
			}
		}
		return cmp.Or(c.finish(summary), ctx.Err())
	})
}

func distinctStems(pictures []string) []string {
	var stems []string
	for _, picture := range pictures {
		stems = append(stems, filepath.Base(files.Stem(picture)))
	}
	return naming.Distinct(stems)
}

// cipherNames are fit for files, and differ in more than case.
func cipherNames(ciphers []*program.Cipher) []string {
	var names []string
	for _, c := range ciphers {
		switch {
		case c == nil:
			names = append(names, "scheme")
		case !c.IsFunction():
			names = append(names, "command")
		default:
			names = append(names, filepath.Base(files.Stem(c.EncipherFunction.File)))
		}
	}

	// Students' files are often all called main, each in a folder of its own.
	for i, c := range ciphers {
		isTwin := func(other *program.Cipher) bool {
			ours, theirs := c.EncipherFunction.File, other.EncipherFunction.File
			return ours != theirs && filepath.Base(ours) == filepath.Base(theirs)
		}
		if c != nil && slices.ContainsFunc(ciphers, isTwin) {
			folder, _ := filepath.Abs(filepath.Dir(c.EncipherFunction.File)) // If that fails, a number tells them apart.
			names[i] = filepath.Base(folder) + "-" + names[i]
		}
	}
	return naming.Distinct(names)
}

func (c *marking) pageOf(name string) string { return filepath.Join(c.folder, name+".report.html") }

// summaryNames go with the overview's files.
func (c *marking) summaryNames(summary string) []string {
	names := []string{summary}
	for _, file := range c.overview.Files()[1:] {
		names = append(names, strings.TrimSuffix(summary, filepath.Ext(summary))+file.Name)
	}
	return names
}

// reportOn writes one cipher's page. Its error is only that of writing.
func (c *marking) reportOn(ctx context.Context, cipher *program.Cipher, name string) error {
	title := c.name
	if cipher != nil {
		title = cmp.Or(title, name)
	}

	own := report.Overview{Author: c.author}
	var pages []*report.Report
	var timedOut error
	for i, picture := range c.pictures {
		request, err := c.request(picture, cipher, title)
		request.Seed = c.seed
		var page *report.Report
		err = cmp.Or(err, timedOut, ctx.Err())
		if err == nil {
			page, err = makeReport(ctx, request, cipher)
		}
		if errors.Is(err, context.DeadlineExceeded) && timedOut == nil {
			timedOut = fmt.Errorf("was not run, since it had to be stopped on %s", filepath.Base(picture))
		}

		var row report.Row
		switch {
		case page != nil:
			pages = append(pages, page)
			row = page.Gist()
			row.Cipher = page.Subject
			if err := c.saveFigures(page, name, c.stems[i], picture); err != nil {
				return err
			}
		case ctx.Err() != nil:
			continue
		default:
			row = report.FailedRow(request.Subject, err)
			row.Cipher = cmp.Or(title, name)
			console.Warn("%s on %s: %v", name, picture, err)
		}
		row.Picture, row.Page = filepath.Base(picture), filepath.Base(c.pageOf(name))
		own.Rows = append(own.Rows, row)
	}
	if own.Rows == nil {
		return nil
	}
	c.overview.Rows = append(c.overview.Rows, own.Rows...)
	return c.guard.Write(c.pageOf(name), func(w io.Writer) error { return own.WriteWith(w, pages) }, c.pictures...)
}

func (c *marking) saveFigures(page *report.Report, cipher, stem, picture string) error {
	if c.figuresDir == "" {
		return nil
	}
	sources := []string{picture, c.source.TourFile}
	return writeFolder(&c.guard, filepath.Join(c.figuresDir, cipher, stem), page.Parts(), sources)
}

// finish fails only if there is no report at all, since a row that tells of a crash is a result.
func (c *marking) finish(summary string) error {
	rows := len(c.overview.Rows)
	if rows == 0 {
		return nil
	}
	names := c.summaryNames(summary)
	for i, file := range c.overview.Files() {
		if err := c.guard.Write(names[i], file.Write); err != nil {
			return err
		}
	}
	failures := 0
	for _, row := range c.overview.Rows {
		if row.Failure != "" {
			failures++
		}
	}
	const format = "wrote a table of %s to %s, and each cipher's report beside it"
	said := fmt.Sprintf(format, english.Count(rows, "row"), summary)
	if failures > 0 {
		said += fmt.Sprintf("; %d could not be measured", failures)
	}
	c.reporter.Say("%s", said)
	if c.json {
		if err := console.PrintJSON(c.overview); err != nil {
			return err
		}
	}
	if failures == rows {
		return failure.WithHint(errors.New("no cipher ran on any picture"), "try one cipher on one picture, for a hint")
	}
	return nil
}
