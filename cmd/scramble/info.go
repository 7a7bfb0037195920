package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"example.com/scramble/permute/envelope"
)

func infoCommand() *cli.Command {
	return &cli.Command{
		Name:      "info",
		Usage:     "show a scrambled image's header; needs no seed",
		UsageText: "scramble info FILE [flags]",
		Description: `The scheme is shown in one string that --scheme accepts.

Example:
  scramble info img.scrambled.png --json`,
		Flags:  []cli.Flag{jsonFlag(), maxPixelsFlag()},
		Action: action(1, 1, info),
	}
}

func info(c *call) error {
	opts := &envelope.Options{MaxPixels: c.maxPixels()}
	if c.err != nil {
		return c.err
	}
	var h envelope.Header
	var intact bool
	err := c.read(c.Args().First(), func(r io.Reader) (err error) {
		h, intact, err = envelope.Inspect(r, opts)
		return err
	})
	if err != nil {
		return err
	}
	scheme, key, pixels := h.Scheme.String(), "seed", "changed since they were written"
	if h.Sealed {
		scheme = ""
	}
	if h.Tours {
		key = "tours"
	}
	if c.Bool("json") {
		return printJSON(map[string]any{
			"version": h.Version, "sealed": h.Sealed, "scheme": scheme, "width": h.Width, "height": h.Height, "frames": h.Frames,
			"type": h.Type, "key": key, "checksum": h.Checksum, "intact": intact, "metadata": h.Metadata,
		})
	}
	if intact {
		pixels = "intact"
	} else if h.Checksum == "" && !h.Sealed {
		pixels = "lossy, so they cannot be checked"
	}
	rows := [][]string{
		{"format", fmt.Sprint(h.Version)}, {"scheme", scheme}, {"size", fmt.Sprintf("%dx%d", h.Width, h.Height)},
		{"frames", fmt.Sprint(h.Frames)}, {"type", h.Type}, {"key", key}, {"pixels", pixels},
		{"metadata", map[bool]string{true: "encrypted", false: "none"}[h.Metadata]},
	}
	if h.Sealed {
		rows = [][]string{rows[0], {"sealed", "with age"}, rows[2], rows[6]}
	}
	return printf("%s", table(rows))
}
