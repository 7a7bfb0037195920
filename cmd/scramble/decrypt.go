package main

import (
	"context"
	"errors"
	"image"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute/envelope"
)

func decryptCommand() *cli.Command {
	return flags.Bind(new(decryptFlags), &cli.Command{
		Name:      "decrypt",
		Usage:     "restore scrambled or sealed images",
		UsageText: "scramble decrypt FILE|FOLDER|-... [flags]",
		Description: `Writes NAME.restored in the original's own format, or as a PNG where that could not
be exact. The settings come from the image's header. What --chat wrote, mosaics and sealed
regions need only the seed, even without it. Any other image that has lost its header is
judged by its looks, and needs --scheme and --region again if it was given a list of stages.

Examples:
  scramble decrypt img.scrambled.png --seed 42
  scramble decrypt photo.scrambled.jpg --seed 42
  scramble decrypt img.scrambled.png --tour KnightsTour.txt
  scramble decrypt from-chat.jpg --seed 42
  scramble decrypt stripped.png --scheme blocks,grid
  scramble decrypt shrunk-tiles.jpg --original-size 4000x3000
  scramble decrypt hidden --recursive --out-dir photos --original-names`,
	})
}

type decryptFlags struct {
	conversion
	anyway       bool
	oldFormat    bool
	originalSize knight.Board
}

func (f *decryptFlags) Declare(set *flags.Set) {
	f.declareShared(set, "the rectangle `X,Y,WxH` that a list of stages scrambled, if the header is lost")
	set.Flag("original-names", "give each file the name and the time that its source had").Toggle(&f.originalNames)
	set.Exclusive(&f.originalNames, &f.output)
	set.Flag("anyway", "restore what can be of a damaged image, and write even what looks like noise").Toggle(&f.anyway)
	set.Flag("old-format", "take a tiny image without a header for one of file format 1 or 2").Toggle(&f.oldFormat)
	set.Flag("original-size", "scale a resized image back to `WxH` first; only tiles needs it").
		SizeWithin(&f.originalSize, &f.image.maxPixels)
	f.group(set, &f.originalNames)
	set.Group("If the file is damaged, or has lost its header", &f.anyway, &f.regions, &f.originalSize, &f.oldFormat)
}

func (f *decryptFlags) Run(ctx context.Context, operands []string) error {
	opts, err := f.options()
	if err != nil {
		return err
	}
	opts.Anyway = f.anyway
	opts.OldFormat = f.oldFormat
	opts.OriginalSize = image.Pt(f.originalSize.Width, f.originalSize.Height)
	way := direction{action: envelope.Restoring, verb: "restored", convert: restoreFile}
	way.extensionFor = func(string) string { return "" }
	return f.run(ctx, operands, way, opts)
}

func restoreFile(ctx context.Context, t transfer) (envelope.Result, error) {
	result, err := envelope.Decrypt(ctx, t.dst, t.src, t.key, t.opts)
	if errors.Is(err, imgio.ErrInexact) {
		// Only a sealed file may be given any extension, and this one was not sealed.
		if _, unknown := imgio.ParseFormat(string(t.opts.Format)); unknown != nil {
			return result, failure.Usagef("%v", err)
		}
	}
	if errors.Is(err, envelope.ErrNotJPEG) { // The usual hint is for encrypt.
		const hint = "if another scheme scrambled this file, leave out --scheme dct"
		return result, failure.WithHint(files.About(t.srcName, err), hint)
	}
	if errors.Is(err, imgio.ErrMalformed) && !t.opts.Anyway {
		const hint = "get a whole copy of the file, or pass --anyway to restore what can be"
		return result, failure.WithHint(files.About(t.srcName, err), hint)
	}
	return result, err
}
