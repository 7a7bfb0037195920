package report

// These sections show how the default scheme works.

import (
	"context"
	"fmt"
	"strings"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/lab"
)

var defaultScheme permute.Scheme

func stagesSection(ctx context.Context, st *study) (*section, error) {
	s := &section{
		name:    "stages",
		Title:   "The image after each stage",
		Columns: 5,
		Intro: "The default scheme has four stages. " +
			"queens turns every row and then every column by the place of a queen; " +
			"blocks reorders each 8×8 block along a knight's tour; grid reorders the blocks along another.",
		Formula: "out[i] = in[tour[i]];  r = cov(a, b) / (σ(a) σ(b)) over all pairs (a, b) of neighbouring pixels",
		Reading: "Under each picture is the strongest r of four directions, " +
			"without its sign and averaged over the channels. " +
			"Near 1, a pixel predicts its neighbour; near 0, it does not.",
	}
	show := func(name string, m *imgio.Image) (r analysis.Value) {
		r = strongest(means(analysis.Describe(m)).Correlation)
		s.Figures = append(s.Figures, figure{
			Caption: fmt.Sprintf("%s: r = %s", name, r.Text(3)),
			name:    fmt.Sprintf("%d %s", len(s.Figures), name),
			image:   m,
		})
		return r
	}

	before := show("original", st.plain)
	var after analysis.Value
	for i, stage := range defaultScheme.Stages() {
		soFar, err := st.try(ctx, stage, lab.Scheme(defaultScheme.Prefix(i+1)))
		if err != nil {
			return nil, err
		}
		after = show(stage, soFar.Encrypted())
	}
	s.Verdict = fmt.Sprintf("Neighbour correlation goes from %s to %s.", before.Text(4), after.Text(4))
	return s, nil
}

var tourCaptions = map[string]string{
	"blocks": "the first block's tour",
	"grid":   "the tour of the grid of blocks",
}

func keySection(_ context.Context, st *study) (*section, error) {
	s := &section{
		name:    "key",
		Title:   "The tours and queens used",
		Columns: 3,
		Intro: "The seed decides all of these. " +
			"They are part of the key, so a report should be made with a seed that protects nothing.",
		Formula: "knight: {|Δx|, |Δy|} = {1, 2};  " +
			"queens: q(i) ≠ q(j) and |q(i) − q(j)| ≠ |i − j|;  row y turns by ⌊q(y) W / H⌋",
		Reading: "A tour's colour follows the order of its visits. " +
			"Large patches of one colour show that a knight stays near where it was, " +
			"which is why tours alone hide little.",
	}
	plan, err := permute.NewPlan(permute.NewKey(st.seed), defaultScheme, st.plain.Width, st.plain.Height)
	if err != nil {
		return nil, err
	}

	var findings []string
	for i, part := range plan.Parts() {
		f := figure{name: part.Stage}
		switch {
		case part.Queens == nil:
			f.Caption = tourCaptions[part.Stage]
			f.scene = draw.Tour(part.Tour)
			findings = append(findings, f.Caption+" is "+judgeTour(part.Tour))
		case i == 0:
			f.Caption = "the queens that turn the rows"
			f.scene = draw.Queens(part.Queens)
			findings = append(findings, "The queens have "+english.Count(part.Queens.Conflicts(), "conflict"))
		default:
			continue // one board of queens is enough to show
		}
		s.Figures = append(s.Figures, f)
	}
	s.Verdict = strings.Join(findings, "; ") + "."
	return s, nil
}

func judgeTour(tour knight.Walk) string {
	if tour.Verify() == nil && tour.Complete() {
		return "legal and complete"
	}
	return "faulty"
}
