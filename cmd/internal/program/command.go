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

	"github.com/google/shlex"

	"example.com/scramble/cmd/internal/failure"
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

// Split parts a command into words, by a shell's rules for quotes and by no other.
func Split(text string) (Command, error) {
	if runtime.GOOS == "windows" {
		text = strings.ReplaceAll(text, `\`, `\\`) // There it parts folders, and escapes nothing.
	}
	words, err := shlex.Split(text)
	if err != nil {
		return nil, fmt.Errorf("the command's quotes do not match: %w", err)
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

// Parse is [Split] for a command that encrypts or decrypts.
func Parse(text string) (Command, error) {
	c, err := Split(text)
	if err != nil {
		return nil, err
	}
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

func (c *Cipher) command(w way) Command { return []Command{c.Encipher, c.Decipher}[w] }

func (c *Cipher) runCommand(ctx context.Context, w way, m *imgio.Image, key string) (*imgio.Image, error) {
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
	for _, word := range c.command(w) {
		words = append(words, fill.Replace(word))
	}
	said, err := execute(ctx, words)
	if err != nil {
		return nil, err
	}
	result, err := readOutput(output)
	if err != nil {
		const hint = "have it save an image of the same size as the file {out}, which ends in .png"
		return nil, failure.WithHint(fmt.Errorf("%w%s", err, said), hint)
	}
	return result, nil
}

// execute runs a program to its end. What it said is worded to follow an error.
func execute(ctx context.Context, words []string) (said string, err error) {
	var stdout, stderr transcript
	command := exec.Command(words[0], words[1:]...)
	command.Stdout, command.Stderr = &stdout, &stderr
	p, err := start(command)
	if err != nil {
		return "", failure.WithHint(err, "name the program that runs your script first, as in 'python3 mine.py {in} {out}'")
	}
	select {
	case <-ctx.Done():
		p.stop()
		return "", ctx.Err()
	case <-p.ended:
	}

	said = quote(&stderr, &stdout)
	if p.err != nil {
		const hint = "run it by hand on a PNG; it must also take an image that is all black or all white"
		return "", failure.WithHint(fmt.Errorf("failed with %w%s", p.err, said), hint)
	}
	return said, nil
}

func readOutput(name string) (*imgio.Image, error) {
	// Opening a named pipe would wait for a writer, and a device may never end.
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("wrote no file {out}")
	case err == nil && !info.Mode().IsRegular():
		return nil, errors.New("made {out} something other than a regular file")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("wrote a file that cannot be read: %w", err)
	}
	defer file.Close()

	m, err := imgio.Decode(file, &imgio.DecodeOptions{Frame: 1})
	if err != nil {
		return nil, fmt.Errorf("wrote a file that is no image: %w", err)
	}
	return m, nil
}
