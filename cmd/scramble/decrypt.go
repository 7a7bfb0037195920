package main

import (
	"errors"
	"image"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/envelope"
)

func decryptCommand() *cli.Command {
	return &cli.Command{
		Name:      "decrypt",
		Usage:     "restore scrambled or sealed images",
		UsageText: "scramble decrypt FILE|FOLDER|-... [flags]",
		Description: `Writes NAME.restored.png, or a sealed file under its own extension. The settings
come from the image's header; --scheme is for one that has lost it.

Examples:
  scramble decrypt img.scrambled.png --seed 42
  scramble decrypt img.scrambled.png --tour KnightsTour.txt
  scramble decrypt from-chat.jpg --original-size 4000x3000
  scramble decrypt hidden --recursive --out-dir photos`,
		Flags: slices.Concat(conversionFlags(), []cli.Flag{
			toggle("anyway", "restore what can be of an edited or damaged image"),
			option("original-size", "scale a resized image back to `WxH` first"),
		}),
		Action: action(1, many, decrypt),
	}
}

func decrypt(c *call) error {
	size := c.size("original-size", c.maxPixels())
	v, err := c.conversion(false)
	if err != nil {
		return err
	}
	v.options.Anyway, v.options.OriginalSize = c.Bool("anyway"), image.Pt(size.Width, size.Height)
	if err := v.prepare(); err != nil {
		return err
	}
	v.convert = func(dst io.Writer, src io.Reader, name string, opts *envelope.Options) (envelope.Result, error) {
		result, err := envelope.Decrypt(c.Context.Context, dst, src, v.key, opts)
		switch {
		case err == nil:
		case v.formatErr != nil && errors.Is(err, imgio.ErrInexact): // only a sealed file may have any extension
			err = c.usagef("%v", err)
		case errors.Is(err, imgio.ErrMalformed) && !opts.Anyway:
			err = withHint(about(name, err), "get a whole copy of the file, or pass --anyway to restore what can be")
		}
		return result, err
	}
	return v.run()
}
