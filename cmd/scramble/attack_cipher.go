package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/attack"
)

func attackCipherCommand() *cli.Command {
	return flags.Bind(new(attackCipherFlags), &cli.Command{
		Name:      "cipher",
		Usage:     "find out what kind of cipher a program is, and restore a victim of it",
		UsageText: "scramble attack cipher VICTIM --cipher 'COMMAND {in} {out}' [flags]",
		Description: `Runs the program on images of its own choosing, under the victim's key. Breaks a fixed
permutation of pixels, samples or bits, with or without a mask by XOR or addition, and
with or without chaining. Exits 1 for any other cipher, which need not be secure.

Example:
  scramble attack cipher secret.png --cipher 'python3 mine.py {in} {out} 42' -o found.png`,
	})
}

type attackCipherFlags struct {
	attackFlags
	program programFlags
}

func (f *attackCipherFlags) Declare(set *flags.Set) {
	set.Operands(1, 1)
	f.program.declare(set, &f.reporter)
	declareJSON(set, &f.json)
	f.declareShared(set)
}

func (f *attackCipherFlags) Run(ctx context.Context, operands []string) error {
	if f.program.cipher.Encipher == nil {
		return failure.Usagef("--cipher 'COMMAND {in} {out}' is needed")
	}
	if err := f.program.checkKey(); err != nil {
		return err
	}
	victim, _, err := f.readImages(operands)
	if err != nil {
		return err
	}
	found, err := attack.Cipher(ctx, victim, func(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
		return f.program.cipher.Encrypt(ctx, m, f.program.key)
	})
	console.ClearProgress()
	runs := english.Count(found.Queries, "run")
	if errors.Is(err, attack.ErrNotBroken) {
		const hint = "nothing was written; another attack may well break it"
		return cmp.Or(f.printFinding(found), failure.WithHint(fmt.Errorf("after %s, %w", runs, err), hint))
	}
	if err != nil {
		return err
	}

	if attack.LooksLikeNoise(found.Restored) {
		console.Warn("the result looks like noise; if the picture was none, it was encrypted with another key")
	}
	achieved := fmt.Sprintf("broke the cipher in %s: it is %s. The result encrypts to the victim", runs, found.Kind)
	if err := f.writeResult(operands, found.Restored, achieved); err != nil {
		return err
	}
	return f.printFinding(found)
}

func (f *attackCipherFlags) printFinding(found attack.Finding) error {
	return f.printJSON(map[string]any{"broken": found.Restored != nil, "kind": found.Kind, "queries": found.Queries})
}
