// Package program runs a user's own cipher: a command that turns one PNG file into another, or a
// function or a script in Python or Octave. It is the only place that starts a program for a cipher, and what
// it starts comes from the command line alone.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute/lab"
)

// A Cipher is a lab.Cipher made of one or two commands, or of one or two functions in the same
// language. It runs one at a time, since a program may keep files of its own. It must be closed.
type Cipher struct {
	Encipher, Decipher                 Command  // nil if there is none
	EncipherFunction, DecipherFunction Function // zero if there is none
	Interpreter                        Command  // nil for the language's usual one
	Answers                            []string // to each input() in turn
	Result                             string   // the file or the variable of a script that is its result
	Timeout                            time.Duration
	Progress                           func() // is called as each run begins
	Warn                               func(text string)

	mu        sync.Mutex
	runs      int
	workspace *workspace // nil until a function is called
	callers   [2]caller  // for each way
	compared  bool       // Two runs of the function have been compared.
	seeded    atomic.Bool
}

// A way is one of a cipher's two.
type way int

const (
	encrypting way = iota
	decrypting
)

// IsGiven reports whether there is anything to encrypt with.
func (c *Cipher) IsGiven() bool { return c.Encipher != nil || c.IsFunction() }

// IsFunction reports whether the cipher is made of functions.
func (c *Cipher) IsFunction() bool { return c.EncipherFunction != Function{} }

// HasInverse reports whether there is anything to decrypt with.
func (c *Cipher) HasInverse() bool { return c.Decipher != nil || c.DecipherFunction != Function{} }

// Seeded reports whether two runs of the function differed, so that its language's random
// generators are now seeded alike before each run.
func (c *Cipher) Seeded() bool { return c.seeded.Load() }

// Encrypt runs Encipher, or EncipherFunction.
func (c *Cipher) Encrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	first, err := c.run(ctx, encrypting, m, key)
	if err != nil || c.compared || !c.IsFunction() {
		return first, err
	}

	second, err := c.run(ctx, encrypting, m, key)
	if err != nil {
		return nil, err
	}
	c.compared = true
	if bytes.Equal(first.Pix(), second.Pix()) {
		return second, nil
	}
	c.seeded.Store(true)
	const format = "%v draws a new key on each run, so the random generators are seeded alike before each"
	c.Warn(fmt.Sprintf(format, c.EncipherFunction))
	return c.run(ctx, encrypting, m, key)
}

// Decrypt runs Decipher, or DecipherFunction.
func (c *Cipher) Decrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	if !c.HasInverse() {
		return nil, errors.ErrUnsupported
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.run(ctx, decrypting, m, key)
}

// Close ends the interpreters, if there are any. A later run starts afresh.
func (c *Cipher) Close() {
	for _, caller := range c.callers {
		if caller.server != nil {
			caller.server.stop()
		}
	}
	if c.workspace != nil {
		c.workspace.remove()
	}
	c.workspace, c.callers, c.runs = nil, [2]caller{}, 0
}

// TakesKey reports whether a key would reach the cipher.
func (c *Cipher) TakesKey() bool {
	return c.NeedsKey() || c.EncipherFunction.Name != ""
}

// NeedsKey reports whether anything has {key} in it.
func (c *Cipher) NeedsKey() bool {
	calls := Command{c.EncipherFunction.Call, c.DecipherFunction.Call}
	return slices.Concat(c.Encipher, c.Decipher, c.Answers, calls).has(keyMark)
}

// Files lists those that hold the cipher's code.
func (c *Cipher) Files() (names []string) {
	words := slices.Concat([]string{c.EncipherFunction.File, c.DecipherFunction.File}, c.Encipher, c.Decipher)
	for _, word := range words {
		if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() && !slices.Contains(names, word) {
			names = append(names, word)
		}
	}
	return names
}

func (c *Cipher) run(ctx context.Context, w way, m *imgio.Image, key string) (*imgio.Image, error) {
	c.runs++
	c.Progress()

	limited, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	name, call := c.function(w).String(), c.callFunction
	if !c.IsFunction() {
		name, call = c.command(w)[0], c.runCommand
	}
	result, err := call(limited, w, m, key) // Its error is worded to follow the name.
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && limited.Err() != nil:
		const hint = "raise --timeout, or use a smaller image; a window that waits to be closed also holds it up"
		err = failure.WithHint(fault.New(context.DeadlineExceeded, "was stopped after %v", c.Timeout), hint)
	case err == nil && result.Size() != m.Size():
		const hint = "give it an image of the size that it needs, or have it keep the size"
		err = failure.WithHint(lab.SizeError{From: m.Size(), To: result.Size()}, hint)
	case err == nil:
		return result, nil
	}
	return nil, &runError{input: m, error: fmt.Errorf("%s, on run %d, %w", name, c.runs, err)}
}

// A runError is a run that failed.
type runError struct {
	error
	input *imgio.Image
}

func (e *runError) Unwrap() error { return e.error }

// KeepInput saves the image on which a run failed, and names the file in the error's hint. It
// returns any other error as it is.
func KeepInput(err error) error {
	failed, ok := errors.AsType[*runError](err)
	if !ok || errors.Is(err, errNotStarted) {
		return err
	}
	name, keepErr := saveTemporary(failed.input)
	if keepErr != nil {
		return failure.WithHint(err, "%s\nits input could not be kept: %v", failure.Hint(err), keepErr)
	}
	return failure.WithHint(err, "%s\nits input is kept as %s", failure.Hint(err), name)
}

func saveTemporary(m *imgio.Image) (name string, err error) {
	file, err := os.CreateTemp("", "scramble-input-*.png")
	if err != nil {
		return "", err
	}
	if err := errors.Join(imgio.Encode(file, m, nil), file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}
