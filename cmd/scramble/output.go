package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/scramble/imgio"
)

// mayWrite refuses an output that would destroy something.
func (c *call) mayWrite(name string) error {
	existing, err := os.Stat(name)
	if name == stdio {
		existing, err = os.Stdout.Stat()
	}
	if _, notEvenALink := os.Lstat(name); err != nil && notEvenALink != nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, input := range c.inputs {
		if err == nil && input.Mode().IsRegular() && os.SameFile(input, existing) {
			return withHint(fmt.Errorf("%s is an input, and is never overwritten", name), "choose another name for the output")
		}
	}
	switch {
	case name == stdio:
	case err == nil && existing.IsDir():
		return withHint(fmt.Errorf("%s is a folder", name), "name a file to write")
	case !c.Bool("force") && (err != nil || existing.Mode().IsRegular()):
		return errExists(name)
	}
	return nil
}

func errExists(name string) error {
	return withHint(fmt.Errorf("%s already exists", name), "pass --force to replace it, or choose another name")
}

// An output is a file being written. It stays under a temporary name until it is
// whole, and is not created before its first byte.
type output struct {
	name       string // where it is meant to go
	makeFolder bool
	file       *os.File
	temporary  bool
}

func (o *output) Write(data []byte) (int, error) {
	if o.name == stdio {
		return stdout.Write(data)
	}
	if o.file == nil {
		if err := o.create(); err != nil {
			return 0, fileError{"write", o.name, err}
		}
	}
	return namedWriter{o.file, o.name}.Write(data)
}

func (o *output) create() (err error) {
	existing, missing := os.Stat(o.name)
	if missing == nil && !existing.Mode().IsRegular() && !existing.IsDir() { // a device or a pipe
		o.file, err = os.OpenFile(o.name, os.O_WRONLY, 0)
		return err
	}
	if o.makeFolder {
		if err := os.MkdirAll(filepath.Dir(o.name), 0o777); err != nil {
			return err
		}
	}
	mode := fs.FileMode(0o666)
	if missing == nil {
		mode = existing.Mode().Perm() // a private file stays private
	}
	temp := filepath.Join(filepath.Dir(resolve(o.name)), ".scramble-"+rand.Text()[:10]+".tmp")
	return guarded(func(pending map[any]func()) error {
		if o.file, err = os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); err == nil {
			o.temporary, pending[o] = true, o.remove
		}
		return err
	})
}

// resolve follows a link, so that replacing it replaces what it points to.
func resolve(name string) string {
	target, _ := filepath.EvalSymlinks(name)
	return cmp.Or(target, name)
}

func (o *output) remove() {
	_ = o.file.Close()
	_ = os.Remove(o.file.Name())
}

// discard removes what was written, unless it has been committed.
func (o *output) discard() {
	_ = guarded(func(pending map[any]func()) error {
		if pending[o] != nil {
			o.remove()
			delete(pending, o)
		}
		return nil
	})
}

// commit gives the file its name.
func (c *call) commit(o *output, name string) error {
	if o.name == stdio {
		return nil
	}
	if o.file == nil { // an empty file
		if _, err := o.Write(nil); err != nil {
			return err
		}
	}
	if err := o.file.Close(); err != nil {
		return fileError{"write", name, err}
	}
	if !o.temporary {
		return nil
	}
	return guarded(func(map[any]func()) error {
		err := c.mayWrite(name)
		if err != nil {
			return err
		}
		// A link fails if the name has been taken since; a rename would not.
		if !c.Bool("force") {
			if err = os.Link(o.file.Name(), name); err == nil {
				return nil
			} else if errors.Is(err, fs.ErrExist) {
				return errExists(name)
			}
		}
		if err := os.Rename(o.file.Name(), resolve(name)); err != nil {
			return fileError{"write", name, err}
		}
		return nil
	})
}

// write makes a whole file or none.
func (c *call) write(name string, fill func(io.Writer) error) error {
	if err := c.mayWrite(name); err != nil {
		return err
	}
	o := &output{name: name}
	defer o.discard()
	if err := fill(o); err != nil {
		return err
	}
	return c.commit(o, name)
}

func (c *call) writeBytes(name string, data []byte) error {
	return c.write(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func (c *call) writeImage(name string, m *imgio.Image) error {
	format, err := formatOf(name)
	if err != nil {
		return c.usagef("%v", err)
	}
	if err := c.noBinaryOnTerminal(name); err != nil {
		return err
	}
	return c.write(name, func(w io.Writer) error {
		return imgio.Encode(w, m, &imgio.EncodeOptions{Format: format, Lossy: true, Note: func(note string) { warn("%s", note) }})
	})
}

func (c *call) noBinaryOnTerminal(name string) error {
	if name == stdio && isTerminal(os.Stdout) {
		return c.usagef("standard output is a terminal, which cannot show an image; redirect it or use -o FILE")
	}
	return nil
}

// formatOf picks the format by the extension. A name without one gets PNG.
func formatOf(name string) (imgio.Format, error) {
	return imgio.ParseFormat(cmp.Or(filepath.Ext(name), "png"))
}

func makeFolder(name string) error {
	if err := os.MkdirAll(name, 0o777); err != nil {
		return fileError{"create the folder", name, err}
	}
	return nil
}
