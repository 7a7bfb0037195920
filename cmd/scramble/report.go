package main

import (
	"context"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
	"example.com/scramble/cmd/internal/program"
	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/permute"
)

func reportCommand() *cli.Command {
	return flags.Bind(new(reportFlags), &cli.Command{
		Name:      "report",
		Usage:     "measure and attack a cipher on one image, as a page that prints well",
		UsageText: "scramble report FILE [flags]",
		Description: `Writes one self-contained HTML page, in which no seed or key appears. Its subject is
our own schemes, or else a --scheme, a --tour, a --ciphered image or a --cipher program,
beside the default and five baselines. An image larger than 1024 pixels a side is scaled
down first. encrypt gives each picture a key of its own, so it needs --scheme default to match.

Examples:
  scramble report img.png --seed 42 -o report.html --figures figures
  scramble report img.png --tour mine.txt
  scramble report img.png --ciphered img.enc.png
  scramble report img.png --cipher 'python3 mine.py {in} {out} {key}' --key 42`,
	})
}

type reportFlags struct {
	workspace
	source     keys.Source
	scheme     schemeFlags
	ciphered   string
	program    programFlags
	otherKey   string
	output     string
	figuresDir string
	image      imageFlags
}

func (f *reportFlags) Declare(set *flags.Set) {
	set.Operands(1, 1)
	declareSeed(set, &f.source)
	f.scheme.declare(set)
	f.declareTour(set, &f.source)
	set.Flag("ciphered", "measure `FILE`, a cipher image of this image that was made elsewhere").Text(&f.ciphered)
	f.program.declare(set, &f.reporter)
	decipher := &f.program.cipher.Decipher
	flags.Parsed(set.Flag("decipher", "run `COMMAND` to decrypt {in} into {out}"), decipher, program.Parse)
	set.Flag("other-key", "test sensitivity with `TEXT` (default: --key with one bit changed)").Text(&f.otherKey)
	declareOutput(set, &f.output, "write to `FILE` (default: NAME.report.html)")
	set.Flag("figures", "also save the pictures, plots and tables into `DIR`").Text(&f.figuresDir)
	f.image.declare(set)
	f.declareForceAndQuiet(set)
}

func (f *reportFlags) Run(ctx context.Context, operands []string) error {
	input := operands[0]
	scheme, err := f.scheme.parse()
	if err != nil {
		return err
	}
	if err := f.check(scheme); err != nil {
		return err
	}
	m, err := readStill(&f.guard, input, f.image)
	if err != nil {
		return err
	}
	output := f.outputName(input)
	if err := f.guard.CheckOutputs(output); err != nil {
		return err
	}
	subject, err := f.subject(scheme, operands)
	if err != nil {
		return err
	}
	seedText, err := f.seed(operands)
	if err != nil {
		return err
	}

	title := filepath.Base(files.InputName(input))
	page, err := report.New(ctx, m, title, seedText, subject)
	if err != nil {
		return files.About(input, err)
	}
	sources := []string{input, f.source.TourFile} // The report draws the first tour.
	if f.figuresDir != "" {
		if err := writeFolder(&f.guard, f.figuresDir, page.Files(), sources, output); err != nil {
			return err
		}
	}
	if err := f.guard.Write(output, page.WriteHTML, sources...); err != nil {
		return err
	}
	for _, omission := range page.LeftOut {
		f.reporter.Say("left out: %s", omission)
	}
	f.reporter.Say("wrote the report on %s to %s", files.InputName(input), files.OutputName(output))
	return nil
}

func (f *reportFlags) hasProgram() bool { return f.program.cipher.Encipher != nil }

func (f *reportFlags) check(scheme permute.Scheme) error {
	isOurs := scheme != permute.Scheme{} || f.source.TourFile != ""
	isCiphered := f.ciphered != ""
	switch {
	case isOurs && (isCiphered || f.hasProgram()), isCiphered && f.hasProgram():
		return failure.Usagef("a report has one subject: --scheme or --tour, or --ciphered, or --cipher")
	case scheme.Alone():
		return failure.Usagef("the scheme %v works on whole files, and a report measures ciphers of pixels", scheme)
	case !f.hasProgram() && (f.program.cipher.Decipher != nil || f.program.key != "" || f.otherKey != ""):
		return failure.Usagef("--decipher, --key and --other-key belong to --cipher, which is missing")
	case f.otherKey != "" && (f.program.key == "" || f.otherKey == f.program.key):
		return failure.Usagef("--other-key needs a --key to differ from")
	case f.source.Tours.Transpose && f.source.TourFile == "":
		return keys.ErrTransposeAlone()
	}
	return f.program.checkKey()
}

// subject returns nil for a report on our own schemes.
func (f *reportFlags) subject(scheme permute.Scheme, operands []string) (*report.Subject, error) {
	switch {
	case f.hasProgram():
		return report.OfCipher(&f.program.cipher, f.program.key, f.otherKey), nil
	case f.ciphered != "":
		m, err := readStill(&f.guard, f.ciphered, f.image)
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

func (f *reportFlags) outputName(input string) string {
	switch {
	case f.output != "":
		return f.output
	case input == files.Stdio:
		return files.Stdio
	}
	return files.Stem(input) + ".report.html"
}
