package main

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

func encryptCommand() *cli.Command {
	return flags.Bind(new(encryptFlags), &cli.Command{
		Name:      "encrypt",
		Usage:     "scramble images from a seed",
		UsageText: "scramble encrypt FILE|FOLDER|-... [flags]",
		Description: "Reads " + formatsRead() + `, and writes NAME.scrambled.png.
With --scheme dct or mosaic, a JPEG gives NAME.scrambled.jpg.
` + honesty + `
Each cell of a mosaic can be seen: small faces and text may be legible, and a jigsaw solver can undo it.

Stages:
` + stageTable() + `
Examples:
  scramble encrypt img.png --seed 42
  scramble encrypt photo.jpg --scheme dct               stays a JPEG, and loses nothing
  scramble encrypt photo.jpg --scheme mosaic            survives a chat app
  scramble encrypt img.png --region 40,60,200x120       hides only that rectangle
  scramble encrypt img.png --scheme blocks --seed 42    a tour for each 8×8 block
  scramble encrypt img.png --tour KnightsTour.txt       logged tours as the key
  scramble encrypt img.png --scheme tiles -o out.jpg    survives JPEG at the same size
  scramble encrypt passport.heic --seal                 really secret; any file
  scramble encrypt photos --recursive --out-dir hidden`,
	})
}

type encryptFlags struct {
	conversion
	seal bool
}

func (f *encryptFlags) Declare(set *flags.Set) {
	f.declareShared(set, "scramble only the rectangle `X,Y,WxH`, in pixels from the upright picture's top left")
	set.Flag("seal", "encrypt the file itself with age, and write that as an image of noise").Toggle(&f.seal)
	set.Exclusive(&f.seal, &f.scheme.stages, &f.scheme.block, &f.scheme.sameTour, &f.scheme.cells)
	set.Exclusive(&f.seal, &f.strip, &f.image.frame)
	set.Exclusive(&f.source.TourFile, &f.seal)
}

func (f *encryptFlags) Run(ctx context.Context, operands []string) error {
	if f.seal && len(f.regions) > 0 {
		return failure.Usagef("--region cannot go with --seal, which encrypts the whole file and not its pixels")
	}
	opts, err := f.options()
	if err != nil {
		return err
	}
	if err := checkScrambledFormat(opts.Scheme, opts.Format); err != nil {
		return err
	}
	way := direction{verb: "scrambled", watchesGrowth: !opts.Scheme.Alone(), convert: scrambleFile}
	if f.seal {
		way = direction{verb: "sealed", sealing: true, checkKey: warnIfWeak, convert: sealFile}
	}
	way.extension = scrambledExtension(opts.Scheme, opts.Format)
	return f.run(ctx, operands, way, opts)
}

// checkScrambledFormat refuses a format from which the scheme could not be undone.
func checkScrambledFormat(scheme permute.Scheme, format imgio.Format) error {
	if format == "" {
		return nil
	}
	if _, err := imgio.ParseFormat(string(format)); err != nil {
		return failure.Usagef("%v", err)
	}
	if isDCT(scheme) {
		return checkDCTOutput(format)
	}
	if format == imgio.JPEG && !scheme.SurvivesJPEG() {
		const why = "cannot write a JPEG: it is lossy, and this image can be restored only from its exact pixels"
		const hint = "write a PNG; or use --scheme mosaic, which survives a chat app, " +
			"or --scheme tiles, which survives JPEG at the same size\n" +
			"if the input is a JPEG, --scheme dct keeps it one and loses nothing"
		return failure.Error{Cause: errors.New(why), Hint: hint, Status: failure.StatusUsage}
	}
	return nil
}

// scrambledExtension returns "" if the scheme picks the format for each input.
func scrambledExtension(scheme permute.Scheme, asked imgio.Format) string {
	switch {
	case asked != "":
		return string(asked)
	case isDCT(scheme):
		return string(imgio.JPEG)
	case scheme.Alone():
		return ""
	}
	return string(imgio.PNG)
}

func scrambleFile(ctx context.Context, t transfer) (envelope.Result, error) {
	return envelope.Encrypt(ctx, t.dst, t.src, t.key, t.opts)
}

func sealFile(_ context.Context, t transfer) (envelope.Result, error) {
	return envelope.Seal(t.dst, t.src, filepath.Ext(t.srcName), t.key, t.opts)
}

func warnIfWeak(key permute.Key) {
	if text, _ := key.Seed(); seed.Weak(text) {
		console.Warn(seed.WeakWarning)
	}
}
