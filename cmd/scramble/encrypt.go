package main

import (
	"context"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/seed"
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
}

func (f *encryptFlags) Run(ctx context.Context, operands []string) error {
	opts, err := f.options()
	if err != nil {
		return err
	}
	way := direction{verb: "scrambled", watchesGrowth: !opts.Scheme.Alone(), convert: scrambleFile}
	if f.seal {
		way = direction{action: envelope.Sealing, verb: "sealed", checkKey: warnIfWeak, convert: sealFile}
	}
	way.extension = string(opts.ScrambledFormat(way.action))
	return f.run(ctx, operands, way, opts)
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
