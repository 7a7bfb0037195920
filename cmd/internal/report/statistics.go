package report

// These sections measure one cipher image at a time.

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/lab"
)

func list(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}

func distributionsSection(_ context.Context, st *study) (*section, error) {
	s := &section{
		name:    "distributions",
		Title:   "Histograms and neighbours",
		Columns: 3,
		Intro: "A histogram counts the pixels of each value. " +
			"A scatter plot sets each pixel of the first channel against the one to its right.",
		Formula: "H = −Σ p(v) log₂ p(v), at most 8 bits;  " +
			"χ² = Σ (n(v) − N/256)² / (N/256), below 293.25 for 95% of uniform noise",
		Reading: "A good cipher has a flat histogram and an evenly filled square. " +
			"Points along the diagonal mean that neighbours are alike.",
	}
	var histograms, scatters []figure
	plot := func(name string, m *imgio.Image) []analysis.Channel {
		channels := analysis.Describe(m)
		histograms = append(histograms, figure{name: "histogram " + name, scene: draw.Histogram(name, channels)})
		scatters = append(scatters, figure{name: "scatter " + name, scene: draw.Scatter(name, m)})
		return channels
	}
	original := plot("original", st.plain)
	permuted := plot(st.standard.name, st.standard.Encrypted())
	diffused := plot(st.diffuse.name, st.diffuse.Encrypted())
	s.Figures = slices.Concat(histograms, scatters)

	relation := "different from"
	if slices.EqualFunc(original, permuted, sameHistogram) {
		relation = "identical to"
	}
	s.Verdict = fmt.Sprintf(
		"The default's histogram is %s the original's. With diffuse, entropy goes from %s to %s bits.",
		relation, means(original).Entropy.Text(4), means(diffused).Entropy.Text(4))
	return s, nil
}

func sameHistogram(a, b analysis.Channel) bool {
	return slices.Equal(a.Histogram, b.Histogram)
}

// measures is what the comparison knows of one image.
type measures struct {
	channels   []analysis.Channel
	mean       analysis.Channel
	psnr, ssim analysis.Value // against the original
}

func measure(original, m *imgio.Image) (measures, error) {
	score, err := lab.Score(original, m)
	if err != nil {
		return measures{}, err
	}
	similarities, err := analysis.SSIM(original, m)
	if err != nil {
		return measures{}, err
	}
	channels := analysis.Describe(m)
	return measures{channels: channels, mean: means(channels), psnr: score.PSNR, ssim: mean(similarities)}, nil
}

// A cell is one statistic in a row of the comparison, with its column's heading.
type cell struct{ heading, text string }

func (m measures) cells() []cell {
	r := m.mean.Correlation
	return []cell{
		{heading: "entropy", text: m.mean.Entropy.Text(4)},
		{heading: "χ²", text: m.mean.ChiSquare.Text(1)},
		{heading: "r horizontal", text: r.Horizontal.Text(4)},
		{heading: "r vertical", text: r.Vertical.Text(4)},
		{heading: "r diagonal", text: r.Diagonal.Text(4)},
		{heading: "r knight", text: r.Knight.Text(4)},
		{heading: "PSNR dB", text: m.psnr.Text(2)},
		{heading: "SSIM", text: m.ssim.Text(4)},
	}
}

// flatHistogram reports whether every channel passes the χ² test. The channels
// share alpha equally (Bonferroni's correction), so that noise fails no more often.
func (m measures) flatHistogram() bool {
	least := alpha / analysis.Value(len(m.channels))
	for _, c := range m.channels {
		if c.P < least {
			return false
		}
	}
	return true
}

func comparisonSection(ctx context.Context, st *study) (*section, error) {
	// In noise, r has a standard deviation of 1/√N.
	chance := analysis.Value(4 / math.Sqrt(float64(st.pixels())))
	s := &section{
		name:    "comparison",
		Title:   "The schemes compared",
		Columns: 7,
		Intro: fmt.Sprintf("Five schemes beside two textbook baselines: "+
			"%d rounds of Arnold's cat map, (x, y) → (x + y, x + 2y), and a uniform shuffle. "+
			"xor adds a key stream; diffuse chains every pixel to all others. "+
			"Figures are means over the channels.", catMapRounds),
		Formula: "PSNR = 10 log₁₀(255² / MSE);  " +
			"SSIM = mean of (2μ₁μ₂ + c₁)(2σ₁₂ + c₂) / " +
			"((μ₁² + μ₂² + c₁)(σ₁² + σ₂² + c₂)) " +
			"in an 11×11 Gaussian window",
		Reading: fmt.Sprintf("PSNR and SSIM are against the original, so lower hides more. "+
			"By chance alone, r stays within ±%s (4/√N).", chance.Text(4)),
	}
	for _, c := range slices.Concat(st.schemes, st.baselines) {
		s.Figures = append(s.Figures, figure{Caption: c.name, name: c.name, image: c.Encrypted()})
	}

	headings := []string{"scheme"}
	for _, c := range (measures{}).cells() {
		headings = append(headings, c.heading)
	}
	s.addRow(headings...)

	// The table has a row for the original, and one for each figure.
	var uncorrelated, flat []string
	original := figure{name: "original", image: st.plain}
	for _, f := range append([]figure{original}, s.Figures...) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m, err := measure(st.plain, f.image)
		if err != nil {
			return nil, err
		}
		row := []string{f.name}
		for _, c := range m.cells() {
			row = append(row, c.text)
		}
		s.addRow(row...)

		if strongest(m.mean.Correlation) <= chance {
			uncorrelated = append(uncorrelated, f.name)
		}
		if m.flatHistogram() {
			flat = append(flat, f.name)
		}
	}
	s.Verdict = fmt.Sprintf(
		"No correlation beyond chance: %s. Flat histogram by χ², at α = %g over all channels: %s.",
		list(uncorrelated), alpha, list(flat))
	return s, nil
}
