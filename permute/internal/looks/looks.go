// Package looks is the one judge of whether an image that nothing vouches for is a picture.
//
// Under a wrong key, neighbouring pixels are strangers, and agree no more than any two do.
// So the pixels are sorted into dark and light, all pairs of neighbours are counted in a
// 2×2 table, and that is tested for independence (the G-test). The test is two-sided, since
// neighbours in a dithered picture differ more than strangers do. It counts every pair,
// since a sample would miss the ink on a nearly blank page.
package looks

import (
	"image"
	"math"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/rects"
)

// A Verdict says what an image is.
type Verdict int

// The verdicts. Where several tests are made, the latest in this list stands.
const (
	CannotTell Verdict = iota // the image is too small or too plain, or a wrong key would pass too
	Picture
	Noise
)

// A Judgement is a verdict, with the evidence for a picture. Chance gives evidence of
// x or more in about one of e^x tries.
type Judgement struct {
	Verdict  Verdict
	Evidence float64
}

const (
	// convincing is the evidence that a picture needs. A file is put to at most a few
	// dozen tests, so a wrong key passes about once in a million.
	convincing = 18

	// leastCorrelation is what a picture needs besides. No scheme is quite a uniform
	// shuffle, and millions of pixels would make its least bias convincing.
	leastCorrelation = 0.1

	// A real picture has at least this share of the evidence that it could have. Where that
	// share would not convince, a lack of evidence says nothing.
	leastShare = 1.0 / 8
)

// And joins the judgements on two parts, or by two tests, which a picture must both survive.
func (j Judgement) And(other Judgement) Judgement {
	return Judgement{Verdict: max(j.Verdict, other.Verdict), Evidence: j.Evidence + other.Evidence}
}

// Beats reports whether j is more like a picture's than another.
func (j Judgement) Beats(other Judgement) bool {
	if (j.Verdict == Noise) != (other.Verdict == Noise) {
		return other.Verdict == Noise
	}
	return j.Evidence > other.Evidence
}

// A Null describes what a wrong key would leave. Each pitch is the side of the squares that
// move or change as one: 1 for single pixels, and 0 if there is no such effect.
type Null struct {
	ShufflePitch int // squares lie beside strangers
	MaskPitch    int // squares are inverted as if by the toss of a coin
}

// NullOf returns what a list of stages would leave of a picture of some size.
func NullOf(scheme permute.Scheme, size image.Point) (null Null) {
	// In a thinner picture, queens leave too many pixels in the row or column that they were in.
	const leastSide = 8
	has := func(stage string) bool { return slices.Contains(scheme.Stages(), stage) }
	thinnest := min(size.X, size.Y)

	// One tour keeps a pixel near its neighbours, so blocks and board separate nothing.
	switch {
	case has("queens") && thinnest >= leastSide:
		null.ShufflePitch = 1
	case has("grid") && (!has("queens") || thinnest == 1) && !has("board"):
		null.ShufflePitch = scheme.Block()
	}
	switch {
	case has("xor"), has("diffuse"):
		null.MaskPitch = 1
	case has("tiles"):
		null.MaskPitch = permute.TileSide
	}
	return null
}

// Restored judges the first frame of what a scheme has restored: each region, or with none the whole.
func Restored(m *imgio.Image, regions rects.List, scheme permute.Scheme) (j Judgement) {
	for _, part := range regions.Parts(m) {
		j = j.And(Against(part, NullOf(scheme, part.Size())))
	}
	return j
}

// Shuffled is the null of a shuffle of single pixels.
var Shuffled = Null{ShufflePitch: 1}

// Against judges the first frame of an image.
func Against(m *imgio.Image, null Null) (j Judgement) {
	if null == (Null{}) { // There is no verdict, but the evidence may still rank two guesses.
		return Judgement{Evidence: Against(m, Shuffled).Evidence}
	}
	if null.ShufflePitch > 0 {
		j = againstShuffle(m, null.ShufflePitch)
	}
	if null.MaskPitch > 0 {
		j = j.And(againstMask(m, null.MaskPitch))
	}
	return j
}

func againstShuffle(m *imgio.Image, pitch int) Judgement {
	const smooth = 0.6 // a correlation
	var findings []finding
	for _, s := range shadesOf(m) {
		if pitch == 1 { // Stripes agree one way and differ the other, so the ways are kept apart.
			for _, step := range steps {
				findings = append(findings, s.apart(step).dependence())
			}
			continue
		}
		// Even a wrong tour leaves blocks near their neighbours, which shows in a smooth picture.
		// So the seams must also be about as smooth as the blocks themselves.
		seams := s.acrossSeams(pitch).dependence()
		inside := min(s.apart(right).dependence().correlation, s.apart(down).dependence().correlation)
		alike := seams.correlation * math.Copysign(1, inside) // In dithering, both are below 0.
		seams.isRough = 1-alike > 2*(1-math.Abs(inside))+leastCorrelation || alike < smooth/2

		// Rough blocks give little to compare with, unless their seams are far rougher still.
		if math.Abs(inside) >= smooth || math.Abs(inside) >= smooth/2 && alike < math.Abs(inside)/2 {
			findings = append(findings, seams)
		}
	}
	return judge(findings, leastShare)
}

func againstMask(m *imgio.Image, pitch int) Judgement {
	const leastShareAtSeams = 0.4 // Strips are steadier than single pixels.
	s := halvesOf(m)
	if pitch > 1 {
		return judge([]finding{s.besideSeams(pitch).agreement()}, leastShareAtSeams)
	}
	var findings []finding
	for _, step := range steps {
		findings = append(findings, s.apart(step).agreement())
	}
	return judge(findings, leastShare)
}

// A finding is what one table of pairs shows.
type finding struct {
	evidence    float64
	attainable  float64 // the evidence if all neighbours agreed
	correlation float64
	isRough     bool // whatever the evidence, this is no picture
}

// judge goes by the strongest of some findings. A picture would have a share of what is attainable.
func judge(findings []finding, share float64) (j Judgement) {
	isPicture, canTell := false, false
	for _, f := range findings {
		if !f.isRough {
			j.Evidence = max(j.Evidence, f.evidence)
			isPicture = isPicture || f.evidence >= convincing && math.Abs(f.correlation) >= leastCorrelation
		}
		canTell = canTell || share*f.attainable >= convincing
	}
	switch {
	case isPicture:
		j.Verdict = Picture
	case canTell:
		j.Verdict = Noise
	}
	return j
}

// dependence tests whether a pixel's shade tells anything of its neighbour's.
func (p pairs) dependence() (f finding) {
	all := p.total()
	firsts := [2]float64{p.counts[0][0] + p.counts[0][1], p.counts[1][0] + p.counts[1][1]}
	seconds := [2]float64{p.counts[0][0] + p.counts[1][0], p.counts[0][1] + p.counts[1][1]}
	for first, row := range p.counts {
		for second, count := range row {
			f.evidence += surprise(count, firsts[first]*seconds[second]/all)
		}
		f.attainable -= surprise(firsts[first], all)
	}
	if spread := math.Sqrt(firsts[0] * firsts[1] * seconds[0] * seconds[1]); spread > 0 {
		f.correlation = (p.counts[0][0]*p.counts[1][1] - p.counts[0][1]*p.counts[1][0]) / spread
	}
	return f
}

// agreement tests whether neighbours agree other than half the time. Unlike dependence, it
// knows a blank page from noise.
func (p pairs) agreement() finding {
	all := p.total()
	alike := p.counts[0][0] + p.counts[1][1]
	return finding{
		evidence:    surprise(alike, all/2) + surprise(all-alike, all/2),
		attainable:  all * math.Ln2,
		correlation: 2*alike/all - 1,
	}
}

// surprise is one term of a log-likelihood ratio.
func surprise(count, expected float64) float64 {
	if count == 0 {
		return 0
	}
	return count * math.Log(count/expected)
}
