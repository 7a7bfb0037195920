package main

import (
	"time"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/program"
	"example.com/scramble/permute/attack"
)

// programFlags name the user's own cipher.
type programFlags struct {
	cipher program.Cipher
	key    string
	budget time.Duration
}

func (f *programFlags) declare(set *flags.Set, reporter *console.Reporter) {
	c := &f.cipher
	f.budget = attack.DefaultBudget
	c.Timeout = time.Minute
	c.Progress = func(run int) { reporter.Progress("run %d of your cipher", run) }
	c.Warn = func(text string) { console.Warn("%s", text) }

	function := func(name, usage string, field *program.Function) {
		flags.Parsed(set.Flag(name, usage), field, program.ParseFunction)
	}
	command := func(name, usage string, field *program.Command) {
		flags.Parsed(set.Flag(name, usage), field, program.Parse)
	}
	function("cipher-function", "encrypt by `FUNCTION`, such as mine.py:encrypt or mine.m", &c.EncipherFunction)
	function("decipher-function", "decrypt by `FUNCTION`", &c.DecipherFunction)
	interpreter := set.Flag("interpreter", "run the functions by `PROGRAM` (default: python3 or octave-cli)")
	flags.Parsed(interpreter, &c.Interpreter, program.Split)
	command("cipher", "run `COMMAND` to encrypt the PNG {in} into {out}; no shell reads it", &c.Encipher)
	command("decipher", "run `COMMAND` to decrypt {in} into {out}", &c.Decipher)
	set.Flag("key", "pass `KEY` to the function, or put it in place of {key} in the command").Text(&f.key)
	set.Flag("timeout", "stop a run of the cipher after `TIME` (default: 1m)").Duration(&c.Timeout)
	set.Flag("budget", "begin no attack that would take longer than `TIME` (default: 5m)").Duration(&f.budget)

	set.Exclusive(&c.EncipherFunction, &c.Encipher, &c.Decipher)
	set.Exclusive(&c.Encipher, &c.DecipherFunction, &c.Interpreter)
}

func (f *programFlags) check() error {
	c := &f.cipher
	takesKey := c.Encipher.TakesKey() || c.Decipher.TakesKey()
	switch {
	case !c.IsGiven() && (c.HasInverse() || c.Interpreter != nil || f.key != ""):
		return failure.Usagef("the cipher is missing: name it with --cipher-function or --cipher")
	case c.IsFunction() && c.HasInverse() && c.EncipherFunction.Language() != c.DecipherFunction.Language():
		return failure.Usagef("the two functions must be in one language")
	case takesKey && f.key == "":
		return failure.Usagef("the command has {key} in it, so --key TEXT is needed")
	case !takesKey && f.key != "" && !c.IsFunction():
		return failure.Usagef("--key takes the place of {key} in --cipher, which has none")
	}
	return nil
}
