package main

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/batch"
	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute/envelope"
)

func infoCommand() *cli.Command {
	return flags.Bind(new(infoFlags), &cli.Command{
		Name:      "info",
		Usage:     "show a scrambled image's header; needs no seed",
		UsageText: "scramble info FILE|FOLDER... [flags]",
		Description: `The scheme is shown in one string that --scheme accepts, and each region as --region takes it.
What --chat wrote, and a mosaic that has lost its header, is known by its pixels.

Examples:
  scramble info img.scrambled.png --json
  scramble info hidden --recursive         a row for each file`,
	})
}

type infoFlags struct {
	json      bool
	recursive bool
	maxPixels int64
}

func (f *infoFlags) Declare(set *flags.Set) {
	set.Operands(1, flags.Many)
	declareRecursive(set, &f.recursive)
	declareJSON(set, &f.json)
	declareMaxPixels(set, &f.maxPixels)
}

func (f *infoFlags) Run(_ context.Context, operands []string) error {
	listing, err := batch.Lister{Restoring: true, Recursive: f.recursive}.List(new(files.Guard), operands)
	if err != nil {
		return err
	}
	opts := envelope.Options{MaxPixels: f.maxPixels}
	if listing.IsBatch {
		return f.showMany(listing, opts)
	}
	found, err := inspect(listing.Tasks[0], opts)
	if err != nil {
		return err
	}
	if f.json {
		return console.PrintJSON(found.json())
	}
	return console.Print(console.Table(found.rows()))
}

func inspect(task batch.Task, opts envelope.Options) (inspection, error) {
	return files.Parse(new(files.Guard), task.Input, func(r io.Reader) (inspection, error) {
		header, intact, err := envelope.Inspect(r, &opts)
		return inspection{Header: header, intact: intact}, err
	})
}

// showMany prints a row for each file.
func (f *infoFlags) showMany(listing *batch.Listing, opts envelope.Options) error {
	byName := map[string]inspection{}
	var failures batch.Failures
	batch.Each(batch.Pool{Options: opts}, listing.Tasks, inspect, func(task batch.Task, found inspection, err error) {
		if err == nil {
			byName[task.Input] = found
		} else if !listing.Skips(task, err) {
			failures.Add(err)
		}
	})
	console.ClearProgress()
	listing.WarnOfSkips()

	rows := [][]string{{"file", "format", "size", "scheme", "pixels"}}
	objects := []map[string]any{}
	for _, task := range listing.Tasks {
		if found, isRead := byName[task.Input]; isRead {
			rows = append(rows, found.row(task.Input))
			objects = append(objects, found.json())
			objects[len(objects)-1]["file"] = task.Input
		}
	}
	var err error
	if f.json {
		err = console.PrintJSON(map[string]any{"files": objects})
	} else {
		err = console.Print(console.Table(rows))
	}
	if err == nil && failures.Count > 0 {
		return fmt.Errorf("could not read %d of %s", failures.Count, english.Count(failures.Count+len(objects), "file"))
	}
	return err
}

// An inspection is a file's header, and whether its pixels still match that.
type inspection struct {
	envelope.Header
	intact bool
}

func (i inspection) json() map[string]any {
	scheme := i.Scheme.String()
	if i.Sealed {
		scheme = ""
	}
	return map[string]any{
		"version":  i.Version,
		"sealed":   i.Sealed,
		"scheme":   scheme,
		"width":    i.Width,
		"height":   i.Height,
		"frames":   i.Frames,
		"type":     i.Type,
		"key":      i.keyKind(),
		"salt":     i.Salt,
		"checksum": i.Checksum,
		"intact":   i.intact,
		"metadata": i.Metadata,
		"origin":   i.HasOrigin,
		"regions":  regionsOf(i.Header),
	}
}

func (i inspection) row(name string) []string {
	scheme := i.Scheme.String()
	if i.Sealed {
		scheme = "sealed"
	}
	size := fmt.Sprintf("%dx%d", i.Width, i.Height)
	return []string{console.Printable(name), strconv.Itoa(i.Version), size, scheme, i.pixelState()}
}

func (i inspection) rows() [][]string {
	size := fmt.Sprintf("%dx%d", i.Width, i.Height)
	if i.Sealed {
		return [][]string{
			{"format", strconv.Itoa(i.Version)},
			{"sealed", "with age"},
			{"size", size},
			{"pixels", i.pixelState()},
		}
	}
	if i.IsPanel() {
		return [][]string{
			{"format", strconv.Itoa(i.Version)},
			{"scheme", i.Scheme.String()},
			{"size", size + ", of its panel as it was drawn"},
			{"pixels", i.pixelState()},
		}
	}
	metadata := "none"
	if i.Metadata {
		metadata = "encrypted"
	}
	if i.SurvivesResizing() {
		size += ", before it was scrambled"
	}
	rows := [][]string{
		{"format", strconv.Itoa(i.Version)},
		{"scheme", i.Scheme.String()},
		{"size", size},
		{"frames", strconv.Itoa(i.Frames)},
		{"type", i.Type},
		{"key", i.keyKind()},
		{"pixels", i.pixelState()},
		{"metadata", metadata},
	}
	if i.HasOrigin {
		rows = append(rows, []string{"origin", "encrypted"})
	}
	if i.Salt != "" {
		rows = append(rows, []string{"salt", i.Salt + ", so its key is its own"})
	}
	for _, region := range regionsOf(i.Header) {
		rows = append(rows, []string{"region", region})
	}
	return rows
}

// regionsOf never returns nil, which JSON would show as null.
func regionsOf(header envelope.Header) []string {
	if header.Regions == "" {
		return []string{}
	}
	return strings.Split(header.Regions, ";")
}

func (i inspection) keyKind() string {
	if i.Tours {
		return "tours"
	}
	return "seed"
}

func (i inspection) pixelState() string {
	switch {
	case i.IsPanel() && i.intact:
		return "readable"
	case i.IsPanel():
		return "too small or too damaged to read"
	case i.intact:
		return "intact"
	case i.SurvivesResizing() && i.Checksum == "":
		return "cannot be checked; a mosaic survives resizing and JPEG"
	case i.SurvivesResizing():
		return "changed since they were written; a mosaic survives resizing and JPEG"
	case i.SealsRegions() && i.Checksum == "":
		return "can be checked only with the seed"
	case i.Checksum == "" && !i.Sealed:
		return "lossy, so they cannot be checked"
	}
	return "changed since they were written"
}
