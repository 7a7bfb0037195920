// Package report sets out the experiments of package lab on one image, with
// their formulas and verdicts, as one self-contained page.
package report

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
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
	Sections      []*section
}

// A section is one experiment. Its exported fields are for report.html.
type section struct {
	name    string // of its files
	Title   string
	Intro   string
	Figures []figure
	Columns int        // of figures
	Table   [][]string // with the headings first
	Formula string
	Reading string // how to read the results
	Verdict string
}

func (s *section) addRow(cells ...string) {
	s.Table = append(s.Table, cells)
}

// A figure is an image or a drawing.
type figure struct {
	Caption string
	name    string // of its files
	image   *imgio.Image
	scene   *draw.Scene
}

// HTML is safe to embed: the drawing layer escapes its text, and a data URL has none.
func (f figure) HTML() template.HTML {
	if f.scene != nil {
		return template.HTML(f.scene.SVG())
	}
	description := template.HTMLEscapeString(f.Caption)
	source := draw.DataURL(draw.Thumbnail(f.image, thumbnailSide))
	return template.HTML(fmt.Sprintf(`<img alt="%s" src="%s">`, description, source))
}

// sections lists what a report holds, in order.
var sections = []func(context.Context, *study) (*section, error){
	stagesSection,
	keySection,
	distributionsSection,
	comparisonSection,
	sensitivitySection,
	differentialSection,
	recoverySection,
	keySpaceSection,
	attacksSection,
}

// New runs every experiment on the first frame of m.
func New(ctx context.Context, m *imgio.Image, name, seed string) (*Report, error) {
	plain, subject := prepare(m)
	if min(plain.Width, plain.Height) < leastSide {
		return nil, fmt.Errorf(
			"a report needs at least %d×%d pixels to measure, and has %d×%d; use a larger or squarer image",
			leastSide, leastSide, plain.Width, plain.Height)
	}
	st, err := newStudy(ctx, plain, seed)
	if err != nil {
		return nil, err
	}

	r := &Report{
		Name:     strings.ToValidUTF8(name, "?"),
		Subject:  subject,
		Sections: make([]*section, len(sections)),
	}
	group, ctx := errgroup.WithContext(ctx)
	for i, write := range sections {
		group.Go(func() error {
			s, err := write(ctx, st)
			r.Sections[i] = s
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return r, nil
}

// prepare returns the image as the textbooks' formulas expect it, and says how it got there.
func prepare(m *imgio.Image) (plain *imgio.Image, subject string) {
	first := *m
	first.Frames = m.Frames[:1]
	first.Meta = nil
	plain = &first
	subject = fmt.Sprintf("%d×%d pixels", m.Width, m.Height)

	if max(m.Width, m.Height) > mostSide {
		plain = imgio.FromStd(imaging.Fit(m.Std(0), mostSide, mostSide, imaging.Lanczos))
		subject += fmt.Sprintf(", scaled to %d×%d for this report", plain.Width, plain.Height)
	}

	layout := imgio.Layout{Color: imgio.RGB, Depth: 8}
	if m.Color == imgio.Gray || m.Color == imgio.GrayAlpha {
		layout.Color = imgio.Gray
		subject += ", 8-bit grey"
	} else {
		subject += ", 8-bit RGB"
	}
	plain, exact := plain.Convert(layout)
	if !exact {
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
