package files

import (
	"io"
	"os"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/imgio"
)

// Read hands a file or standard input to use, and names it in any error. From then
// on, no output may replace it.
func (g *Guard) Read(name string, use func(io.Reader) error) error {
	file, err := open(name)
	if err != nil {
		return err
	}
	if name != Stdio {
		defer file.Close()
	}
	if info, err := file.Stat(); err == nil {
		if info.IsDir() {
			return errIsFolder(name, "name a file in it")
		}
		g.Protect(name, info)
	}
	return About(name, use(file))
}

// Parse is [Guard.Read] for a function that returns what it read.
func Parse[T any](g *Guard, name string, parse func(io.Reader) (T, error)) (T, error) {
	var result T
	err := g.Read(name, func(r io.Reader) (err error) {
		result, err = parse(r)
		return err
	})
	return result, err
}

func open(name string) (*os.File, error) {
	if name == Stdio {
		if console.IsTerminal(os.Stdin) {
			return nil, failure.Usagef("standard input is a terminal; name a file or pipe one in")
		}
		return os.Stdin, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, failure.Cannot("read", name, err)
	}
	return file, nil
}

// FormatOf tells the format of a file by its first bytes. It cannot for a pipe, which they would be taken from.
func FormatOf(name string) (format imgio.Format, known bool) {
	if info, err := os.Stat(name); name == Stdio || err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	file, err := os.Open(name)
	if err != nil {
		return "", false
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, imgio.HeadSize))
	return imgio.FormatOf(head), err == nil
}
