// Package files reads and writes the command's files so that nothing is lost. An
// output appears whole or not at all, replaces another file only when asked to, and
// never replaces an input. It is no more readable than the inputs that it is made from.
package files

import (
	"fmt"
	"io/fs"
	"os"
	"sync"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
)

// A Guard opens the files of one run, and remembers its inputs. The zero Guard is
// ready for use, by any number of goroutines.
type Guard struct {
	// Force lets an output replace a file that is not an input.
	Force bool

	mu          sync.Mutex
	inputs      Set
	inputByName map[string]fs.FileInfo
	written     Set
}

// Protect marks a file as an input. [Guard.Read] does so itself; this is for a file
// that will be read only after outputs have been written.
func (g *Guard) Protect(name string, input fs.FileInfo) {
	if !input.Mode().IsRegular() {
		return // A device, such as /dev/null, may be both read and written.
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, isKnown := g.inputs.Find(input); !isKnown {
		g.inputs.Add(name, input)
	}
	if g.inputByName == nil {
		g.inputByName = map[string]fs.FileInfo{}
	}
	g.inputByName[name] = input
}

func (g *Guard) isInput(file fs.FileInfo) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	_, found := g.inputs.Find(file)
	return found
}

// inputsNamed leaves out a name that was not read, or was no regular file.
func (g *Guard) inputsNamed(names []string) []fs.FileInfo {
	g.mu.Lock()
	defer g.mu.Unlock()
	var inputs []fs.FileInfo
	for _, name := range names {
		if input, ok := g.inputByName[name]; ok {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// markWritten keeps a later output of the run from replacing this one. [CheckDistinct]
// cannot foresee all, since a sealed file brings its own extension.
func (g *Guard) markWritten(name string, output fs.FileInfo) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.written.Add(name, output)
}

func (g *Guard) writtenAs(file fs.FileInfo) (name string, found bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.written.Find(file)
}

// CheckOutputs refuses the first output that would destroy something, be it another of
// the outputs. Writing checks again, so this serves to refuse before the work and not
// after it.
func (g *Guard) CheckOutputs(names ...string) error {
	if err := CheckDistinct(names...); err != nil {
		return err
	}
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
	if earlier, found := g.writtenAs(existing); found {
		return errOneFile(earlier, name)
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
