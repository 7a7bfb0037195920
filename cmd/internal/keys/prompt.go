package keys

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/shutdown"
)

// prompt asks for the seed on the terminal. A script has none, and is never asked.
func (s Source) prompt(stdinIsImage bool) (string, error) {
	keyboard := os.Stdin
	if stdinIsImage && !console.IsTerminal(os.Stdin) && console.IsTerminal(os.Stderr) {
		if terminal, err := os.Open("/dev/tty"); err == nil {
			defer terminal.Close()
			keyboard = terminal
		}
	}
	if !console.IsTerminal(keyboard) {
		return "", failure.Usagef("no seed: give --seed TEXT or --seed-file FILE, or set %s", SeedVariable)
	}
	if s.IsNew {
		return askNewSeed(keyboard)
	}
	seed, err := askHidden(keyboard, "Seed: ")
	if err == nil && seed == "" {
		return "", failure.Usagef("no seed was typed")
	}
	return seed, err
}

func askNewSeed(keyboard *os.File) (string, error) {
	seed, err := askHidden(keyboard, "Seed (leave empty to make a strong one): ")
	if err != nil {
		return "", err
	}
	if seed == "" {
		seed = strings.ToLower(rand.Text())
		console.Show("Your seed is " + seed + "\nKeep it: the image cannot be restored without it.\n")
		return seed, nil
	}
	again, err := askHidden(keyboard, "Seed again: ")
	if err != nil || again != seed {
		return "", failure.WithHint(errors.New("the two seeds differ"), "nothing was written; try again")
	}
	return seed, nil
}

// askHidden reads a line with the echo off.
func askHidden(keyboard *os.File, question string) (string, error) {
	fd := int(keyboard.Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	// ReadPassword turns the echo on again when it returns, but not after Ctrl-C.
	forget := shutdown.AtExit(func() { _ = term.Restore(fd, state) })
	defer forget()

	console.Show(question)
	answer, err := term.ReadPassword(fd)
	console.Show("\n")
	if err != nil {
		return "", fmt.Errorf("no seed was typed: %w", err)
	}
	return string(answer), nil
}
