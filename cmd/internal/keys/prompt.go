package keys

import (
	"errors"
	"os"

	seeds "example.com/scramble/cmd/internal/seed"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
)

// prompt asks for the seed on the terminal. A script is known by a standard input
// that is no terminal, and is not asked. That sign is missing if the image comes
// from there, and then any terminal that the program has will do.
func (s Source) prompt(stdinIsImage bool) (string, error) {
	errNoSeed := failure.Usagef("no seed: give --seed TEXT or --seed-file FILE, or set %s", SeedVariable)
	if !stdinIsImage && !console.IsTerminal(os.Stdin) {
		return "", errNoSeed
	}
	terminal, err := openTerminal()
	if err != nil {
		return "", errNoSeed
	}
	defer terminal.close()

	if s.IsNew {
		return askNewSeed(terminal)
	}
	seed, err := terminal.ask("Seed: ")
	if err == nil && seed == "" {
		return "", errNothingTyped()
	}
	return seed, err
}

func askNewSeed(terminal *terminal) (string, error) {
	seed, err := terminal.ask("Seed (leave empty to make a strong one): ")
	if err != nil {
		return "", err
	}
	if seed == "" {
		seed = seeds.Strong()
		// A seed that could not be shown must not be used.
		return seed, terminal.show("Your seed is " + seed + "\nKeep it: the image cannot be restored without it.\n")
	}
	again, err := terminal.ask("Seed again: ")
	if err != nil {
		return "", err
	}
	if again != seed {
		return "", failure.WithHint(errors.New("the two seeds differ"), "nothing was written; try again")
	}
	return seed, nil
}

func errNothingTyped() error { return failure.Usagef("no seed was typed") }
