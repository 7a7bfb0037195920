package main

import (
	"slices"
	"time"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/program"
	"example.com/scramble/permute/attack"
)

// programFlags name the user's own ciphers.
type programFlags struct {
	functions, scripts [][]program.Function // A folder gives several.
	commands           []program.Command

	decipherFunction program.Function
	decipher         program.Command
	interpreter      program.Command
	answers          []string
	result           string
	key              string
	timeout, budget  time.Duration
}

func (f *programFlags) declare(set *flags.Set) {
	f.timeout, f.budget = time.Minute, attack.DefaultBudget

	function := set.Flag("cipher-function", "encrypt by `FUNCTION`: mine.py, mine.m:f or 'mine.py:f({image}, {key})'")
	flags.EachParsed(function, &f.functions, program.ParseEncryptions)
	flags.Parsed(set.Flag("decipher-function", "decrypt by `FUNCTION`"), &f.decipherFunction, program.ParseDecryption)
	script := set.Flag("cipher-script", "encrypt by the script or notebook `FILE`, whatever picture it reads")
	flags.EachParsed(script, &f.scripts, program.ParseScripts)
	set.Flag("answer", "answer each input() in turn with `TEXT`, which may be {key}").Texts(&f.answers)
	set.Flag("result", "take a script's file or variable `NAME` as its cipher image").Text(&f.result)
	interpreter := set.Flag("interpreter", "run the code by `PROGRAM` (default: python3 or octave-cli)")
	flags.Parsed(interpreter, &f.interpreter, program.Split)

	command := set.Flag("cipher", "run `COMMAND`, with no shell, to encrypt the PNG {in} into {out}")
	flags.EachParsed(command, &f.commands, program.Parse)
	flags.Parsed(set.Flag("decipher", "run `COMMAND` to decrypt {in} into {out}"), &f.decipher, program.Parse)

	set.Flag("key", "pass `KEY` to the function, or put it in place of {key}").Text(&f.key)
	set.Flag("timeout", "stop a run of the cipher after `TIME` (default: 1m)").Duration(&f.timeout)
	set.Flag("budget", "spend at most `TIME` on one attack or report (default: 5m)").Duration(&f.budget)

	set.Exclusive(&f.decipher, &f.functions, &f.scripts)
	set.Exclusive(&f.commands, &f.decipherFunction)
}

func (f *programFlags) isGiven() bool { return len(f.functions)+len(f.scripts)+len(f.commands) > 0 }

// ciphers returns all that the flags name. None has been started.
func (f *programFlags) ciphers() (ciphers []*program.Cipher, err error) {
	add := func(function program.Function, command program.Command) {
		ciphers = append(ciphers, &program.Cipher{
			EncipherFunction: function, DecipherFunction: f.decipherFunction, Encipher: command, Decipher: f.decipher,
			Interpreter: f.interpreter, Answers: f.answers, Result: f.result, Timeout: f.timeout,
			Warn: func(text string) { console.Warn("%s", text) },
		})
	}
	for _, function := range slices.Concat(slices.Concat(f.functions, f.scripts)...) {
		add(function, nil)
	}
	for _, command := range f.commands {
		add(program.Function{}, command)
	}
	return ciphers, f.check(ciphers)
}

func (f *programFlags) check(ciphers []*program.Cipher) error {
	hasInverse := f.decipher != nil || f.decipherFunction != program.Function{}
	isAboutCode := f.interpreter != nil || f.answers != nil || f.result != ""
	switch {
	case ciphers == nil && (hasInverse || isAboutCode || f.key != ""):
		return failure.Usagef("the cipher is missing: name it with --cipher-function, --cipher-script or --cipher")
	case ciphers == nil:
		return nil
	case isAboutCode && !slices.ContainsFunc(ciphers, (*program.Cipher).IsFunction):
		return failure.Usagef("--interpreter, --answer and --result are for functions and scripts, and not for --cipher")
	case hasInverse && len(ciphers) > 1:
		return failure.Usagef("a decryption goes with one cipher; of several, each file's own decrypt is used")
	case hasInverse && ciphers[0].EncipherFunction.IsOctave() != f.decipherFunction.IsOctave():
		return failure.Usagef("the two functions must be in one language")
	case f.key == "" && slices.ContainsFunc(ciphers, (*program.Cipher).NeedsKey):
		return failure.Usagef("the cipher has {key} in it, so --key TEXT is needed")
	case f.key != "" && !slices.ContainsFunc(ciphers, (*program.Cipher).TakesKey):
		return failure.Usagef("--key takes the place of {key} in a command, a call or an --answer, and there is none")
	}
	return nil
}

// keyFor returns "" for a cipher that no key would reach.
func (f *programFlags) keyFor(c *program.Cipher) string {
	if !c.TakesKey() {
		return ""
	}
	return f.key
}

// showProgress returns what tells of the runs that lie ahead.
func (f *programFlags) showProgress(c *program.Cipher, name string, reporter *console.Reporter) (expect func(int)) {
	meter := &program.Meter{Name: console.Printable(name), Budget: f.budget}
	c.Progress = func() { reporter.Progress("%s", meter.Begin(time.Now())) }
	return meter.Expect
}
