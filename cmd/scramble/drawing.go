package main

import (
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/draw"
)

func drawFlag(usage string) cli.Flag {
	return &cli.StringSliceFlag{Name: "draw", Usage: usage + "; repeatable", TakesFile: true, KeepSpace: true}
}

// drawings returns the files of --draw, checked before the search that they show.
func (c *call) drawings() []string {
	names := c.StringSlice("draw")
	for _, name := range names {
		if !slices.Contains([]string{".svg", ".png", ".gif"}, extension(name)) {
			c.complain("--draw writes .svg, .png or .gif, not %q", name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func (c *call) mayWriteAll(names ...string) error {
	for _, name := range names {
		if err := c.mayWrite(name); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) writeScene(name string, s *draw.Scene) error {
	if extension(name) == ".svg" {
		return c.writeBytes(name, s.SVG())
	}
	return c.write(name, map[string]func(io.Writer) error{".png": s.PNG, ".gif": s.GIF}[extension(name)])
}
