package main

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/cmd/internal/files"
)

// A scheme of pixels turns a JPEG into noise that no lossless format can compress. This
// file notices that, so that the user hears of the scheme dct.

// notableGrowth is how many times as large an output must be to be mentioned.
const notableGrowth = 3

// jpegStart is the marker SOI, with which every JPEG begins (ITU-T T.81, B.2.1).
const jpegStart = "\xff\xd8"

// A meter measures the two ends of a transfer, which may be pipes.
type meter struct {
	src           io.Reader
	dst           io.Writer
	start         []byte // the first bytes of the input
	read, written int64
}

// watch puts the meter between the library and the ends of t. A regular file is measured
// beforehand instead, so that the library can still read it in place.
func (m *meter) watch(t *transfer) {
	m.dst = t.dst
	t.dst = m
	if file, ok := t.src.(*os.File); ok && m.measure(file) {
		return
	}
	m.src = t.src
	t.src = m
}

// measure reports whether the file is one whose size and start can be known without using it up.
func (m *meter) measure(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	start := make([]byte, len(jpegStart))
	if _, err := file.ReadAt(start, 0); err != nil {
		return false
	}
	m.start = start
	m.read = info.Size()
	return true
}

func (m *meter) Read(data []byte) (int, error) {
	n, err := m.src.Read(data)
	missing := len(jpegStart) - len(m.start)
	m.start = append(m.start, data[:min(n, missing)]...)
	m.read += int64(n)
	return n, err
}

func (m *meter) Write(data []byte) (int, error) {
	n, err := m.dst.Write(data)
	m.written += int64(n)
	return n, err
}

// growthAdvice returns a line about a JPEG that has grown notably, and otherwise "".
func (m *meter) growthAdvice(input string) string {
	if !bytes.Equal(m.start, []byte(jpegStart)) || m.written < notableGrowth*m.read {
		return ""
	}
	return fmt.Sprintf("%s grew from %s to %s; --scheme dct keeps a JPEG a JPEG, of about its own size",
		files.InputName(input), english.Bytes(m.read), english.Bytes(m.written))
}
