// Package keys gets the user's key: a seed from a flag, a file, the environment or a
// prompt, or else a file of tours.
package keys

import (
	"errors"
	"io"
	"os"
	"slices"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/tourfile"
	"example.com/scramble/internal/english"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
)

// SeedVariable is the environment variable that gives the seed where no flag does.
const SeedVariable = "SCRAMBLE_SEED"

// A Source is what the flags say of the key. The zero Source takes the seed from the
// environment, or else asks for it.
type Source struct {
	Text     string // the seed itself
	Ask      bool   // ask for the seed, even if the environment has one
	SeedFile string

	TourFile string
	Tours    knight.LogReader

	// Say, if set, is told how a file of tours was read.
	Say func(format string, args ...any)

	// IsNew marks a key that is being chosen, so that a typing error would lose the
	// image. A prompt then asks twice, and offers to make up a seed.
	IsNew bool
}

// Key returns the key. The inputs are the names of the command's images, one of which
// may have taken standard input.
func (s Source) Key(guard *files.Guard, inputs []string) (permute.Key, error) {
	if s.TourFile != "" {
		tours, err := s.ReadKeyTours(guard, inputs)
		if err != nil {
			return permute.Key{}, err
		}
		return permute.NewTourKey(tours)
	}
	if s.Tours.Transpose {
		return permute.Key{}, ErrTransposeAlone()
	}
	seed, err := s.Seed(guard, inputs)
	if err != nil {
		return permute.Key{}, err
	}
	return permute.NewKey(seed), nil
}

// KeyToRestore is like [Source.Key], and also returns the other keys that a file of tours may stand for.
func (s Source) KeyToRestore(
	guard *files.Guard, inputs []string,
) (key permute.Key, others func() []permute.Key, err error) {
	if s.TourFile == "" {
		key, err = s.Key(guard, inputs)
		return key, nil, err
	}
	if err := checkStdinIsFree(s.TourFile, inputs); err != nil {
		return permute.Key{}, nil, err
	}
	err = guard.Read(s.TourFile, func(r io.Reader) (err error) {
		key, others, err = tourfile.ToRestore(s.Tours, r)
		return err
	})
	return key, others, withHint(err)
}

// ErrTransposeAlone returns the error for --transpose without --tour.
func ErrTransposeAlone() error {
	return failure.Usagef("--transpose says how to read --tour, which is missing")
}

// Seed is like [Source.Key], for a command that takes no tours.
func (s Source) Seed(guard *files.Guard, inputs []string) (string, error) {
	if s.SeedFile != "" {
		if err := checkStdinIsFree(s.SeedFile, inputs); err != nil {
			return "", err
		}
		return files.Parse(guard, s.SeedFile, readSeed)
	}
	if s.Text != "" {
		return s.Text, nil
	}
	if seed := os.Getenv(SeedVariable); seed != "" && !s.Ask {
		return seed, nil
	}
	return s.prompt(slices.Contains(inputs, files.Stdio))
}

func checkStdinIsFree(keyFile string, inputs []string) error {
	if keyFile == files.Stdio && slices.Contains(inputs, files.Stdio) {
		return failure.Usagef("the key and the image cannot both come from standard input")
	}
	return nil
}

// ReadKeyTours returns the complete tours of TourFile, of which there is at least one.
func (s Source) ReadKeyTours(guard *files.Guard, inputs []string) ([]knight.Walk, error) {
	if err := checkStdinIsFree(s.TourFile, inputs); err != nil {
		return nil, err
	}
	log, err := ReadTours(guard, s.TourFile, s.Tours)
	if err != nil {
		return nil, err
	}
	tours, err := log.Key()
	if err != nil {
		const hint = "keep the tours of one size, or make one with 'scramble tour'"
		return nil, failure.WithHint(files.About(s.TourFile, err), hint)
	}
	if s.Say != nil {
		s.Say("the key is %s of %v, read as %s", english.Count(len(tours), "tour"), tours[0].Board, log.Reading)
	}
	return tours, nil
}

// ReadTours reads and verifies a file of tours.
func ReadTours(guard *files.Guard, name string, reader knight.LogReader) (knight.Log, error) {
	log, err := files.Parse(guard, name, reader.Read)
	return log, withHint(err)
}

func withHint(err error) error {
	switch {
	case err == nil || failure.Hint(err) != "":
		return err
	case errors.Is(err, knight.ErrAmbiguous):
		const hint = "which is meant? Keep only that one; or, if the pairs are (row, column), pass --transpose"
		return failure.WithHint(err, hint)
	case errors.As(err, new(*knight.MoveError)):
		const hint = "mend that move; 'scramble tour check --draw FILE.svg' shows it, with a1 at the top left"
		return failure.WithHint(err, hint)
	}
	return failure.WithHint(err, "give a list of squares, (x, y) pairs, a matrix of visit numbers, or a log")
}
