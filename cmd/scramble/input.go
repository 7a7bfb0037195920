package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/scramble/imgio"
)

const stdio = "-"

func display(name string) string {
	if name == stdio {
		return "standard input"
	}
	return name
}

// open opens a file to read, and remembers it as one that no output may replace.
func (c *call) open(name string) (*os.File, error) {
	if name == stdio && isTerminal(os.Stdin) {
		return nil, c.usagef("standard input is a terminal; name a file or pipe one in")
	}
	f := os.Stdin
	if name != stdio {
		var err error
		if f, err = os.Open(name); err != nil {
			return nil, fileError{"read", name, err}
		}
	}
	info, err := f.Stat()
	if err == nil && info.IsDir() {
		_ = f.Close()
		return nil, withHint(fmt.Errorf("%s is a folder", name), "name a file in it")
	} else if err == nil {
		c.protect(info)
	}
	return f, nil
}

func (c *call) protect(input fs.FileInfo) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inputs = append(c.inputs, input)
}

// read hands a file to use, and names it in any error.
func (c *call) read(name string, use func(io.Reader) error) error {
	f, err := c.open(name)
	if err != nil {
		return err
	}
	if name != stdio {
		defer f.Close()
	}
	return about(name, use(f))
}

// readStill reads the one frame of an image that can be measured or attacked.
func (c *call) readStill(name string) (m *imgio.Image, err error) {
	opts := &imgio.DecodeOptions{MaxPixels: c.maxPixels(), Frame: c.frame()}
	opts.Note = func(note string) { warn("%s: %s", display(name), note) }
	if c.err != nil {
		return nil, c.err
	}
	err = c.read(name, func(r io.Reader) error {
		if m, err = imgio.Decode(r, opts); err == nil && len(m.Frames) > 1 {
			return fmt.Errorf("%w: the image has %d", imgio.ErrFrame, len(m.Frames))
		}
		return err
	})
	return m, err
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// stem returns a path without its extension.
func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
