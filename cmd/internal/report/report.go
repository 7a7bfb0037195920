// Package report sets out the experiments of package lab on one image, with
// their formulas and verdicts, as one self-contained page.
package report

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/disintegration/imaging"
	"golang.org/x/sync/errgroup"

	"example.com/scramble/cmd/internal/version"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute/attack"
)

const (
	leastSide    = 16
	mostSide     = 1024
	mostFullSize = 4096 * 4096 // pixels of an image that cannot be scaled down
)

// A Request says what a report is to be about.
type Request struct {
	Picture *imgio.Image // Its first frame is used.
	Files   []Digest     // the picture's, and then any that hold the subject
	Seed    string
	Author  string   // may be empty
	Subject *Subject // nil for our own schemes
}

// A Digest tells which file was measured.
type Digest struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}

// NewDigest takes a file's SHA-256.
func NewDigest(name string, sum []byte) Digest {
	return Digest{Name: strings.ToValidUTF8(name, "?"), SHA256: hex.EncodeToString(sum)}
}

// A Report is the measured results, ready to be written as a page or as JSON.
type Report struct {
	Subject  string     `json:"subject"`
	Author   string     `json:"author,omitempty"`
	Picture  string     `json:"picture"` // its size, and how it was prepared
	Date     string     `json:"date"`
	Version  string     `json:"version"`
	Files    []Digest   `json:"files"`
	Notes    []string   `json:"notes"`
	LeftOut  []string   `json:"left_out"` // what could not be measured, and what it would take
	Summary  []Check    `json:"summary"`
	Sections []*section `json:"sections"`

	Errors []error `json:"-"` // of the runs of the user's cipher that failed a section
}

// An experiment makes one section.
type experiment struct {
	name, title string
	run         func(context.Context, *study, *section) error
	suits       func(*study) bool // nil if it suits any subject
	needsCipher string            // names it, if a cipher image alone is not enough
	test        string            // its line in the summary, if it has one that needs the cipher
	runs        int               // about how many it makes of the user's cipher
	isTimed     bool              // so that nothing may run beside it
}

// experiments lists what a report holds, in order.
var experiments = []experiment{
	{name: "pictures", title: "The image, encrypted", run: picturesSection, suits: (*study).focusIsForeign},
	{name: "stages", title: "The image after each stage", run: stagesSection, suits: (*study).focusIsOurs},
	{name: "key", title: "The tours and queens used", run: keySection, suits: (*study).hasToursOrQueens},
	{name: "distributions", title: "Histograms and neighbours", run: distributionsSection},
	{name: "comparison", title: "Beside other ciphers", run: comparisonSection},
	{
		name: "sensitivity", title: "Key sensitivity", run: sensitivitySection,
		needsCipher: "key sensitivity", test: sensitivityTest, runs: 3,
	},
	{
		name: "differential", title: "The one-pixel differential test", run: differentialSection,
		needsCipher: "the one-pixel differential test", test: differentialTest, runs: mostChanges,
	},
	{
		name: "recovery", title: "Recovery after cropping and noise", run: recoverySection,
		needsCipher: "recovery after cropping and noise", test: decryptionTest, runs: 18,
	},
	{name: "key-space", title: "An honest key space", run: keySpaceSection, needsCipher: "the key space"},
	{
		name: "attacks", title: "The attacks, carried out", run: attacksSection,
		needsCipher: "the attacks", test: attacksTest, runs: 15,
	},
	{name: "speed", title: "Speed", run: speedSection, needsCipher: "speed", test: "speed", runs: 6, isTimed: true},
}

// New runs every experiment. If ctx ends meanwhile, its error comes with a report of those that are done.
func New(ctx context.Context, request Request) (*Report, error) {
	st, err := newStudy(ctx, request)
	if err != nil {
		return nil, err
	}
	r := &Report{
		Subject: st.focus.name,
		Author:  strings.ToValidUTF8(request.Author, "?"),
		Picture: st.description,
		Date:    time.Now().Format(time.DateOnly),
		Version: version.String(),
		Files:   request.Files,
		Notes:   st.notes(),
		LeftOut: []string{},
	}

	var chosen []experiment
	var needCipher []string
	for _, e := range experiments {
		switch {
		case st.isImageOnly && e.needsCipher != "":
			needCipher = append(needCipher, e.needsCipher)
		case e.suits == nil || e.suits(st):
			chosen = append(chosen, e)
		}
	}
	if needCipher != nil {
		const format = "%s, which need the cipher itself (--cipher or --cipher-function)"
		r.LeftOut = append(r.LeftOut, fmt.Sprintf(format, english.List(needCipher, "and")))
	}

	sections, err := st.runAll(ctx, chosen)
	if err != nil {
		return nil, err
	}
	var unfinished []string
	for _, s := range sections {
		if errors.Is(s.err, context.Canceled) {
			unfinished = append(unfinished, strconv.Quote(s.Title))
			continue
		}
		r.Sections = append(r.Sections, s)
		r.LeftOut = append(r.LeftOut, s.leftOut...)
		r.Summary = append(r.Summary, s.checks...)
		if s.err != nil {
			r.Errors = append(r.Errors, fmt.Errorf("the section %q is not whole: %w", s.Title, s.err))
		}
	}
	if unfinished != nil {
		r.LeftOut = append(r.LeftOut, list(unfinished)+", since the report was interrupted")
		return r, ctx.Err()
	}
	return r, nil
}

func (st *study) runAll(ctx context.Context, chosen []experiment) ([]*section, error) {
	runsAhead := 0
	for _, e := range chosen {
		runsAhead += e.runs
	}
	sections := make([]*section, len(chosen))
	var group errgroup.Group
	for i, e := range chosen {
		// The user's cipher runs once at a time, and its runs are numbered.
		if e.isTimed || st.own != nil {
			if err := group.Wait(); err != nil {
				return nil, err
			}
		}
		st.expect(runsAhead)
		runsAhead -= e.runs
		sections[i] = &section{name: e.name, Title: e.title}
		group.Go(func() error { return st.run(ctx, e, sections[i]) })
	}
	return sections, group.Wait()
}

const runFailed, budgetSpent = "a run failed", "the budget was spent"

// run lets a failure of the user's cipher, or the end of its budget, spoil only its section.
func (st *study) run(ctx context.Context, e experiment, s *section) error {
	err := ctx.Err()
	if err == nil {
		err = e.run(ctx, st, s)
	}
	switch {
	case ctx.Err() != nil:
		s.err = context.Canceled
		return nil
	case st.own == nil:
		return err
	}

	if err != nil {
		why := runFailed
		if errors.Is(err, attack.ErrOverBudget) {
			why = budgetSpent
		}
		s.err, s.Failure = err, st.own.hideKeys(err.Error())
		s.Verdict = strings.TrimSpace(fmt.Sprintf("This section is not whole, since %s. %s", why, s.Verdict))
		if len(s.Table) < 2 {
			s.Table = nil // It has only its headings.
		}
		if s.checks == nil {
			s.check(cmp.Or(e.test, e.name), notMeasured, "%s", why)
		}
	}
	s.Verdict = st.own.hideKeys(s.Verdict) // It may quote a crash.
	for i := range s.checks {
		s.checks[i].Result = st.own.hideKeys(s.checks[i].Result)
	}
	return nil
}

// prepare returns the image as the textbooks' formulas expect it, and says how it got there.
func prepare(m *imgio.Image, fullSize bool) (plain *imgio.Image, description string, err error) {
	plain = m.Still(0).WithMeta(nil)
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
