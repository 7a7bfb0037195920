package main

import (
	"errors"
	"io"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/envelope"
)

func encryptCommand() *cli.Command {
	return &cli.Command{
		Name:      "encrypt",
		Usage:     "scramble images from a seed",
		UsageText: "scramble encrypt FILE|FOLDER|-... [flags]",
		Description: `Reads PNG, JPEG, GIF, BMP, TIFF, WebP and PGM/PPM, and writes NAME.scrambled.png.
` + honesty + `
The stages xor and diffuse are for study, and add no secrecy.

Examples:
  scramble encrypt img.png --seed 42
  scramble encrypt img.png --scheme blocks --seed 42    a tour for each 8×8 block
  scramble encrypt img.png --tour KnightsTour.txt       logged tours as the key
  scramble encrypt img.png --scheme tiles -o chat.jpg   survives JPEG
  scramble encrypt passport.heic --seal                 really secret; any file
  scramble encrypt photos --recursive --out-dir hidden`,
		Flags: slices.Concat(conversionFlags(), []cli.Flag{
			toggle("seal", "encrypt the file itself with age, and write that as an image of noise"),
		}),
		Action: action(1, many, encrypt),
	}
}

func encrypt(c *call) error {
	c.exclusive("seal", "scheme", "block", "same-tour", "strip", "frame")
	v, err := c.conversion(true)
	if err != nil {
		return err
	}
	if v.formatErr != nil {
		return c.usagef("%v", v.formatErr)
	} else if v.options.Format == imgio.JPEG && !v.options.Scheme.SurvivesJPEG() {
		why := errors.New("cannot write a JPEG: it is lossy, and this image can be restored only from its exact pixels")
		return failure{why, "write a PNG, or use --scheme tiles, which survives JPEG", exitUsage}
	}
	if c.Bool("seal") {
		v.verb = "sealed"
	}
	if err := v.prepare(); err != nil {
		return err
	}
	if text, _ := v.key.Seed(); c.Bool("seal") && seed.Weak(text) {
		warn(seed.WeakWarning)
	}
	v.convert = func(dst io.Writer, src io.Reader, name string, opts *envelope.Options) (envelope.Result, error) {
		if c.Bool("seal") {
			return envelope.Seal(dst, src, filepath.Ext(name), v.key, opts)
		}
		return envelope.Encrypt(c.Context.Context, dst, src, v.key, opts)
	}
	return v.run()
}
