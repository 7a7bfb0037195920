package panel

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/resample"
)

// ErrNone is the error of [Find] for a picture without a panel.
var ErrNone = errors.New("the picture has no panel")

// Find looks for a panel in the first frame of m. It may have been scaled, turned or flipped, and
// may lie anywhere in the picture.
func Find(ctx context.Context, m *raster.Image) (*Found, error) {
	// A word passes its check by chance once in some hundred tracks, and each try takes milliseconds.
	triesLeft := 16
	for _, isTransposed := range []bool{false, true} {
		v := viewOf(m, isTransposed)
		for guess := range v.guesses() {
			l, err := newLayout(ctx, guess.size)
			if err != nil {
				return nil, err
			}
			found := &Found{layout: l, image: m, view: v, across: guess.across, down: guess.down}
			if found.align() {
				return found, nil
			}
			triesLeft--
			if triesLeft == 0 {
				return nil, ErrNone
			}
		}
	}
	return nil, ErrNone
}

// guesses looks at enough rows to cross the tracks of any panel that can be read. In a small picture it
// looks at more, so as to tell one that arrived too small.
func (v view) guesses() iter.Seq[guess] {
	// A run that is long enough to read cannot lie between two probes. Skipping spares the time in noise.
	const probeGap = 48
	rowStep := min(max(max(v.width, v.height)/640, 2), LeastScale*squareSide-1)

	return func(yield func(guess) bool) {
		var edges []float64
		for y := rowStep / 2; y < v.height; y += rowStep {
			for x := 0; x < v.width; x += probeGap {
				edges, x = v.evenEdges(edges[:0], x, y)
				if len(edges) < leastEdges {
					continue
				}
				for _, g := range v.readBeside(v.clockOn(edges, y)) {
					if !yield(g) {
						return
					}
				}
			}
		}
	}
}

// A clock is a run of dark and light squares in turn, which may be the outer row of a track.
type clock struct {
	left    float64 // where its first square begins
	square  float64 // the side of one
	squares int
	middle  float64 // the line through their centres
}

// centre returns that of a square, along the row.
func (c clock) centre(square int) float64 { return c.left + (float64(square)+0.5)*c.square }

// leastEdges is what is left of the shortest track if a probe has missed its start.
const leastEdges = wordSquares / 2

// evenEdges appends the places where a row changes between dark and light, from x on, for as long
// as they are evenly spaced. It also returns where it stopped.
func (v view) evenEdges(edges []float64, x, y int) (_ []float64, end int) {
	const (
		middle     = 128
		hysteresis = 24 // A row has changed only once it is this far past the middle, so that noise makes no edge.
		leastGap   = 1.8
	)
	row := v.pix[y*v.stepY:]
	at := func(x int) int { return int(v.levels[row[x*v.stepX]]) }
	isLight := at(x) >= middle
	for x++; x < v.width; x++ {
		now := at(x)
		if isLight && now >= middle-hysteresis || !isLight && now < middle+hysteresis {
			continue
		}
		isLight = !isLight

		// The edge lies where the row last crossed the middle.
		after := x
		for (at(after-1) >= middle) == isLight {
			after--
		}
		crossing := float64(after) - 0.5 + (midGrey-float64(at(after-1)))/float64(at(after)-at(after-1))
		if count := len(edges); count >= 2 {
			usual := (edges[count-1] - edges[0]) / float64(count-1)
			gap := crossing - edges[count-1]
			if usual < leastGap || math.Abs(gap-usual) > 0.4*usual {
				break
			}
		}
		edges = append(edges, crossing)
	}
	return edges, x
}

// clockOn fits a clock to the edges of row y, and extends it over the whole row.
func (v view) clockOn(edges []float64, y int) clock {
	// The outermost edges may belong to something beside the panel.
	first, gap := FitLine(edges[1 : len(edges)-1])
	c := clock{left: first, square: gap, squares: len(edges) - 3}

	// Its middle lies between the two lines where half of its contrast is left.
	here := float64(y) + 0.5
	half := v.contrast(c, here) / 2
	rim := func(step float64) float64 {
		at := here
		for v.contrast(c, at)/half > 1 && math.Abs(at-here) < 2*c.square {
			at += step
		}
		return at
	}
	c.middle = (rim(-c.square/16) + rim(c.square/16)) / 2

	before := int(c.left/c.square + 0.5)
	c.left -= float64(before) * c.square
	c.squares = int((float64(v.width)-c.left)/c.square + 0.5)
	return c
}

// FitLine returns where the first of some evenly spaced places lies, and their spacing, by least squares.
func FitLine(places []float64) (first, gap float64) {
	centre := float64(len(places)-1) / 2
	var mean, moment, spread float64
	for i, at := range places {
		fromCentre := float64(i) - centre
		mean += at / float64(len(places))
		moment += fromCentre * at
		spread += fromCentre * fromCentre
	}
	gap = moment / spread
	return mean - centre*gap, gap
}

// contrast returns how much lighter the odd squares are than the even ones, along some line.
func (v view) contrast(c clock, y float64) (sum float64) {
	const enough = 16
	for square := range min(c.squares, enough) &^ 1 {
		sum += float64(square%2*2-1) * v.between(c.centre(square), y)
	}
	return sum
}

// A guess is where a word says that its panel lies.
type guess struct {
	word
	across, down resample.Span
}

// readBeside looks for words on either side of a clock, read in either direction.
func (v view) readBeside(c clock) (guesses []guess) {
	for _, inwards := range []float64{1, -1} {
		bits := make([]uint32, c.squares)
		for square := range bits {
			if v.between(c.centre(square), c.middle+inwards*c.square) > midGrey {
				bits[square] = 1
			}
		}
		for start, w := range wordsIn(bits) {
			guesses = append(guesses, c.place(w, c.centre(start), 1, inwards))
		}
		slices.Reverse(bits)
		for start, w := range wordsIn(bits) {
			guesses = append(guesses, c.place(w, c.centre(c.squares-1-start), -1, inwards))
		}
	}
	return guesses
}

// wordsIn yields each word in a row of bits, after the place where it starts.
func wordsIn(bits []uint32) iter.Seq2[int, word] {
	return func(yield func(int, word) bool) {
		var squares uint32
		for i, bit := range bits {
			squares = squares<<1 | bit
			start := i - (wordSquares - 1)
			w, ok := unpackWord(squares)
			if ok && start >= 0 && !yield(start, w) {
				return
			}
		}
	}
}

// place takes the centre of a word's first square, and the signs of the directions in which it
// runs and in which the panel lies.
func (c clock) place(w word, start, forwards, inwards float64) guess {
	scale := c.square / squareSide
	left := start - forwards*(float64(w.number*wordSquares)+0.5)*c.square
	near := c.middle - inwards*c.square/2
	far := near + inwards*scale*float64(w.size.Y)

	g := guess{word: w}
	g.across = resample.Span{Start: left, End: left + forwards*scale*float64(w.size.X)}
	g.down = resample.Span{Start: near, End: far}
	if w.isBottom {
		g.down = resample.Span{Start: far, End: near}
	}
	return g
}
