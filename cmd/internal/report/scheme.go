package report

// These sections show how a scheme works.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
)

// describeStages says what each stage of a recipe does, once.
func (r recipe) describeStages() string {
	all := permute.Stages()
	var summaries []string
	for _, name := range r.scheme.Stages() {
		stage := all[slices.IndexFunc(all, func(s permute.StageInfo) bool { return s.Name == name })]
		if summary := name + " " + stage.Summary; !slices.Contains(summaries, summary) {
			summaries = append(summaries, summary)
		}
	}
	stages := english.Count(len(r.scheme.Stages()), "stage")
	return fmt.Sprintf("%s has %s: %s.", r.name, stages, strings.Join(summaries, "; "))
}

func stagesSection(ctx context.Context, st *study, s *section) error {
	s.Columns = 5
	s.Intro = st.recipe.describeStages()
	s.Formula = "out[i] = in[tour[i]];  r = cov(a, b) / (σ(a) σ(b)) over all pairs (a, b) of neighbouring pixels"
	s.Reading = "r is the strongest of four directions, without its sign and averaged over the channels. " +
		"Near 1, a pixel predicts its neighbour; near 0, it does not."

	s.addRow("after", "r")
	show := func(name string, m *imgio.Image) {
		s.addRow(name, rounded(means(analysis.Describe(m)).Correlation.Strongest(), 3))
		s.show(name, fmt.Sprintf("%d %s", len(s.Figures), name), m)
	}
	show("original", st.plain)
	for i, stage := range st.recipe.scheme.Stages() {
		soFar, err := Apply(ctx, st.plain, st.recipe.key, st.recipe.scheme.Prefix(i+1))
		if err != nil {
			return err
		}
		show(stage, soFar)
	}
	sayCorrelation(st, s)
	return nil
}

// Apply scrambles a copy of a still image by the first stages of a scheme that has been fitted
// to its key. Package envelope would refuse tours that none of those stages takes yet.
func Apply(ctx context.Context, m *imgio.Image, key permute.Key, first permute.Scheme) (*imgio.Image, error) {
	plan, err := permute.NewPlan(key, first, m.Width, m.Height)
	if err != nil {
		return nil, err
	}
	m = m.Expand().Clone()
	raster := permute.Raster{Pix: m.Pix(), PixelSize: m.PixelSize()}
	if m.Color.HasAlpha() {
		raster.AlphaSize = m.Depth / 8
	}
	return m, plan.Apply(ctx, &raster, 0)
}

var tourCaptions = map[string]string{
	"blocks": "the first block's tour",
	"grid":   "the tour of the grid of blocks",
}

// parts returns the tours and queens that the focus uses. Its trial has shown that it has a plan.
func (st *study) parts() []permute.Part {
	if st.focusIsForeign() {
		return nil
	}
	plan, err := permute.NewPlan(st.recipe.key, st.recipe.scheme, st.plain.Width, st.plain.Height)
	if err != nil {
		return nil
	}
	return plan.Parts()
}

func (st *study) hasToursOrQueens() bool { return len(st.parts()) > 0 }

func keySection(_ context.Context, st *study, s *section) error {
	s.Columns = 3
	s.Intro = st.recipe.name + " uses these. " +
		"They are part of its key, so a report should be made with a key that protects nothing."
	s.Formula = "knight: {|Δx|, |Δy|} = {1, 2};  " +
		"queens: q(i) ≠ q(j) and |q(i) − q(j)| ≠ |i − j|;  row y turns by ⌊q(y) W / H⌋"
	s.Reading = "A tour's colour follows the order of its visits. " +
		"Large patches of one colour show that a knight stays near where it was, " +
		"which is why tours alone hide little."

	var findings []string
	shown := map[string]bool{}
	for _, part := range st.parts() {
		if shown[part.Stage] {
			continue // One of each kind is enough to show.
		}
		shown[part.Stage] = true
		f := figure{name: part.Stage}
		if part.Queens == nil {
			f.Caption = tourCaptions[part.Stage]
			f.scene = draw.Tour(part.Tour)
			finding := "faulty"
			if part.Tour.Verify() == nil && part.Tour.Complete() {
				finding = "legal and complete"
			}
			findings = append(findings, f.Caption+" is "+finding)
		} else {
			f.Caption = "the queens that turn the rows"
			f.scene = draw.Queens(part.Queens)
			findings = append(findings, "the queens have "+english.Count(part.Queens.Conflicts(), "conflict"))
		}
		s.Figures = append(s.Figures, f)
	}
	s.Verdict = "Checked: " + strings.Join(findings, "; ") + "."
	return nil
}
