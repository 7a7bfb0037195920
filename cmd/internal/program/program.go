// Package program runs a user's own cipher, which is a program that turns one PNG file
// into another. It is the only place that starts a program for a cipher, and its commands
// come from the command line alone.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/shlex"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/shutdown"
	"example.com/scramble/imgio"
)

// The placeholders in a command.
const (
	inputMark  = "{in}"
	outputMark = "{out}"
	keyMark    = "{key}"
)

// A Command is a program and its arguments, with placeholders in them. A nil Command is none.
type Command []string

// Parse splits a command into words, by a shell's rules for quotes and by no other.
func Parse(text string) (Command, error) {
	if runtime.GOOS == "windows" {
		text = strings.ReplaceAll(text, `\`, `\\`) // There it parts folders, and escapes nothing.
	}
	words, err := shlex.Split(text)
	if err != nil {
		return nil, fmt.Errorf("the command's quotes do not match: %w", err)
	}
	c := Command(words)
	for _, operator := range []string{"|", "&&", "||", ";", "<", ">"} {
		if slices.Contains(c, operator) {
			return nil, fmt.Errorf("no shell runs the command, so %s means nothing; put it into a script", operator)
		}
	}
	if !c.has(inputMark) || !c.has(outputMark) {
		return nil, errors.New("the command needs {in} and {out}, as in 'python3 mine.py {in} {out}'")
	}
	return c, nil
}

func (c Command) has(mark string) bool {
	return slices.ContainsFunc(c, func(word string) bool { return strings.Contains(word, mark) })
}

// TakesKey reports whether the command has {key} in it.
func (c Command) TakesKey() bool { return c.has(keyMark) }

// A Cipher is a lab.Cipher made of one or two commands. It runs one at a time, since a
// program may keep files of its own.
type Cipher struct {
	Encipher Command
	Decipher Command // nil if there is none
	Timeout  time.Duration
	Progress func(run int) // is called as each run begins

	mu   sync.Mutex
	runs int
}

// Encrypt runs Encipher.
func (c *Cipher) Encrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	return c.run(ctx, c.Encipher, m, key)
}

// Decrypt runs Decipher.
func (c *Cipher) Decrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	if c.Decipher == nil {
		return nil, errors.ErrUnsupported
	}
	return c.run(ctx, c.Decipher, m, key)
}

func (c *Cipher) run(ctx context.Context, command Command, m *imgio.Image, key string) (*imgio.Image, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.runs++
	if c.Progress != nil {
		c.Progress(c.runs)
	}

	folder, remove, err := privateFolder()
	if err != nil {
		return nil, err
	}
	defer remove()
	input, output := filepath.Join(folder, "in.png"), filepath.Join(folder, "out.png")
	var file bytes.Buffer
	if err := imgio.Encode(&file, m, nil); err != nil {
		return nil, err
	}
	if err := os.WriteFile(input, file.Bytes(), 0o600); err != nil {
		return nil, failure.Cannot("write", input, err)
	}

	// One pass fills in all, so a key that looks like a placeholder stays as it is.
	fill := strings.NewReplacer(inputMark, input, outputMark, output, keyMark, key)
	var words []string
	for _, word := range command {
		words = append(words, fill.Replace(word))
	}
	said, err := c.execute(ctx, words)
	if err == nil {
		m, err = readOutput(output, m)
	}
	if err == nil || ctx.Err() != nil {
		return m, ctx.Err()
	}
	cause := fmt.Errorf("%s, on run %d, %w%s", command[0], c.runs, err, said)
	return nil, failure.WithHint(cause, "%s", failure.Hint(err))
}

// privateFolder makes a folder that only this user can enter, and that goes on Ctrl-C too.
func privateFolder() (folder string, remove func(), err error) {
	var forget func()
	err = shutdown.Uninterrupted(func() error {
		folder, err = os.MkdirTemp("", "scramble-")
		forget = shutdown.AtExit(func() { os.RemoveAll(folder) })
		return err
	})
	if err != nil {
		forget()
		return "", nil, failure.Cannot("create", "a temporary folder", err)
	}
	return folder, func() {
		os.RemoveAll(folder)
		forget()
	}, nil
}

// execute runs a program to its end. What it said last is worded to follow an error.
func (c *Cipher) execute(ctx context.Context, words []string) (said string, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()

	var stdout, stderr tail
	process := exec.CommandContext(ctx, words[0], words[1:]...)
	process.Stdout, process.Stderr = &stdout, &stderr
	process.WaitDelay = time.Second // A child that it leaves behind may hold the pipes open.
	kill := isolate(process)
	process.Cancel = kill

	var forget func()
	err = shutdown.Uninterrupted(func() error {
		err := process.Start()
		if err == nil {
			forget = shutdown.AtExit(func() { _ = kill() })
		}
		return err
	})
	if err != nil {
		const hint = "name the program that runs your script first, as in 'python3 mine.py {in} {out}'"
		return "", failure.WithHint(fmt.Errorf("could not be started: %w", err), hint)
	}
	defer forget()

	err = process.Wait()
	said = lastWords(stderr, stdout)
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return said, nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		const hint = "raise --timeout, or use a smaller image; a window that waits to be closed also holds it up"
		return said, failure.WithHint(fmt.Errorf("was stopped after %v", c.Timeout), hint)
	}
	const hint = "run it by hand on a PNG; it must also take an image that is all black or all white"
	return said, failure.WithHint(fmt.Errorf("failed with %w", err), hint)
}

func readOutput(name string, input *imgio.Image) (*imgio.Image, error) {
	const hint = "have it save an image of the same size as the file {out}, which ends in .png"
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, failure.WithHint(errors.New("wrote no file {out}"), hint)
	}
	if err != nil {
		return nil, failure.WithHint(fmt.Errorf("wrote a file that cannot be read: %w", err), hint)
	}
	defer file.Close()

	m, err := imgio.Decode(file, &imgio.DecodeOptions{Frame: 1})
	if err != nil {
		return nil, failure.WithHint(fmt.Errorf("wrote a file that is no image: %w", err), hint)
	}
	if m.Width != input.Width || m.Height != input.Height {
		const format = "turned %d×%d pixels into %d×%d"
		err := fmt.Errorf(format, input.Width, input.Height, m.Width, m.Height)
		return nil, failure.WithHint(err, "give it an image of the size that it needs, or have it keep the size")
	}
	return m, nil
}
