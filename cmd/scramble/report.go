package main

import (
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
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

func reportCommand() *cli.Command {
	return flags.Bind(new(reportFlags), &cli.Command{
		Name:      "report",
		Usage:     "measure and attack a cipher on one image, as a page that prints well",
		UsageText: "scramble report FILE [flags]",
		Description: `Writes one self-contained HTML page, in which no seed or key appears. Its subject is your
own cipher, a --ciphered image, a --scheme or a --tour, beside five baselines, or else our
own schemes. An image larger than 1024 pixels a side is scaled down first. encrypt gives
each picture a key of its own, so it needs --scheme default to match.

Examples:
  scramble report img.png --cipher-function mine.py:encrypt --key 0.37 --name 'My cipher'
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
	json       bool
	output     string
	figuresDir string
	image      imageFlags

	digests []report.Digest // of the files that have been read
}

func (f *reportFlags) Declare(set *flags.Set) {
	set.Operands(1, 1)
	declareSeed(set, &f.source)
	f.scheme.declare(set)
	f.declareTour(set, &f.source)
	set.Flag("ciphered", "measure `FILE`, a cipher image of this image that was made elsewhere").Text(&f.ciphered)
	f.program.declare(set, &f.reporter)
	set.Flag("other-key", "test sensitivity with `KEY` (default: --key, changed as little as can be)").Text(&f.otherKey)
	set.Flag("name", "call the subject `TEXT`").Text(&f.name)
	declareJSON(set, &f.json)
	declareOutput(set, &f.output, "write to `FILE` (default: NAME.report.html)")
	set.Flag("figures", "also save the pictures, plots and tables into `DIR`").Text(&f.figuresDir)
	f.image.declare(set)
	f.declareForceAndQuiet(set)
}

func (f *reportFlags) Run(ctx context.Context, operands []string) error {
	defer f.program.cipher.Close()
	input := operands[0]
	output := outputFor(input, f.output, files.Stem(input)+".report.html")
	request, err := f.request(operands, output)
	if err != nil {
		return err
	}
	page, err := report.New(ctx, request)
	console.ClearProgress()
	if err != nil {
		return program.KeepInput(files.About(input, err))
	}

	sources := []string{input, f.source.TourFile} // The report draws the first tour.
	if f.figuresDir != "" {
		if err := writeFolder(&f.guard, f.figuresDir, page.Parts(), sources, output); err != nil {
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

// request reads the inputs, and refuses a bad output before anything is measured.
func (f *reportFlags) request(operands []string, output string) (report.Request, error) {
	scheme, err := f.scheme.parse()
	if err != nil {
		return report.Request{}, err
	}
	if err := f.check(scheme, output); err != nil {
		return report.Request{}, err
	}
	var request report.Request
	if request.Picture, err = f.readImage(operands[0]); err != nil {
		return report.Request{}, err
	}
	if request.Subject, err = f.subject(scheme, operands); err != nil {
		return report.Request{}, err
	}
	if request.Subject != nil {
		request.Subject.Name = f.name
	}
	if err := f.guard.CheckOutputs(output); err != nil {
		return report.Request{}, err
	}
	request.Files = f.digests
	request.Seed, err = f.seed(operands)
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

func (f *reportFlags) hasProgram() bool { return f.program.cipher.IsGiven() }

func (f *reportFlags) check(scheme permute.Scheme, output string) error {
	isOurs := scheme != permute.Scheme{} || f.source.TourFile != ""
	isCiphered := f.ciphered != ""
	switch {
	case isOurs && (isCiphered || f.hasProgram()), isCiphered && f.hasProgram():
		return failure.Usagef("a report has one subject: --scheme or --tour, or --ciphered, or your cipher")
	case f.name != "" && !isOurs && !isCiphered && !f.hasProgram():
		return failure.Usagef("--name needs a subject, such as --cipher-function or --scheme")
	case scheme.Alone():
		return failure.Usagef("the scheme %v works on whole files, and a report measures ciphers of pixels", scheme)
	case f.otherKey != "" && (f.program.key == "" || f.otherKey == f.program.key):
		return failure.Usagef("--other-key needs a --key to differ from")
	case f.json && output == files.Stdio:
		return failure.Usagef("--json and the page cannot both go to standard output")
	case f.source.Tours.Transpose && f.source.TourFile == "":
		return keys.ErrTransposeAlone()
	}
	return f.program.check()
}

func (f *reportFlags) ownCipher() (*report.Subject, error) {
	cipher := &f.program.cipher
	for _, name := range cipher.Files() {
		if err := f.digest(name, func(io.Reader) error { return nil }); err != nil {
			return nil, err
		}
	}
	own := &report.OwnCipher{Cipher: cipher, Key: f.program.key, Budget: f.program.budget, Seeded: cipher.Seeded}
	own.OtherKey, own.KeyDifference = f.otherKey, "as its user chose"
	if own.Key != "" && own.OtherKey == "" {
		own.OtherKey, own.KeyDifference = program.NearKey(own.Key)
	}
	return report.OfCipher(own), nil
}

// subject returns nil for a report on our own schemes.
func (f *reportFlags) subject(scheme permute.Scheme, operands []string) (*report.Subject, error) {
	switch {
	case f.hasProgram():
		return f.ownCipher()
	case f.ciphered != "":
		m, err := f.readImage(f.ciphered)
		if err != nil {
			return nil, err
		}
		return report.OfCipherImage(m), nil
	case f.source.TourFile != "":
		tours, err := f.source.ReadKeyTours(&f.guard, operands)
		if err != nil {
			return nil, err
		}
		return report.OfTours(tours, scheme), nil
	case scheme != permute.Scheme{}:
		for _, option := range scheme.IgnoredBy(scheme) {
			warnIgnored(option, "no stage of this scheme reads it")
		}
		return report.OfScheme(scheme), nil
	}
	return nil, nil
}

// seed asks for none if the subject has a key of its own. The seed then keys only the ciphers
// that stand beside it, for which any will do.
func (f *reportFlags) seed(operands []string) (string, error) {
	hasOwnKey := f.hasProgram() || f.ciphered != "" || f.source.TourFile != ""
	if hasOwnKey && f.source.Text == "" && f.source.SeedFile == "" && !f.source.Ask {
		return "42", nil
	}
	return f.source.Seed(&f.guard, operands)
}
