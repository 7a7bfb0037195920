package main

import (
	"time"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/program"
)

// programFlags name the user's own cipher.
type programFlags struct {
	cipher program.Cipher
	key    string
}

func (f *programFlags) declare(set *flags.Set, reporter *console.Reporter) {
	const usage = "run `COMMAND` to encrypt the PNG {in} into {out}; no shell reads it"
	f.cipher.Timeout = time.Minute
	f.cipher.Progress = func(run int) { reporter.Progress("run %d of your program", run) }

	flags.Parsed(set.Flag("cipher", usage), &f.cipher.Encipher, program.Parse)
	set.Flag("key", "put `TEXT` in place of {key} in the command").Text(&f.key)
	set.Flag("timeout", "stop a run of the command after `TIME` (default: 1m)").Duration(&f.cipher.Timeout)
}

// checkKey demands that --key and {key} come together.
func (f *programFlags) checkKey() error {
	takesKey := f.cipher.Encipher.TakesKey() || f.cipher.Decipher.TakesKey()
	switch {
	case takesKey && f.key == "":
		return failure.Usagef("the command has {key} in it, so --key TEXT is needed")
	case !takesKey && f.key != "":
		return failure.Usagef("--key takes the place of {key} in --cipher, which has none")
	}
	return nil
}
