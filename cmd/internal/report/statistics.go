package report

// These sections measure one cipher image at a time.

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/lab"
)

const histogramTest, correlationTest = "flat histogram", "neighbour correlation"

func list(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return english.List(names, "and")
}

func picturesSection(_ context.Context, st *study, s *section) error {
	s.Columns = 3
	s.Intro = "The image, and what " + st.focus.name + " makes of it."
	s.Reading = "Any shape or colour that can be made out in the cipher image is not hidden."
	s.show("original", "original", st.plain)
	s.show("encrypted", "encrypted", st.focus.Encrypted())
	if st.roundTrip != nil {
		s.show("decrypted", "decrypted", st.roundTrip.Image)
	}
	sayCorrelation(st, s)
	return nil
}

func sayCorrelation(st *study, s *section) {
	before := st.strongest(analysis.Describe(st.plain))
	after := st.strongest(analysis.Describe(st.focus.Encrypted()))
	s.say("With %s, the strongest neighbour correlation goes from %s to %s.", st.focus.name, before.Text(4), after.Text(4))
}

// A direction is one in which pixels are correlated with their neighbours.
type direction struct {
	name string
	r    analysis.Value
}

// directions has the knight's move only for a cipher that has to do with knights.
func (st *study) directions(r analysis.Correlation) []direction {
	all := []direction{{"horizontal", r.Horizontal}, {"vertical", r.Vertical}, {"diagonal", r.Diagonal}}
	if st.focusIsOurs() {
		all = append(all, direction{"knight", r.Knight})
	}
	return all
}

// strongest returns the correlation that is furthest from 0, in any channel and direction. It is
// undefined only if all are.
func (st *study) strongest(channels []analysis.Channel) analysis.Value {
	most := math.NaN()
	for _, channel := range channels {
		for _, d := range st.directions(channel.Correlation) {
			if r := float64(d.r); math.IsNaN(most) || math.Abs(r) > math.Abs(most) {
				most = r
			}
		}
	}
	return analysis.Value(most)
}

func (st *study) isChance(r analysis.Value) bool { return max(r, -r) <= st.chance() }

// chance bounds the correlation of noise, which has a standard deviation of 1/√N.
func (st *study) chance() analysis.Value { return analysis.Value(4 / math.Sqrt(float64(st.pixels()))) }

// channelCells returns the headings and the figures that one image has by itself.
func (st *study) channelCells(c analysis.Channel) (headings, cells []any) {
	headings = []any{"entropy", "χ²"}
	cells = []any{rounded(c.Entropy, 4), rounded(c.ChiSquare, 1)}
	for _, d := range st.directions(c.Correlation) {
		headings = append(headings, "r "+d.name)
		cells = append(cells, rounded(d.r, 4))
	}
	return headings, cells
}

func distributionsSection(_ context.Context, st *study, s *section) error {
	s.Columns = 4
	s.Intro = "A histogram counts the pixels of each value. The scatter plots set each pixel of the first channel " +
		"against the one to its right, the one below it, and the one diagonally below."
	s.Formula = "H = −Σ p(v) log₂ p(v), at most 8 bits;  " +
		"χ² = Σ (n(v) − N/256)² / (N/256), below 293.25 for 95% of uniform noise;  " +
		"r = cov(a, b) / (σ(a) σ(b)) over all pairs (a, b) of neighbours"
	s.Reading = "A good cipher has a flat histogram and evenly filled squares. " +
		"Points along the diagonal mean that neighbours are alike. " +
		"Local entropy is the mean over 30 blocks of 1,936 pixels, and about 7.9025 in noise."
	s.Source = shannon + "; " + chenMao + "; " + wuLocalEntropy

	headings, _ := st.channelCells(analysis.Channel{})
	s.addRow(slices.Concat([]any{"image", "channel"}, headings, []any{"local entropy"})...)
	plot := func(name, fileName string, m *imgio.Image) []analysis.Channel {
		channels := analysis.Describe(m)
		s.Figures = append(s.Figures, figure{name: "histogram " + fileName, scene: draw.Histogram(name, channels)})
		for _, d := range draw.Directions {
			scatter := draw.Scatter(name, m, d)
			s.Figures = append(s.Figures, figure{Caption: d.Name, name: "scatter " + fileName + " " + d.Name, scene: scatter})
		}
		for _, c := range channels {
			_, cells := st.channelCells(c)
			s.addRow(slices.Concat([]any{name, c.Name}, cells, []any{rounded(c.LocalEntropy, 4)})...)
		}
		return channels
	}

	original := plot("original", "original", st.plain)
	for _, e := range st.plotted {
		channels := plot(e.name, e.fileName, e.Encrypted())
		if slices.EqualFunc(original, channels, sameHistogram) {
			s.say("With %s, the histogram is identical to the original's.", e.name)
		} else {
			const format = "With %s, entropy goes from %s to %s bits."
			s.say(format, e.name, means(original).Entropy.Text(4), means(channels).Entropy.Text(4))
		}
		if e == st.focus {
			checkStatistics(st, s, channels)
		}
	}
	return nil
}

// Judge returns the verdicts that need only a cipher image, given its channels.
func Judge(m *imgio.Image, channels []analysis.Channel) []Check {
	var s section
	checkStatistics(&study{plain: m}, &s, channels)
	return s.checks
}

func checkStatistics(st *study, s *section, channels []analysis.Channel) {
	mean := means(channels)
	worst := slices.MaxFunc(channels, func(a, b analysis.Channel) int { return cmp.Compare(a.ChiSquare, b.ChiSquare) })
	s.note("entropy", rounded(mean.Entropy, 4))
	s.check(histogramTest, passedIf(flatHistogram(channels)), "entropy %s bits; the largest χ² is %s, with p = %s",
		mean.Entropy.Text(4), worst.ChiSquare.Text(1), worst.P.Text(3))

	if local := mean.LocalEntropy; local.Defined() {
		least, most := analysis.LocalEntropyLimits(len(channels), verdictAlpha)
		const format = "%s; noise has %s to %s"
		likeNoise := least <= local && local <= most
		s.check("local entropy", passedIf(likeNoise), format, local.Text(4), least.Text(4), most.Text(4))
	}
	if r := st.strongest(channels); r.Defined() {
		const format = "the strongest is %s; chance gives up to ±%s"
		s.check(correlationTest, passedIf(st.isChance(r)), format, r.Text(4), st.chance().Text(4))
		s.note("correlation", rounded(r, 4))
	}
}

func sameHistogram(a, b analysis.Channel) bool {
	return slices.Equal(a.Histogram, b.Histogram)
}

// flatHistogram reports whether every channel passes the χ² test. The channels
// share verdictAlpha equally (Bonferroni's correction), so that noise fails no more often.
func flatHistogram(channels []analysis.Channel) bool {
	least := verdictAlpha / analysis.Value(len(channels))
	return !slices.ContainsFunc(channels, func(c analysis.Channel) bool { return c.P < least })
}

func comparisonSection(ctx context.Context, st *study, s *section) error {
	s.Columns = 6
	s.Intro = fmt.Sprintf("The last seven are textbook baselines: %d rounds each of Arnold's cat map, "+
		"(x, y) → (x + y, x + 2y), and of the baker's map; a zigzag scan; a sort by the logistic map; "+
		"a uniform shuffle; and AES-256 in two modes. Figures are means over the channels.", mapRounds)
	s.Formula = "PSNR = 10 log₁₀(255² / MSE);  " +
		"SSIM = mean of (2μ₁μ₂ + c₁)(2σ₁₂ + c₂) / ((μ₁² + μ₂² + c₁)(σ₁² + σ₂² + c₂)) in an 11×11 Gaussian window;  " +
		"GDD = (GD′ − GD) / (GD′ + GD), where GD is the mean squared difference between neighbours"
	s.Reading = fmt.Sprintf("PSNR and SSIM are against the original, so lower hides more. "+
		"GDD is nearer 1 the more a picture is roughened. "+
		"By chance alone, r stays within ±%s (4/√N).", st.chance().Text(4))
	s.Source = wangSSIM + "; " + fridrich
	if st.hasSubject {
		s.Columns = (len(st.schemesAndBaselines()) + 1) / 2
	} else {
		s.Intro += " xor adds a key stream; diffuse chains every pixel to all others."
	}
	for _, c := range st.schemesAndBaselines() {
		s.show(c.name, c.fileName, c.Encrypted())
	}

	// The table has a row for the original, and one for each figure.
	headings, _ := st.channelCells(analysis.Channel{})
	s.addRow(slices.Concat([]any{"scheme"}, headings, []any{"PSNR dB", "SSIM", "GDD", "local entropy", "MSE"})...)
	var uncorrelated, flat []string
	for _, f := range append([]figure{{Caption: "original", image: st.plain}}, s.Figures...) {
		if err := ctx.Err(); err != nil {
			return err
		}
		compared, err := lab.Compare(st.plain, f.image, alpha)
		if err != nil {
			return err
		}
		against := []any{rounded(compared.All.PSNR, 2), rounded(compared.All.SSIM, 4), rounded(compared.All.GDD, 4)}
		channels := analysis.Describe(f.image)
		mean := means(channels)
		_, alone := st.channelCells(mean)
		last := []any{rounded(mean.LocalEntropy, 4), rounded(compared.All.MSE, 1)}
		s.addRow(slices.Concat([]any{f.Caption}, alone, against, last)...)
		if f.image == st.focus.Encrypted() {
			s.note("MSE", rounded(compared.All.MSE, 1))
			s.note("PSNR dB", rounded(compared.All.PSNR, 2))
		}

		if st.isChance(st.strongest(channels)) {
			uncorrelated = append(uncorrelated, f.Caption)
		}
		if flatHistogram(channels) {
			flat = append(flat, f.Caption)
		}
	}
	s.say("No correlation beyond chance: %s.", list(uncorrelated))
	s.say("Flat histogram by χ², at α = %g over all channels: %s.", verdictAlpha, list(flat))
	return nil
}
