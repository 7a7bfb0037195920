package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"sync"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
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
		Description: fourWays + `

Reads ` + formatsRead() + `, and writes NAME.scrambled.png.
A JPEG stays a JPEG. A picture that would lose something, such as a HEIC, is sealed.
To send any result but that of --chat through a chat app, zip it.

Examples:
  scramble encrypt img.png --seed 42
  scramble encrypt img.png --region 40,60,200x120
  scramble encrypt passport.jpg --chat
  scramble encrypt class.jpg --chat --region 4,2,90x99  only that face, through a chat app
  scramble encrypt passport.pdf --seal
  scramble encrypt photos --recursive --out-dir hidden  run it again to add what is new

The stages are for study: they treat every picture alike, and so can be broken.
` + stageTable() + `
  scramble encrypt img.png --scheme blocks --seed 42    a tour for each 8×8 block
  scramble encrypt img.png --tour KnightsTour.txt       logged tours as the key`,
	})
}

type encryptFlags struct {
	conversion
	seal bool
	chat bool
	all  bool
}

func (f *encryptFlags) Declare(set *flags.Set) {
	f.declareShared(set, "hide only the rectangle `X,Y,WxH`, in pixels from the picture's top left")
	set.Flag("seal", "hide any file, as a picture of noise").Toggle(&f.seal)
	set.Flag("chat", "hide a picture or a small file, as grey squares that survive a chat app").Toggle(&f.chat)
	set.Flag("all", "take hidden files too, and seal any file that is no picture").Toggle(&f.all)
	set.Exclusive(&f.seal, &f.chat)
	set.Exclusive(&f.all, &f.chat, &f.source.TourFile)
	set.Group("How to hide", &f.regions, &f.chat, &f.seal)
	f.group(set, &f.all)
}

func (f *encryptFlags) Run(ctx context.Context, operands []string) error {
	opts, err := f.options()
	if err != nil {
		return err
	}
	opts.Chat, opts.SealOthers = f.chat, f.all
	way := direction{verb: "scrambled", convert: scrambleFile, advise: f.adviser()}
	way.extensionFor = func(input string) string {
		source, known := files.FormatOf(input)
		if !known {
			return ""
		}
		return string(opts.ScrambledFormat(source, f.source.TourFile != ""))
	}
	if len(opts.Regions) > 0 && (!opts.Scheme.Named() || opts.Scheme.Alone()) {
		way.checkKey = warnIfWeak
	}
	if f.chat || opts.Scheme.String() == chatScheme {
		way.verb, way.checkKey, way.takesAnyFile = "encrypted", warnIfWeak, true
	}
	if f.seal {
		way = direction{action: envelope.Sealing, verb: "sealed", checkKey: warnIfWeak, convert: sealFile}
		way.takesAnyFile = true
		way.extensionFor = func(string) string { return string(cmp.Or(opts.Format, imgio.PNG)) }
	}
	return f.run(ctx, operands, way, opts)
}

// chatScheme is the long way to say --chat.
const chatScheme = "chat"

// adviser returns what follows the line of a picture that was encrypted unasked. A batch says each thing once.
func (f *encryptFlags) adviser() func(permute.Key, envelope.Result) {
	var ofSeed, ofStudy sync.Once
	return func(key permute.Key, result envelope.Result) {
		ofSeed.Do(func() { warnIfWeak(key) })
		if result.Whole {
			ofStudy.Do(func() { f.reporter.Say("scramble: hint: %s", studyHint) })
		}
	}
}

const studyHint = "for study, with another seed, --scheme default uses tours and leaves the text readable"

func scrambleFile(ctx context.Context, t transfer) (envelope.Result, error) {
	t.opts.Extension = filepath.Ext(t.srcName)
	result, err := envelope.Encrypt(ctx, t.dst, t.src, t.key, t.opts)
	switch {
	case errors.Is(err, envelope.ErrLossy):
		err = tooLossy(files.About(t.srcName, err))
	case errors.Is(err, imgio.ErrMalformed):
		const hint = "get a whole copy of the file; --seal keeps any file just as it is"
		err = failure.WithHint(files.About(t.srcName, err), hint)
	}
	return result, err
}

func sealFile(_ context.Context, t transfer) (envelope.Result, error) {
	return envelope.Seal(t.dst, t.src, filepath.Ext(t.srcName), t.key, t.opts)
}

func warnIfWeak(key permute.Key) {
	if text, seeded := key.Seed(); seeded && seed.Weak(text) {
		console.Warn(seed.WeakWarning)
	}
}
