package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
	"example.com/scramble/cmd/internal/program"
	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/cmd/internal/shutdown"
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

func reportCommand() *cli.Command {
	return flags.Bind(new(reportFlags), &cli.Command{
		Name:      "report",
		Usage:     "measure and attack a cipher on images, as a page that prints well",
		UsageText: "scramble report FILE...|FOLDER [flags]",
		Description: `Writes one self-contained HTML page, in which no seed or key appears. Its subject is your
own cipher, a --ciphered image, a --scheme or a --tour, beside seven baselines, or else our
own schemes. An image larger than 1024 pixels a side is scaled down first. encrypt gives
each picture a key of its own, so it needs --scheme default to match.

Several pictures or ciphers, or a folder of either, give a table with a row for each pair,
as reports/summary.html, .csv, .tex and .json, and each cipher's own report beside it.

Examples:
  scramble report img.png --cipher-function mine.py:encrypt --key 0.37 --name 'My cipher'
  scramble report img.png --cipher-function 'hill.py:Hill({key}).encode({image})' --key 7
  scramble report img.png --cipher-script main.m --author 'My name'
  scramble report pictures --cipher-function class --key 42
  scramble report img.png --cipher 'python3 mine.py {in} {out} {key}' --key 42
  scramble report img.png --ciphered img.enc.png
  scramble report img.png --tour mine.txt
  scramble report img.png --seed 42 -o report.html --figures figures`,
	})
}

type reportFlags struct {
	workspace
	source     keys.Source
	scheme     schemeFlags
	ciphered   string
	program    programFlags
	otherKey   string
	name       string
	author     string
	outDir     string
	json       bool
	output     string
	figuresDir string
	image      imageFlags

	stages  permute.Scheme  // what the flags of the scheme spell
	digests []report.Digest // of the files that have been read
}

func (f *reportFlags) Declare(set *flags.Set) {
	set.Operands(1, flags.Many)
	declareSeed(set, &f.source)
	f.scheme.declare(set)
	f.declareTour(set, &f.source)
	set.Flag("ciphered", "measure `FILE`, a cipher image of this image that was made elsewhere").Text(&f.ciphered)
	f.program.declare(set)
	set.Flag("other-key", "test sensitivity with `KEY` (default: each part of --key, barely changed)").Text(&f.otherKey)
	set.Flag("name", "call the subject `TEXT`").Text(&f.name)
	set.Flag("author", "put `TEXT` under the title").Text(&f.author)
	declareJSON(set, &f.json)
	declareOutput(set, &f.output, "write to `FILE` (default: NAME.report.html)")
	declareOutDir(set, &f.outDir)
	set.Flag("figures", "also save the pictures, plots and tables into `DIR`").Text(&f.figuresDir)
	f.image.declare(set)
	f.declareForceAndQuiet(set)
	set.Exclusive(&f.output, &f.outDir)
}

func (f *reportFlags) Run(ctx context.Context, operands []string) error {
	ciphers, err := f.check()
	if err != nil {
		return err
	}
	pictures, hasFolder, err := listFiles(operands, "images", imgio.HasExtension)
	if err != nil {
		return err
	}
	if ciphers == nil {
		ciphers = []*program.Cipher{nil} // The subject is no program.
	}
	if hasFolder || len(pictures) > 1 || len(ciphers) > 1 {
		return f.reportOnMany(ctx, pictures, ciphers)
	}
	return f.reportOnOne(ctx, pictures[0], ciphers[0])
}

func (f *reportFlags) reportOnOne(ctx context.Context, input string, cipher *program.Cipher) error {
	output := outputFor(input, f.output, files.Stem(input)+".report.html")
	if f.outDir != "" {
		output = filepath.Join(f.outDir, filepath.Base(files.Stem(input))+".report.html")
	}
	if f.json && output == files.Stdio {
		return failure.Usagef("--json and the page cannot both go to standard output")
	}
	request, err := f.request(input, cipher, f.name)
	if err != nil {
		return err
	}
	if err := f.guard.CheckOutputs(output); err != nil {
		return err
	}
	request.Seed, err = f.seed([]string{input})
	if err != nil {
		return err
	}

	return shutdown.Gracefully(func() error {
		page, err := makeReport(ctx, request, cipher)
		if page == nil {
			return program.KeepInput(files.About(input, err))
		}
		return cmp.Or(f.writeOne(page, input, output), err) // It may have been interrupted.
	})
}

func makeReport(ctx context.Context, request report.Request, cipher *program.Cipher) (*report.Report, error) {
	if cipher != nil {
		defer cipher.Close()
	}
	defer console.ClearProgress()
	return report.New(ctx, request)
}

func (f *reportFlags) writeOne(page *report.Report, input, output string) error {
	sources := []string{input, f.source.TourFile} // The report draws the first tour.
	if f.figuresDir != "" {
		if err := writeFolder(&f.guard, f.figuresDir, page.Parts(), sources, output); err != nil {
			return err
		}
	}
	if f.outDir != "" {
		if err := files.MakeFolder(f.outDir); err != nil {
			return err
		}
	}
	if err := f.guard.Write(output, page.WriteHTML, sources...); err != nil {
		return err
	}
	for _, err := range page.Errors {
		err = program.KeepInput(err)
		console.Warn("%v; %s", err, strings.ReplaceAll(failure.Hint(err), "\n", "; "))
	}
	if f.ciphered != "" {
		f.reporter.Say("the report cannot know whether %s came from this picture", files.InputName(f.ciphered))
	}
	for _, omission := range page.LeftOut {
		f.reporter.Say("left out: %s", omission)
	}
	f.reporter.Say("wrote the report on %s to %s", files.InputName(input), files.OutputName(output))
	if f.json {
		return console.PrintJSON(page)
	}
	return nil
}

// request reads the inputs of one report. It leaves the seed to the caller.
func (f *reportFlags) request(input string, cipher *program.Cipher, name string) (request report.Request, err error) {
	f.digests = nil
	request.Picture, err = f.readImage(input)
	if err != nil {
		return request, err
	}
	if cipher != nil {
		request.Subject, err = f.ownCipher(cipher, cmp.Or(name, "your cipher"))
	} else {
		request.Subject, err = f.subject(input)
	}
	if request.Subject != nil {
		request.Subject.Name = name
	}
	request.Files, request.Author = f.digests, f.author
	return request, err
}

// digest hashes a file while it is read, since standard input can be read only once.
func (f *reportFlags) digest(name string, read func(io.Reader) error) error {
	return f.guard.Read(name, func(r io.Reader) error {
		hash := sha256.New()
		if err := read(io.TeeReader(r, hash)); err != nil {
			return err
		}
		_, err := io.Copy(hash, r)
		f.digests = append(f.digests, report.NewDigest(filepath.Base(files.InputName(name)), hash.Sum(nil)))
		return err
	})
}

func (f *reportFlags) readImage(name string) (m *imgio.Image, err error) {
	err = f.digest(name, func(r io.Reader) (err error) {
		m, err = decodeStill(r, name, f.image)
		return err
	})
	return m, err
}

// check returns the user's ciphers, each with its file's own decryption if no other is named.
func (f *reportFlags) check() ([]*program.Cipher, error) {
	scheme, err := f.scheme.parse()
	if err != nil {
		return nil, err
	}
	f.stages = scheme
	isOurs := scheme != permute.Scheme{} || f.source.TourFile != ""
	isCiphered, hasProgram := f.ciphered != "", f.program.isGiven()
	switch {
	case isOurs && (isCiphered || hasProgram), isCiphered && hasProgram:
		return nil, failure.Usagef("a report has one subject: --scheme or --tour, or --ciphered, or your cipher")
	case f.name != "" && !isOurs && !isCiphered && !hasProgram:
		return nil, failure.Usagef("--name needs a subject, such as --cipher-function or --scheme")
	case scheme.Alone():
		return nil, failure.Usagef("the scheme %v works on whole files, and a report measures ciphers of pixels", scheme)
	case f.otherKey != "" && (f.program.key == "" || f.otherKey == f.program.key):
		return nil, failure.Usagef("--other-key needs a --key to differ from")
	case f.source.Tours.Transpose && f.source.TourFile == "":
		return nil, keys.ErrTransposeAlone()
	}
	if f.source.TourFile == "" {
		for _, option := range scheme.IgnoredBy(scheme) {
			warnIgnored(option, "no stage of this scheme reads it")
		}
	}

	ciphers, err := f.program.ciphers()
	for _, c := range ciphers {
		if !c.HasInverse() {
			c.DecipherFunction = c.EncipherFunction.Inverse()
		}
	}
	return ciphers, err
}

func (f *reportFlags) ownCipher(cipher *program.Cipher, name string) (*report.Subject, error) {
	for _, name := range cipher.Files() {
		if err := f.digest(name, func(io.Reader) error { return nil }); err != nil {
			return nil, err
		}
	}
	own := &report.OwnCipher{Cipher: cipher, Key: f.program.keyFor(cipher), Budget: f.program.budget}
	if own.Key != "" {
		own.KeyParts, own.OtherKey = cipher.KeyParts(own.Key), f.otherKey
	}
	own.Seeded = cipher.Seeded
	own.Expect = f.program.showProgress(cipher, name, &f.reporter)
	return report.OfCipher(own), nil
}

// subject returns nil for a report on our own schemes.
func (f *reportFlags) subject(input string) (*report.Subject, error) {
	scheme := f.stages
	switch {
	case f.ciphered != "":
		m, err := f.readImage(f.ciphered)
		if err != nil {
			return nil, err
		}
		return report.OfCipherImage(m), nil
	case f.source.TourFile != "":
		tours, err := f.source.ReadKeyTours(&f.guard, []string{input})
		if err != nil {
			return nil, err
		}
		return report.OfTours(tours, scheme), nil
	case scheme != permute.Scheme{}:
		return report.OfScheme(scheme), nil
	}
	return nil, nil
}

// seed asks for none if the subject has a key of its own. The seed then keys only the ciphers
// that stand beside it, for which any will do.
func (f *reportFlags) seed(operands []string) (string, error) {
	hasOwnKey := f.program.isGiven() || f.ciphered != "" || f.source.TourFile != ""
	if hasOwnKey && f.source.Text == "" && f.source.SeedFile == "" && !f.source.Ask {
		return "42", nil
	}
	return f.source.Seed(&f.guard, operands)
}
