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
		scatter := draw.Scatter(name, m, draw.Horizontal)
		histograms = append(histograms, figure{name: "histogram " + name, scene: draw.Histogram(name, channels)})
		scatters = append(scatters, figure{name: "scatter " + name, scene: scatter})
		return channels
	}
	original := plot("original", st.plain)
	for _, e := range st.plotted {
		channels := plot(e.name, e.Encrypted())
		if slices.EqualFunc(original, channels, sameHistogram) {
			s.Verdict += fmt.Sprintf("With %s, the histogram is identical to the original's. ", e.name)
		} else {
			const format = "With %s, entropy goes from %s to %s bits. "
			s.Verdict += fmt.Sprintf(format, e.name, means(original).Entropy.Text(4), means(channels).Entropy.Text(4))
		}
	}
	s.Figures = slices.Concat(histograms, scatters)
	return s, nil
}

func sameHistogram(a, b analysis.Channel) bool {
	return slices.Equal(a.Histogram, b.Histogram)
}

// measures is what the comparison knows of one image.
type measures struct {
	channels        []analysis.Channel
	mean            analysis.Channel
	psnr, ssim, gdd analysis.Value // against the original
}

func measure(original, m *imgio.Image) (measures, error) {
	_, overall, err := analysis.CompareAll(original, m)
	if err != nil {
		return measures{}, err
	}
	similarities, err := analysis.SSIM(original, m)
	if err != nil {
		return measures{}, err
	}
	channels := analysis.Describe(m)
	return measures{
		channels: channels,
		mean:     means(channels),
		psnr:     overall.PSNR,
		ssim:     mean(similarities),
		gdd:      overall.GDD,
	}, nil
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
		{heading: "GDD", text: m.gdd.Text(4)},
		{heading: "local entropy", text: m.mean.LocalEntropy.Text(4)},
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
		Columns: 5,
		Intro: fmt.Sprintf("The last five are textbook baselines: %d rounds each of Arnold's cat map, "+
			"(x, y) → (x + y, x + 2y), and of the baker's map; a zigzag scan; a sort by the logistic map; "+
			"and a uniform shuffle. Figures are means over the channels.", mapRounds),
		Formula: "PSNR = 10 log₁₀(255² / MSE);  " +
			"SSIM = mean of (2μ₁μ₂ + c₁)(2σ₁₂ + c₂) / " +
			"((μ₁² + μ₂² + c₁)(σ₁² + σ₂² + c₂)) " +
			"in an 11×11 Gaussian window;  " +
			"GDD = (GD′ − GD) / (GD′ + GD), where GD is the mean squared difference between neighbours",
		Reading: fmt.Sprintf("PSNR and SSIM are against the original, so lower hides more. "+
			"GDD is nearer 1 the more a picture is roughened. "+
			"Local entropy is the mean over 30 blocks of 1,936 pixels, and about 7.9025 in noise. "+
			"By chance alone, r stays within ±%s (4/√N).", chance.Text(4)),
	}
	if st.hasSubject {
		s.Columns = len(st.schemesAndBaselines())
	} else {
		s.Intro += " xor adds a key stream; diffuse chains every pixel to all others."
	}
	for _, c := range st.schemesAndBaselines() {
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

		if m.mean.Correlation.Strongest() <= chance {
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
