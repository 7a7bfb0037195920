// Package files reads and writes the command's files so that nothing is lost. An
// output appears whole or not at all, replaces another file only when asked to, and
// never replaces an input.
package files

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
)

// A Guard opens the files of one run, and remembers its inputs. The zero Guard is
// ready for use, by any number of goroutines.
type Guard struct {
	// Force lets an output replace a file that is not an input.
	Force bool

	mu     sync.Mutex
	inputs []fs.FileInfo
}

// Protect marks a file as an input. [Guard.Read] does so itself; this is for a file
// that will be read only after outputs have been written.
func (g *Guard) Protect(input fs.FileInfo) {
	if !input.Mode().IsRegular() {
		return // A device, such as /dev/null, may be both read and written.
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.inputs = append(g.inputs, input)
}

func (g *Guard) isInput(file fs.FileInfo) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.ContainsFunc(g.inputs, func(input fs.FileInfo) bool { return os.SameFile(input, file) })
}

// CheckOutputs refuses the first output that would destroy something. Writing checks
// again, so this serves to refuse before the work and not after it.
func (g *Guard) CheckOutputs(names ...string) error {
	for _, name := range names {
		if err := g.checkOutput(name); err != nil {
			return err
		}
	}
	return nil
}

func (g *Guard) checkOutput(name string) error {
	if name == Stdio {
		// The shell may have pointed stdout at an input.
		if target, err := os.Stdout.Stat(); err == nil && g.isInput(target) {
			return errIsInput(name)
		}
		return nil
	}
	existing, err := os.Stat(name)
	if err != nil {
		// A link that leads nowhere still takes the name.
		if _, err := os.Lstat(name); err == nil && !g.Force {
			return errExists(name)
		}
		return nil
	}
	switch {
	case g.isInput(existing):
		return errIsInput(name)
	case existing.IsDir():
		return errIsFolder(name, "name a file to write")
	case existing.Mode().IsRegular() && !g.Force:
		return errExists(name)
	}
	return nil
}

// CheckNotTerminal refuses to pour an image into a terminal.
func CheckNotTerminal(output string) error {
	if output == Stdio && console.IsTerminal(os.Stdout) {
		return failure.Usagef("standard output is a terminal, which cannot show an image; redirect it or use -o FILE")
	}
	return nil
}

func errIsInput(name string) error {
	err := fmt.Errorf("%s is an input, and is never overwritten", name)
	return failure.WithHint(err, "choose another name for the output")
}

func errExists(name string) error {
	err := fmt.Errorf("%s already exists", name)
	return failure.WithHint(err, "pass --force to replace it, or choose another name")
}

func errIsFolder(name, hint string) error {
	return failure.WithHint(fmt.Errorf("%s is a folder", name), "%s", hint)
}
