package main

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/permute/envelope"
)

func infoCommand() *cli.Command {
	return flags.Bind(new(infoFlags), &cli.Command{
		Name:      "info",
		Usage:     "show a scrambled image's header; needs no seed",
		UsageText: "scramble info FILE [flags]",
		Description: `The scheme is shown in one string that --scheme accepts, and each region as
--region takes it. What --chat wrote, and a mosaic that has lost its header, is known by its pixels.

Example:
  scramble info img.scrambled.png --json`,
	})
}

type infoFlags struct {
	json      bool
	maxPixels int64
}

func (f *infoFlags) Declare(set *flags.Set) {
	set.Operands(1, 1)
	declareJSON(set, &f.json)
	declareMaxPixels(set, &f.maxPixels)
}

func (f *infoFlags) Run(_ context.Context, operands []string) error {
	found, err := files.Parse(new(files.Guard), operands[0], func(r io.Reader) (inspection, error) {
		header, intact, err := envelope.Inspect(r, &envelope.Options{MaxPixels: f.maxPixels})
		return inspection{Header: header, intact: intact}, err
	})
	if err != nil {
		return err
	}
	if f.json {
		return console.PrintJSON(found.json())
	}
	return console.Print(console.Table(found.rows()))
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
		"regions":  regionsOf(i.Header),
	}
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
