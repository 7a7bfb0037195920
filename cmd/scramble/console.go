package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
	"unicode"

	"golang.org/x/term"
)

// screen is stderr: messages, and on a terminal one line of progress below them.
var screen console

type console struct {
	sync.Mutex
	shown bool
	drawn time.Time
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// print first wipes the line of progress.
func (c *console) print(text string) {
	c.Lock()
	defer c.Unlock()
	if c.shown {
		text, c.shown = "\r\x1b[K"+text, false
	}
	_, _ = os.Stderr.WriteString(text) // there is nowhere else to complain
}

func (c *console) progress(format string, args ...any) {
	c.Lock()
	defer c.Unlock()
	if time.Since(c.drawn) < 100*time.Millisecond {
		return
	}
	if c.drawn = time.Now(); isTerminal(os.Stderr) {
		c.shown = true
		_, _ = fmt.Fprintf(os.Stderr, "\r\x1b[K"+format, args...)
	}
}

func bar(share float64, width int) string {
	filled := int(share*float64(width) + 0.5)
	return strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
}

// say reports success, unless --quiet.
func (c *call) say(format string, args ...any) {
	if !c.Bool("quiet") {
		screen.print(printable(fmt.Sprintf(format, args...)) + "\n")
	}
}

// warn speaks even under --quiet.
func warn(format string, args ...any) {
	screen.print("scramble: warning: " + printable(fmt.Sprintf(format, args...)) + "\n")
}

// printable keeps a file's name from sending control codes to the terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return '?'
		}
		return c
	}, text)
}

// stdout names itself in its errors.
var stdout io.Writer = namedWriter{os.Stdout, "to standard output"}

type namedWriter struct {
	w    io.Writer
	name string
}

func (n namedWriter) Write(data []byte) (int, error) {
	written, err := n.w.Write(data)
	if err != nil {
		return written, fileError{"write", n.name, err}
	}
	return written, nil
}

func printf(format string, args ...any) error {
	_, err := fmt.Fprintf(stdout, format, args...)
	return err
}

func printJSON(v any) error {
	e := json.NewEncoder(stdout)
	e.SetEscapeHTML(false)
	return e.Encode(v)
}

// table aligns rows in columns.
func table(rows [][]string) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(w, strings.Join(row, "\t")) // a Builder takes everything
	}
	_ = w.Flush()
	return out.String()
}
