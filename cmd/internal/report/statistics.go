package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
)

func list(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}

func (l *lab) stages() section {
	s := section{
		name: "stages", Title: "The image after each stage", Columns: 5,
		Intro: "The default scheme has four stages. queens turns every row and then every column by the place of a queen; " +
			"blocks reorders each 8×8 block along a knight's tour; grid reorders the blocks along another.",
		Formula: "out[i] = in[tour[i]];  r = cov(a, b) / (σ(a) σ(b)) over all pairs (a, b) of neighbouring pixels",
		Reading: "Under each picture is the strongest r of four directions, without its sign and averaged over the channels. Near 1, a pixel predicts its neighbour; near 0, it does not.",
	}
	var worst []analysis.Value
	for i, name := range append([]string{"original"}, l.base.scheme.Stages()...) {
		m := l.plain
		if i > 0 {
			m = l.encrypt(&cipher{scheme: l.base.scheme.Prefix(i)}, l.plain, l.key)
		}
		_, r := correlations(analysis.Describe(m))
		worst = append(worst, r)
		s.Figures = append(s.Figures, figure{Caption: fmt.Sprintf("%s: r = %s", name, r.Text(3)), name: fmt.Sprint(i, " ", name), image: m})
	}
	s.Verdict = fmt.Sprintf("Neighbour correlation goes from %s to %s.", worst[0].Text(4), worst[len(worst)-1].Text(4))
	return s
}

func (l *lab) parts() section {
	s := section{
		name: "key", Title: "The tours and queens used", Columns: 3,
		Intro:   "The seed decides all of these. They are part of the key, so a report should be made with a seed that protects nothing.",
		Formula: "knight: {|Δx|, |Δy|} = {1, 2};  queens: q(i) ≠ q(j) and |q(i) − q(j)| ≠ |i − j|;  row y turns by ⌊q(y) W / H⌋",
		Reading: "A tour's colour follows the order of its visits. Large patches of one colour show that a knight stays near where it was, which is why tours alone hide little.",
	}
	plan, err := permute.NewPlan(l.key, l.base.scheme, l.plain.Width, l.plain.Height)
	if l.fail(err); err != nil {
		return s
	}
	var checks []string
	for _, p := range plan.Parts() {
		switch {
		case p.Queens == nil:
			caption := map[string]string{"blocks": "the first block's tour", "grid": "the tour of the grid of blocks"}[p.Stage]
			s.Figures = append(s.Figures, figure{Caption: caption, name: p.Stage, scene: draw.Tour(p.Tour)})
			checks = append(checks, fmt.Sprintf("%s is %s", caption, map[bool]string{true: "legal and complete", false: "faulty"}[p.Tour.Verify() == nil && p.Tour.Complete()]))
		case len(checks) == 0:
			s.Figures = append(s.Figures, figure{Caption: "the queens that turn the rows", name: p.Stage, scene: draw.Queens(p.Queens)})
			checks = append(checks, "The queens have "+english.Count(p.Queens.Conflicts(), "conflict"))
		}
	}
	s.Verdict = strings.Join(checks, "; ") + "."
	return s
}

func (l *lab) distributions() section {
	s := section{
		name: "distributions", Title: "Histograms and neighbours", Columns: 3,
		Intro:   "A histogram counts the pixels of each value. A scatter plot sets each pixel of the first channel against the one to its right.",
		Formula: "H = −Σ p(v) log₂ p(v), at most 8 bits;  χ² = Σ (n(v) − N/256)² / (N/256), below 293.25 for 95% of uniform noise",
		Reading: "A good cipher has a flat histogram and an evenly filled square. Points along the diagonal mean that neighbours are alike.",
	}
	var scatters []figure
	var stats [][]analysis.Channel
	for _, c := range []*cipher{{name: "original", scrambled: l.plain}, l.base, l.diffuse} {
		stats = append(stats, analysis.Describe(c.scrambled))
		s.Figures = append(s.Figures, figure{name: "histogram " + c.name, scene: draw.Histogram(c.name, stats[len(stats)-1])})
		scatters = append(scatters, figure{name: "scatter " + c.name, scene: draw.Scatter(c.name, c.scrambled)})
	}
	s.Figures = append(s.Figures, scatters...)
	same := slices.EqualFunc(stats[0], stats[1], func(a, b analysis.Channel) bool { return slices.Equal(a.Histogram, b.Histogram) })
	s.Verdict = fmt.Sprintf("The default's histogram is %s the original's. With diffuse, entropy goes from %s to %s bits.",
		map[bool]string{true: "identical to", false: "different from"}[same], entropy(stats[0]).Text(4), entropy(stats[2]).Text(4))
	return s
}

func entropy(channels []analysis.Channel) analysis.Value {
	return mean(channels, func(c analysis.Channel) analysis.Value { return c.Entropy })
}

func (l *lab) comparison() section {
	limit := analysis.Value(4 / math.Sqrt(float64(l.pixels())))
	s := section{
		name: "comparison", Title: "The schemes compared", Columns: 7,
		Intro: fmt.Sprintf("Five schemes beside two textbook baselines: %d rounds of Arnold's cat map, (x, y) → (x + y, x + 2y), and a uniform shuffle. "+
			"xor adds a key stream; diffuse chains every pixel to all others. Figures are means over the channels.", catMapRounds),
		Table:   [][]string{{"scheme", "entropy", "χ²", "r horizontal", "r vertical", "r diagonal", "r knight", "PSNR dB", "SSIM"}},
		Formula: "PSNR = 10 log₁₀(255² / MSE);  SSIM = mean of (2μ₁μ₂ + c₁)(2σ₁₂ + c₂) / ((μ₁² + μ₂² + c₁)(σ₁² + σ₂² + c₂)) in an 11×11 Gaussian window",
		Reading: fmt.Sprintf("PSNR and SSIM are against the original, so lower hides more. By chance alone, r stays within ±%s (4/√N).", limit.Text(4)),
	}
	var uncorrelated, flat []string
	for _, c := range append([]*cipher{{name: "original", scrambled: l.plain}}, l.ciphers...) {
		channels := analysis.Describe(c.scrambled)
		r, worst := correlations(channels)
		chi := mean(channels, func(c analysis.Channel) analysis.Value { return c.ChiSquare })
		s.Table = append(s.Table, []string{
			c.name, entropy(channels).Text(4), chi.Text(1), r[0].Text(4), r[1].Text(4), r[2].Text(4), r[3].Text(4),
			l.psnr(c.scrambled).Text(2), l.ssim(c.scrambled).Text(4),
		})
		if c.name != "original" {
			s.Figures = append(s.Figures, figure{Caption: c.name, name: c.name, image: c.scrambled})
		}
		if worst <= limit {
			uncorrelated = append(uncorrelated, c.name)
		}
		if !slices.ContainsFunc(channels, func(c analysis.Channel) bool { return c.P < alpha/analysis.Value(len(channels)) }) {
			flat = append(flat, c.name)
		}
	}
	s.Verdict = fmt.Sprintf("No correlation beyond chance: %s. Flat histogram by χ², at α = %g over all channels: %s.", list(uncorrelated), alpha, list(flat))
	return s
}

// difference returns the mean NPCR and UACI of two images, and in how many channels each passes.
func (l *lab) difference(a, b *imgio.Image) (npcr, uaci analysis.Value, passes [2]int) {
	channels := l.compare(a, b)
	for _, d := range channels {
		npcr, uaci = npcr+d.NPCR/analysis.Value(len(channels)), uaci+d.UACI/analysis.Value(len(channels))
		first, second := l.critical.Passes(d)
		for i, passed := range []bool{first, second} {
			if passed {
				passes[i]++
			}
		}
	}
	return npcr, uaci, passes
}

func (l *lab) sensitivity() section {
	s := section{
		name: "sensitivity", Title: "Key sensitivity", Columns: 5,
		Intro:   "The image is scrambled again with a seed that differs in one bit, and the first result is restored with that wrong seed.",
		Table:   [][]string{{"scheme", "NPCR %", "UACI %", "PSNR dB with the wrong seed"}},
		Formula: "NPCR = 100 · #{a ≠ b} / N;  UACI = 100 · mean |a − b| / 255",
		Reading: "NPCR and UACI compare the two scrambled images. The pictures are what the wrong seed restores: any shape in them was never hidden.",
	}
	for _, c := range l.ciphers {
		if c.indexes == nil {
			npcr, uaci, _ := l.difference(c.scrambled, l.encrypt(c, l.plain, l.nearKey))
			wrong := l.decrypt(c, c.scrambled, l.nearKey)
			psnr := l.psnr(wrong)
			s.Table = append(s.Table, []string{c.name, npcr.Text(4), uaci.Text(4), psnr.Text(2)})
			s.Figures = append(s.Figures, figure{Caption: c.name, name: c.name, image: wrong})
			if c == l.base {
				s.Verdict = fmt.Sprintf("With the default, one bit of the seed changes %s%% of the samples, and the wrong seed restores to %s dB.", npcr.Text(2), psnr.Text(1))
			}
		}
	}
	return s
}

func (l *lab) differential() section {
	s := section{
		name: "differential", Title: "The one-pixel differential test",
		Intro: "The lowest bit of each sample of the centre pixel is flipped, and the two scrambled images are compared.",
		Table: [][]string{{"scheme", "NPCR %", "UACI %", "channels passing NPCR", "channels passing UACI"}},
		Formula: fmt.Sprintf("at α = %g and this size: NPCR ≥ %s%%;  UACI from %s%% to %s%% (Wu, Noonan and Agaian)",
			alpha, l.critical.NPCRMin.Text(4), l.critical.UACIMin.Text(4), l.critical.UACIMax.Text(4)),
		Reading: "To pass, the two must differ as independent noise does. Even an ideal cipher fails each test in one channel out of twenty.",
	}
	changed, channels := l.plain.Clone(), l.plain.PixelSize()
	for c := range channels {
		changed.Pix()[(l.plain.Height/2*l.plain.Width+l.plain.Width/2)*channels+c] ^= 1
	}
	var onePixel []string
	for _, c := range l.ciphers {
		npcr, uaci, passes := l.difference(c.scrambled, l.encrypt(c, changed, l.key))
		s.Table = append(s.Table, []string{c.name, npcr.Text(6), uaci.Text(6), fmt.Sprint(passes[0], " of ", channels), fmt.Sprint(passes[1], " of ", channels)})
		if math.Round(float64(npcr)*float64(l.pixels())/100) == 1 {
			onePixel = append(onePixel, c.name)
		} else {
			s.Verdict += fmt.Sprintf("%s passes %d of %d tests. ", c.name, passes[0]+passes[1], 2*channels)
		}
	}
	s.Verdict += fmt.Sprintf("These fail, because one changed pixel stays one changed pixel, so that NPCR is 1/N: %s.", list(onePixel))
	return s
}
