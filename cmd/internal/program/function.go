package program

import (
	"context"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/imgio"
)

// A Function is one in a file of Python or Octave.
type Function struct {
	File string
	Name string // empty for the file's usual one
}

// ParseFunction reads FILE or FILE:NAME.
func ParseFunction(text string) (Function, error) {
	parts := regexp.MustCompile(`^(.+\.(?:py|m))(?::(\w+))?$`).FindStringSubmatch(text)
	if parts == nil {
		return Function{}, errors.New("name a function in Python or Octave, as in mine.py:encrypt or mine.m")
	}
	if _, err := os.Stat(parts[1]); err != nil {
		return Function{}, failure.Cannot("read", parts[1], err)
	}
	return Function{File: parts[1], Name: parts[2]}, nil
}

func (f Function) String() string {
	if f.Name == "" {
		return f.File
	}
	return f.File + ":" + f.Name
}

// Language returns the extension of the function's file.
func (f Function) Language() string { return filepath.Ext(f.File) }

// A language has a script that serves calls to a function, as [server] describes.
type language struct {
	script      string
	interpreter Command
	environment []string
	spellKey    func(numbers string) string // from JSON
	needs       string
}

var (
	//go:embed scripts/serve.py
	pythonScript string
	//go:embed scripts/serve.m
	octaveScript string
)

func (f Function) language() language {
	if f.Language() == ".m" {
		return language{
			script:      octaveScript,
			interpreter: Command{"octave-cli", "--quiet", "--no-history"},
			spellKey:    strings.NewReplacer("],[", ";").Replace,
			needs:       "Octave",
		}
	}
	python := "python3"
	if runtime.GOOS == "windows" {
		python = "python"
	}
	return language{
		script:      pythonScript,
		interpreter: Command{python},
		environment: []string{"MPLBACKEND=Agg", "PYTHONDONTWRITEBYTECODE=1", "PYTHONIOENCODING=utf-8"},
		spellKey:    func(numbers string) string { return numbers },
		needs:       "a Python that has NumPy",
	}
}

func (c *Cipher) function(w way) Function {
	return []Function{c.EncipherFunction, c.DecipherFunction}[w]
}

// callFunction starts the interpreter unless it is running.
func (c *Cipher) callFunction(ctx context.Context, w way, m *imgio.Image, key string) (*imgio.Image, error) {
	if c.server == nil {
		started, err := startServer(ctx, c)
		if err != nil {
			return nil, err
		}
		c.server = started
	}
	result, err := c.server.call(ctx, w, m, key, c.Seeded())
	if c.server.hasEnded() {
		c.Close()
	}
	return result, err
}
