package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/attack"
)

func attackCommand() *cli.Command {
	return &cli.Command{
		Name:      "attack",
		Usage:     "break a scrambled image without its seed",
		UsageText: "scramble attack cipher|tour|probes|chosen|known|jigsaw ...",
		Description: `Example of an attack on your own cipher:
  scramble attack cipher secret.png --cipher-function mine.py:encrypt --key 42

Example of a chosen-plaintext attack by hand:
  scramble attack probes --size 256x256 --out-dir probes
  scramble encrypt probes --seed 42 --scheme default      the owner scrambles them
  scramble attack chosen img.scrambled.png probes/*.scrambled.png`,
		Subcommands: []*cli.Command{
			attackCipherCommand(),
			attackTourCommand(),
			attackProbesCommand(),
			attackChosenCommand(),
			attackKnownCommand(),
			attackJigsawCommand(),
		},
	}
}

// attackFlags are shared by the attacks that restore a victim, their first operand.
type attackFlags struct {
	workspace
	output string
	image  imageFlags
	json   bool // for the attacks that declare it
}

func (f *attackFlags) declareShared(set *flags.Set) {
	declareOutput(set, &f.output, "write to `FILE` (default: NAME.attacked.png)")
	f.image.declare(set)
	f.declareForceAndQuiet(set)
}

// readImages reads the operands. It names the output, and refuses a bad one before the attack begins.
func (f *attackFlags) readImages(operands []string) (victim *imgio.Image, others []*imgio.Image, err error) {
	usualName := strings.TrimSuffix(files.Stem(operands[0]), ".scrambled") + ".attacked.png"
	f.output = outputFor(operands[0], f.output, usualName)
	if f.json && f.output == files.Stdio {
		return nil, nil, failure.Usagef("--json and the image cannot both go to standard output")
	}
	var images []*imgio.Image
	for _, name := range operands {
		m, err := readStill(&f.guard, name, f.image)
		if err != nil {
			return nil, nil, err
		}
		images = append(images, m)
	}
	return images[0], images[1:], f.guard.CheckOutputs(f.output)
}

// writeResult saves the restored victim, and says what was achieved.
func (f *attackFlags) writeResult(operands []string, restored *imgio.Image, achieved string) error {
	if err := writeImage(&f.guard, f.output, restored, operands...); err != nil {
		return err
	}
	f.reporter.Say("%s → %s", achieved, files.OutputName(f.output))
	return nil
}

// printJSON prints nothing without --json.
func (f *attackFlags) printJSON(result map[string]any) error {
	if !f.json {
		return nil
	}
	return console.PrintJSON(result)
}

// judgeRestored warns of a result that is in doubt, and reports whether it rests on an assumption.
func judgeRestored(victim, restored *imgio.Image, examples []*imgio.Image) (assumed bool, err error) {
	verdict, err := attack.Judge(victim, restored, examples)
	if err == nil && verdict == attack.Noisy {
		console.Warn("the result looks like noise; if the picture was none, it was scrambled with another key")
	}
	return verdict != attack.Exact, err
}
