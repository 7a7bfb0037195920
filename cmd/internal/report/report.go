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
	"slices"
	"strings"

	"github.com/disintegration/imaging"
	"golang.org/x/sync/errgroup"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/imgio"
)

const (
	leastSide     = 16
	mostSide      = 1024
	mostFullSize  = 4096 * 4096 // pixels of an image that cannot be scaled down
	thumbnailSide = 256
)

// A Report is the measured results, ready to be written.
type Report struct {
	Name, Subject string
	Sections      []*section
	LeftOut       []string // what could not be measured, and what it would take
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

	leftOut []string
}

// leaveOut notes an experiment that cannot be made.
func (s *section) leaveOut(what string) { s.leftOut = append(s.leftOut, what) }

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

// sections lists what a report holds, in order. needsCipher names one that a cipher image
// alone is not enough for.
var sections = []struct {
	write       func(context.Context, *study) (*section, error)
	needsCipher string
}{
	{write: stagesSection},
	{write: keySection, needsCipher: "the tours and queens used"},
	{write: distributionsSection},
	{write: comparisonSection},
	{write: sensitivitySection, needsCipher: "key sensitivity"},
	{write: differentialSection, needsCipher: "the one-pixel differential test"},
	{write: recoverySection, needsCipher: "recovery after cropping and noise"},
	{write: keySpaceSection, needsCipher: "the key space"},
	{write: attacksSection, needsCipher: "the attacks"},
}

// New runs every experiment on the first frame of m. With no subject, it is about our own schemes.
func New(ctx context.Context, m *imgio.Image, name, seed string, subject *Subject) (*Report, error) {
	plain, description, err := prepare(m, subject.needsFullSize(m))
	if err != nil {
		return nil, err
	}
	st, err := newStudy(ctx, plain, seed, subject)
	if err != nil {
		return nil, err
	}
	if st.plain != plain {
		description += ", made grey because the cipher image is grey"
	}
	r := &Report{Name: strings.ToValidUTF8(name, "?"), Subject: description}

	written := make([]*section, len(sections))
	var needCipher []string
	group, ctx := errgroup.WithContext(ctx)
	for i, planned := range sections {
		if st.focus.isImageOnly && planned.needsCipher != "" {
			needCipher = append(needCipher, planned.needsCipher)
			continue
		}
		group.Go(func() (err error) {
			written[i], err = planned.write(ctx, st)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	r.Sections = slices.DeleteFunc(written, func(s *section) bool { return s == nil })
	for _, s := range r.Sections {
		r.LeftOut = append(r.LeftOut, s.leftOut...)
	}
	if needCipher != nil {
		r.LeftOut = append(r.LeftOut, english.List(needCipher, "and")+", which need the cipher itself (--cipher)")
	}
	return r, nil
}

// prepare returns the image as the textbooks' formulas expect it, and says how it got there.
func prepare(m *imgio.Image, fullSize bool) (plain *imgio.Image, description string, err error) {
	first := *m
	first.Frames = m.Frames[:1]
	first.Meta = nil
	plain = &first
	description = fmt.Sprintf("%d×%d pixels", m.Width, m.Height)

	if fullSize && m.Width*m.Height > mostFullSize {
		const format = "this subject cannot be scaled down, and a report takes up to %d pixels; use a smaller image"
		return nil, "", fmt.Errorf(format, mostFullSize)
	}
	if !fullSize && max(m.Width, m.Height) > mostSide {
		plain = imgio.FromStd(imaging.Fit(m.Std(0), mostSide, mostSide, imaging.Lanczos))
		description += fmt.Sprintf(", scaled to %d×%d for this report", plain.Width, plain.Height)
	}
	if min(plain.Width, plain.Height) < leastSide {
		const format = "a report needs at least %d×%d pixels to measure, and has %d×%d; use a larger or squarer image"
		return nil, "", fmt.Errorf(format, leastSide, leastSide, plain.Width, plain.Height)
	}

	layout := imgio.Layout{Color: imgio.RGB, Depth: 8}
	if m.Color&imgio.RGB == 0 || (m.Color == imgio.Paletted && isGrey(plain)) {
		layout.Color = imgio.Gray
		description += ", 8-bit grey"
	} else {
		description += ", 8-bit RGB"
	}
	plain, exact := plain.Convert(layout)
	if !exact {
		description += " (alpha and further bits left out)"
	}
	return plain, description, nil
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
