package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/program"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute/attack"
)

func attackCipherCommand() *cli.Command {
	return flags.Bind(new(attackCipherFlags), &cli.Command{
		Name:      "cipher",
		Usage:     "find out what kind of cipher yours is, and restore a victim of it",
		UsageText: "scramble attack cipher VICTIM --cipher-function F|--cipher-script FILE|--cipher COMMAND [flags]",
		Description: `Runs the cipher on images of its own choosing, under the victim's key. Breaks a fixed
permutation with any mask or substitution, chained or not, and small affine ciphers, such
as Hill's or rounds of XOR. Given the decryption, it breaks affine ciphers of any size.
For any other cipher it says what it has learnt, and exits 1.

Examples:
  scramble attack cipher secret.png --cipher-function mine.py:encrypt --key 0.37
  scramble attack cipher secret.png --cipher-script main.m
  scramble attack cipher secret.png --cipher 'python3 mine.py {in} {out} 42' -o found.png`,
	})
}

// usualRuns is about how many tell what kind a cipher is.
const usualRuns = 12

type attackCipherFlags struct {
	attackFlags
	program programFlags
}

func (f *attackCipherFlags) Declare(set *flags.Set) {
	set.Operands(1, 1)
	f.program.declare(set)
	declareJSON(set, &f.json)
	f.declareShared(set)
}

func (f *attackCipherFlags) Run(ctx context.Context, operands []string) error {
	ciphers, err := f.program.ciphers()
	switch {
	case !f.program.isGiven():
		return failure.Usagef("--cipher-function FUNCTION, --cipher-script FILE or --cipher 'COMMAND {in} {out}' is needed")
	case err != nil:
		return err
	case len(ciphers) > 1:
		return failure.Usagef("a victim has one cipher, and %d are named; report takes several", len(ciphers))
	}
	cipher, key := ciphers[0], f.program.key
	defer cipher.Close()
	victim, _, err := f.readImages(operands)
	if err != nil {
		return err
	}

	target := attack.Target{Budget: f.program.budget, Foreign: true, DrawsKey: cipher.Seeded}
	target.ReadsFile = cipher.ReadsFile
	target.Expect = f.program.showProgress(cipher, "your cipher", &f.reporter)
	target.Expect(usualRuns)
	target.Encrypt = func(ctx context.Context, m *imgio.Image) (*imgio.Image, error) { return cipher.Encrypt(ctx, m, key) }
	if cipher.HasInverse() {
		target.Decrypt = func(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
			return cipher.Decrypt(ctx, m, key)
		}
	}
	found, err := attack.Cipher(ctx, victim, target)
	console.ClearProgress()
	runs := english.Count(found.Queries, "run")
	if errors.Is(err, attack.ErrNotBroken) {
		err = program.KeepInput(err)
		hint := "nothing was written; " + cmp.Or(failure.Hint(err), "another attack may well break it")
		return cmp.Or(f.printFinding(found, err), failure.WithHint(fmt.Errorf("after %s, %w", runs, err), "%s", hint))
	}
	if err != nil {
		return program.KeepInput(err)
	}

	achieved := fmt.Sprintf("broke the cipher in %s: it is %s. ", runs, found.Kind)
	switch {
	case found.InDoubt > 0:
		const format = "It loses information, so that even its key leaves %d of %d samples in doubt. The nearest picture"
		achieved += fmt.Sprintf(format, found.InDoubt, len(found.Restored.Pix()))
	case found.LosesInformation:
		achieved += "It loses information, but none of this picture's. The result encrypts to the victim"
	default:
		achieved += "The result encrypts to the victim"
	}
	if err := f.writeResult(operands, found.Restored, achieved); err != nil {
		return err
	}
	return f.printFinding(found, nil)
}

func (f *attackCipherFlags) printFinding(found attack.Finding, notBroken error) error {
	result := map[string]any{"broken": found.Restored != nil, "kind": found.Kind, "queries": found.Queries}
	if found.LosesInformation {
		result["loses_information"], result["in_doubt"] = true, found.InDoubt
	}
	if notBroken != nil {
		result["reason"] = notBroken.Error()
		result["findings"] = found.Traits
	}
	return f.printJSON(result)
}
