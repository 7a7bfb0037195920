// Package report measures and attacks the cipher on one image, and writes the
// results as one self-contained page.
package report

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/csv"
	"fmt"
	"html/template"
	"io"
	"strconv"
	"strings"

	"github.com/disintegration/imaging"
	"golang.org/x/sync/errgroup"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/imgio"
)

const (
	leastSide     = 16
	mostSide      = 1024
	thumbnailSide = 256
)

// A Report is the measured results, ready to be written.
type Report struct {
	Name, Subject string
	Sections      []section
}

type section struct {
	Title, Intro     string
	Figures          []figure
	Columns          int // of figures
	Table            [][]string
	Formula, Reading string
	Verdict          string
	name             string // of its files
}

// A figure is an image or a drawing.
type figure struct {
	Caption string
	name    string
	image   *imgio.Image
	scene   *draw.Scene
}

// HTML is safe to embed: the drawing layer escapes its text, and a data URL has none.
func (f figure) HTML() template.HTML {
	if f.scene != nil {
		return template.HTML(f.scene.SVG())
	}
	return template.HTML(fmt.Sprintf(`<img alt="%s" src="%s">`, template.HTMLEscapeString(f.Caption), draw.DataURL(draw.Thumbnail(f.image, thumbnailSide))))
}

// New runs every experiment on the first frame of m.
func New(ctx context.Context, m *imgio.Image, name, seed string) (*Report, error) {
	plain, subject := prepare(m)
	if min(plain.Width, plain.Height) < leastSide {
		return nil, fmt.Errorf("a report needs at least %d×%[1]d pixels to measure, and has %d×%d; use a larger or squarer image", leastSide, plain.Width, plain.Height)
	}
	l, err := newLab(ctx, plain, seed)
	if err != nil {
		return nil, err
	}
	experiments := []func() section{l.stages, l.parts, l.distributions, l.comparison, l.sensitivity, l.differential, l.recovery, l.keySpace, l.attacks}
	r := &Report{Name: strings.ToValidUTF8(name, "?"), Subject: subject, Sections: make([]section, len(experiments))}
	var group errgroup.Group
	for i, run := range experiments {
		group.Go(func() error {
			r.Sections[i] = run()
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return r, l.err()
}

// prepare returns the image as the textbooks' formulas expect it, and says how it got there.
func prepare(m *imgio.Image) (*imgio.Image, string) {
	subject := fmt.Sprintf("%d×%d pixels", m.Width, m.Height)
	first := *m
	first.Frames, first.Meta = m.Frames[:1], nil
	plain, l := &first, imgio.Layout{Color: m.Color & imgio.RGB, Depth: 8}
	if max(m.Width, m.Height) > mostSide {
		plain = imgio.FromStd(imaging.Fit(m.Std(0), mostSide, mostSide, imaging.Lanczos))
		subject += fmt.Sprintf(", scaled to %d×%d for this report", plain.Width, plain.Height)
	}
	plain, exact := plain.Convert(l)
	if subject += map[imgio.Color]string{imgio.Gray: ", 8-bit grey", imgio.RGB: ", 8-bit RGB"}[l.Color]; !exact {
		subject += " (alpha and further bits left out)"
	}
	return plain, subject
}

//go:embed report.html
var page string

// WriteHTML writes the page.
func (r *Report) WriteHTML(w io.Writer) error {
	t, err := template.New("report").Parse(page)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := t.Execute(&out, r); err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

// A File is a figure or a table by itself.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// Files returns the images at full size as PNG, the plots as SVG and PNG, and the tables as CSV.
func (r *Report) Files() (files []File) {
	holding := func(data []byte) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		}
	}
	for i, s := range r.Sections {
		prefix := fmt.Sprintf("%d-%s", i+1, s.name)
		for _, f := range s.Figures {
			name := prefix + "-" + strings.NewReplacer(" + ", "-", " ", "-", "'", "").Replace(strings.ToLower(f.name))
			if f.scene != nil {
				files = append(files, File{name + ".svg", holding(f.scene.SVG())}, File{name + ".png", f.scene.PNG})
			} else {
				files = append(files, File{name + ".png", func(w io.Writer) error { return imgio.Encode(w, f.image, nil) }})
			}
		}
		if s.Table != nil {
			files = append(files, File{prefix + ".csv", holding(CSV(s.Table))})
		}
	}
	return files
}

// CSV writes rows for a spreadsheet. Text that one would run as a formula gets
// an apostrophe before it.
func CSV(rows [][]string) []byte {
	var out bytes.Buffer
	w := csv.NewWriter(&out)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			start := strings.TrimLeft(cell, " \n")
			if _, notNumber := strconv.ParseFloat(cell, 64); notNumber != nil && strings.IndexAny(start, "=+-@\t\r") == 0 {
				cell = "'" + cell
			}
			cells[i] = cell
		}
		_ = w.Write(cells) // a Buffer takes everything
	}
	w.Flush()
	return out.Bytes()
}
