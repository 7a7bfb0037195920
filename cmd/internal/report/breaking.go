package report

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/attack"
)

// share returns the percentage of the original's pixels that m has right.
func (l *lab) share(m *imgio.Image) float64 {
	right, size := 0, m.PixelSize()
	for i := 0; i < len(m.Pix()); i += size {
		if bytes.Equal(m.Pix()[i:i+size], l.plain.Pix()[i:i+size]) {
			right++
		}
	}
	return 100 * float64(right) / float64(l.pixels())
}

func (l *lab) recovery() section {
	s := section{
		name: "recovery", Title: "Recovery after cropping and noise", Columns: 6,
		Intro:   "The scrambled image loses its top left quarter, or has 5% of its pixels set to black or white, and is then restored with the right seed.",
		Table:   [][]string{{"scheme", "damage", "pixels right %", "PSNR dB"}},
		Formula: "pixels right = 100 · #{restored = original} / N",
		Reading: "A permutation scatters damage but does not add to it. Diffusion, which passes the differential test, spreads any damage to every pixel.",
	}
	w, size := l.plain.Width, l.plain.PixelSize()
	for _, c := range []*cipher{l.ciphers[0], l.base, l.diffuse} {
		cropped, noisy, rng := c.scrambled.Clone(), c.scrambled.Clone(), rand.New(rand.NewPCG(1, 1))
		for y := range l.plain.Height / 2 {
			clear(cropped.Pix()[y*w*size:][:w/2*size])
		}
		for _, i := range rng.Perm(l.pixels())[:l.pixels()/20] {
			copy(noisy.Pix()[i*size:], bytes.Repeat([]byte{byte(255 * rng.IntN(2))}, size))
		}
		for i, damage := range []string{"cropped", "noisy"} {
			m := l.decrypt(c, []*imgio.Image{cropped, noisy}[i], l.key)
			s.Table = append(s.Table, []string{c.name, damage, fmt.Sprintf("%.2f", l.share(m)), l.psnr(m).Text(2)})
			s.Figures = append(s.Figures, figure{Caption: c.name + ", " + damage, name: c.name + " " + damage, image: m})
			if i == 0 && c != l.ciphers[0] {
				s.Verdict += fmt.Sprintf("After cropping, %s has %.1f%% of its pixels right. ", c.name, l.share(m))
			}
		}
	}
	return s
}

func (l *lab) keySpace() section {
	factorial, _ := math.Lgamma(float64(l.pixels()) + 1)
	probes := len(attack.Probes(l.plain.Width, l.plain.Height))
	return section{
		name: "key-space", Title: "An honest key space",
		Intro: "Papers often quote the number of permutations or of tours. A key can be no harder to guess than the seed that it comes from.",
		Table: [][]string{
			{"what is counted", "bits"},
			{"all permutations of this image's pixels", fmt.Sprintf("%.0f", factorial/math.Ln2)},
			{"keys that SHA-256 can derive", "256"},
			{"a seed that scramble makes up", "130"},
			{"a seed of five random words from 7,776", fmt.Sprintf("%.0f", 5*math.Log2(7776))},
			{"all directed tours of one 8×8 block", fmt.Sprintf("%.0f", math.Log2(19_591_828_170_979_904))},
			{"a seed of six digits", fmt.Sprintf("%.0f", math.Log2(1e6))},
		},
		Formula: "work to guess = min(entropy of the seed, 256 bits);  images to reveal the permutation = ⌈log₂₅₆ N⌉",
		Reading: "Only the row for your kind of seed applies, and each guess costs a few hashes against the file's header.",
		Verdict: fmt.Sprintf("Whatever the seed, %s of this size reveal the whole permutation.", english.Count(probes, "chosen grey image")),
	}
}

func (l *lab) attacks() section {
	s := section{
		name: "attacks", Title: "The attacks, carried out", Columns: 4,
		Intro: "None of these is given the seed. The chosen-plaintext attack has images of pixel indexes scrambled. The known-plaintext attack has three " +
			"pairs, here made from shifted copies of the image. The jigsaw attack has only a scramble by the grid stage, and matches edges.",
		Table:   [][]string{{"attack", "scheme", "given", "result"}},
		Formula: "probe k holds ⌊i / 256ᵏ⌋ mod 256 at pixel i;  a pixel is certain if no other has its values in all known images",
		Reading: "Each picture is what an attacker gets. The first two work on any cipher that only moves pixels, however its permutation is made.",
	}
	w, h := l.plain.Width, l.plain.Height
	add := func(name, scheme, given, result string, m *imgio.Image) {
		s.Table = append(s.Table, []string{name, scheme, given, result})
		s.Figures = append(s.Figures, figure{Caption: name, name: name, image: m})
	}
	probes := attack.Probes(w, h)
	for i, p := range probes {
		probes[i] = l.encrypt(l.base, p, l.key)
	}
	chosen := l.image(attack.Chosen(l.base.scrambled, probes))
	add("chosen plaintext", "default", english.Count(len(probes), "probe"), fmt.Sprintf("%.2f%% of pixels right", l.share(chosen)), chosen)

	var pairs []attack.Pair
	for k := 1; k <= 3; k++ {
		m := rearranged(l.plain, func(i int) int { return (i/w+k*h/4)%h*w + (i%w+k*w*2/7)%w })
		pairs = append(pairs, attack.Pair{Plain: m, Scrambled: l.encrypt(l.base, m, l.key)})
	}
	known, certain, err := attack.Known(l.base.scrambled, pairs)
	known = l.image(known, err)
	add("known plaintext", "default", "3 pairs", fmt.Sprintf("%.2f%% certain, %.2f%% right", 100*float64(certain)/float64(l.pixels()), l.share(known)), known)

	block := min(max(max(w, h)/16, 8), min(w, h)/2)
	grid := &cipher{scheme: l.scheme(fmt.Sprint("grid,block=", block))}
	puzzle := l.encrypt(grid, l.plain, l.key)
	solved, order, err := attack.Jigsaw(l.ctx, puzzle, block)
	right := l.neighboursRight(grid.scheme, order)
	s.Figures = append(s.Figures, figure{Caption: "jigsaw, as given", name: "jigsaw given", image: puzzle})
	add("jigsaw", grid.scheme.String(), "the scrambled image", fmt.Sprintf("%.1f%% of neighbours right", right), l.image(solved, err))

	s.Verdict = fmt.Sprintf("Without the seed, chosen images restore %.2f%% of the picture and known pairs %.2f%%. For secrecy use a real cipher, as scramble encrypt --seal does.",
		l.share(chosen), l.share(known))
	return s
}

// neighboursRight marks a jigsaw: the percentage of its seams that join blocks
// which were neighbours, that way round, in the original.
func (l *lab) neighboursRight(scheme permute.Scheme, order []int32) float64 {
	plan, err := permute.NewPlan(l.key, scheme, l.plain.Width, l.plain.Height)
	if l.fail(err); err != nil || order == nil {
		return 0
	}
	indexes, err := plan.Indexes()
	l.fail(err)
	block, w := scheme.Block(), l.plain.Width
	columns := w / block
	home := func(place int) int {
		return int(indexes[int(order[place])/columns*block*w+int(order[place])%columns*block])
	}
	right, seams := 0, 0
	seam := func(a, b, gap int) {
		if seams++; home(b)-home(a) == gap && (gap != block || home(b)/w == home(a)/w) {
			right++
		}
	}
	for place := range order {
		if (place+1)%columns != 0 {
			seam(place, place+1, block)
		}
		if place+columns < len(order) {
			seam(place, place+columns, block*w)
		}
	}
	return 100 * float64(right) / float64(seams)
}
