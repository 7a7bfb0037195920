package main

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/scramble/knight"
	"example.com/scramble/permute"
)

const (
	seedVariable = "SCRAMBLE_SEED"
	maxSeedFile  = 1 << 16
)

func seedFlags() []cli.Flag {
	return []cli.Flag{
		option("seed", "any `TEXT`; other users may see it in the process list (default: $"+seedVariable+", or a prompt)", "s"),
		option("seed-file", "read the seed from `FILE`, less one line ending"),
	}
}

// seed finds the seed. A new one is asked for twice, and may be made up.
func (c *call) seed(isNew bool) (string, error) {
	c.exclusive("seed", "seed-file")
	switch given := c.String("seed"); {
	case c.err != nil:
		return "", c.err
	case c.IsSet("seed-file"):
		return c.seedFile(c.String("seed-file"))
	case given != "" && given != askSeed:
		return given, nil
	case given == "" && os.Getenv(seedVariable) != "":
		return os.Getenv(seedVariable), nil
	}
	return c.promptSeed(isNew)
}

func (c *call) onlyOneStdin(name string) error {
	if name == stdio && slices.Contains(c.Args().Slice(), stdio) {
		return c.usagef("the key and the image cannot both come from standard input")
	}
	return nil
}

func (c *call) seedFile(name string) (seed string, err error) {
	if err := c.onlyOneStdin(name); err != nil {
		return "", err
	}
	err = c.read(name, func(r io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(r, maxSeedFile+1))
		if err != nil {
			return err
		}
		seed, err = seedIn(data)
		return err
	})
	return seed, err
}

// seedIn undoes what an editor or a shell adds to a line of text: a byte-order
// mark, UTF-16, and one line ending.
func seedIn(data []byte) (string, error) {
	if len(data) > maxSeedFile {
		return "", fmt.Errorf("a seed file may hold up to %d bytes; check that this is the right file", maxSeedFile)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) || bytes.ContainsRune(data, 0) {
		return "", errors.New("the seed file is not UTF-8 text, nor UTF-16 with a byte-order mark; save it as UTF-8")
	}
	seed := strings.TrimSuffix(strings.TrimSuffix(string(data), "\n"), "\r")
	if seed == "" {
		return "", errors.New("the seed file is empty; put the seed in it")
	}
	if seed != strings.TrimSpace(seed) || strings.ContainsAny(seed, "\r\n") {
		warn("the seed file has spaces at an end or more than one line, and all of that counts as part of the seed")
	}
	return seed, nil
}

func (c *call) promptSeed(isNew bool) (string, error) {
	tty := os.Stdin
	if !isTerminal(tty) && slices.Contains(c.Args().Slice(), stdio) && isTerminal(os.Stderr) {
		if own, err := os.Open("/dev/tty"); err == nil { // stdin is the image
			defer own.Close()
			tty = own
		}
	}
	if !isTerminal(tty) {
		return "", c.usagef("no seed: give --seed TEXT or --seed-file FILE, or set %s", seedVariable)
	}
	question := "Seed: "
	if isNew {
		question = "Seed (leave empty to make a strong one): "
	}
	seed, err := askHidden(tty, question)
	switch {
	case err != nil:
		return "", err
	case seed == "" && isNew:
		seed = strings.ToLower(rand.Text())
		screen.print("Your seed is " + seed + "\nKeep it: the image cannot be restored without it.\n")
	case seed == "":
		return "", c.usagef("no seed was typed")
	case isNew:
		if again, err := askHidden(tty, "Seed again: "); err != nil || again != seed {
			return "", withHint(errors.New("the two seeds differ"), "nothing was written; try again")
		}
	}
	return seed, nil
}

func askHidden(tty *os.File, question string) (string, error) {
	fd := int(tty.Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	_ = guarded(func(pending map[any]func()) error {
		pending[tty] = func() { _ = term.Restore(fd, state) }
		return nil
	})
	screen.print(question)
	answer, err := term.ReadPassword(fd)
	screen.print("\n")
	if err != nil {
		return "", fmt.Errorf("no seed was typed: %w", err)
	}
	return string(answer), nil
}

// readLog reads and verifies a file of tours, on the board given by --size if any.
func (c *call) readLog(name string, board knight.Board) (log knight.Log, err error) {
	err = c.read(name, func(r io.Reader) error {
		log, err = knight.ReadLog(r, board)
		return err
	})
	if err != nil && hintFor(err) == "" {
		err = withHint(err, "give a log as 'scramble tour' writes it, a list of squares, or a matrix of visit numbers with no headings")
	}
	return log, err
}

func (c *call) key(isNew bool) (permute.Key, error) {
	if !c.IsSet("tour") {
		seed, err := c.seed(isNew)
		return permute.NewKey(seed), err
	}
	name, board := c.String("tour"), c.size("size", c.maxPixels())
	if err := cmp.Or(c.err, c.onlyOneStdin(name)); err != nil {
		return permute.Key{}, err
	}
	log, err := c.readLog(name, board)
	if err != nil {
		return permute.Key{}, err
	}
	if len(log.Tours) == 0 {
		return permute.Key{}, withHint(fmt.Errorf("%s holds no complete tour of the %v board", display(name), log.Board), "make one with 'scramble tour'")
	}
	return permute.NewTourKey(log.Tours)
}
