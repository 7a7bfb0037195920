package mosaic

import (
	"cmp"
	"math"
	"slices"

	"example.com/scramble/internal/panel"
)

// Positions here are in pixels of the image as it arrived, with fractions. Pixel x
// reaches from x to x+1.

// A strip is a chequer of two rows that has been found, and may have a label beside it.
type strip struct {
	side    side
	squares int
	left    float64 // where its first square begins
	square  float64 // the side of one
	middle  float64 // the line between the chequer's rows
}

// An edge is where a row changes between dark and light.
type edge = float64

const (
	midGrey = 127.5

	// A row has changed only once it is this far past the middle, so that noise makes no edges.
	hysteresis = 24

	// leastEdges is a run of even edges that is worth a closer look.
	leastEdges = fewestColumns * 3 / 4
)

// edgesOf appends the edges of a row.
func (v view) edgesOf(edges []edge, y int) []edge {
	before := v.brightness(0, y)
	light := float64(before) > midGrey
	crossing := 0.0
	for x := 1; x < v.width; x++ {
		now := v.brightness(x, y)
		if (before < 128) != (now < 128) {
			crossing = float64(x) - 0.5 + (midGrey-float64(before))/float64(now-before)
		}
		if light && now < 128-hysteresis || !light && now >= 128+hysteresis {
			light = !light
			edges = append(edges, crossing)
		}
		before = now
	}
	return edges
}

// evenRuns returns the long runs of edges that are evenly spaced.
func evenRuns(edges []edge) (runs [][]edge) {
	const leastGap = 1.8
	for start := 0; start+leastEdges <= len(edges); {
		end := start + 2
		for ; end < len(edges); end++ {
			usual := (edges[end-1] - edges[start]) / float64(end-1-start)
			gap := edges[end] - edges[end-1]
			if usual < leastGap || math.Abs(gap-usual) > max(0.4*usual, min(1.1, 0.5*usual)) {
				break
			}
		}
		if end-start >= leastEdges {
			runs = append(runs, edges[start:end])
		}
		start = end - 1
	}
	return runs
}

// A survey is what the rows of an image show.
type survey struct {
	strips []strip

	// cutChequer says that a chequer of just two rows runs off the image's side.
	cutChequer bool
}

// survey looks for strips in enough rows to cross any that could be read.
func (v view) survey() (s survey) {
	const rowsSampled, mostStrips = 1000, 64
	var edges []edge
	for y := 0; y < v.height && len(s.strips) < mostStrips; y += 1 + min(v.width, v.height)/rowsSampled {
		edges = v.edgesOf(edges[:0], y)
		for _, run := range evenRuns(edges) {
			s.examine(v, run, y)
		}
	}
	return s
}

func (s *survey) examine(v view, run []edge, y int) {
	first, gap := panel.FitLine(run)
	// A strip of n squares has n-1 edges inside it. A border, or something beside
	// the mosaic, may add a few in step with them, so every choice is tried.
	const mostExtra = 4
	for squares := fewestColumns; squares <= mostColumns; squares *= 2 {
		extra := len(run) - (squares - 1)
		for skipped := 0; skipped <= extra && extra <= mostExtra; skipped++ {
			first, gap := panel.FitLine(run[skipped:][:squares-1])
			for _, found := range v.chequersAt(strip{squares: squares, left: first - gap, square: gap}, y) {
				if !slices.ContainsFunc(s.strips, found.coincides) {
					s.strips = append(s.strips, found)
				}
			}
		}
	}

	last := first + gap*float64(len(run)-1)
	runsOff := first < 1.5*gap || last > float64(v.width)-1.5*gap
	if runsOff && !s.cutChequer {
		part := strip{squares: len(run) - 1, left: first, square: gap}
		s.cutChequer = slices.ContainsFunc(v.chequersAt(part, y), v.hasTwoRowsOnly)
	}
}

func (s strip) coincides(other strip) bool {
	near := math.Abs(s.left-other.left) < s.square/2 && math.Abs(s.middle-other.middle) < s.square/2
	return near && s.squares == other.squares
}

// contrast compares a row with squares that begin with black. It is about 1 for
// such a row, -1 for the opposite, and 0 for anything else.
func (v view) contrast(s strip, y float64) float64 {
	var sum float64
	for column := range s.squares {
		sign := float64(column%2*2 - 1)
		sum += sign * v.lightness(s.left+(float64(column)+0.5)*s.square, y)
	}
	return sum / float64(s.squares)
}

// lightness returns -1 for black and 1 for white, and 0 outside the image.
func (v view) lightness(x, y float64) float64 {
	if !(x >= 0 && y >= 0 && x < float64(v.width) && y < float64(v.height)) {
		return 0
	}
	return float64(v.brightness(int(x), int(y)))/midGrey - 1
}

// strongContrast is what is left of a chequer even after it has been blurred.
const strongContrast = 0.35

// chequersAt completes a strip of which row y is one row of the chequer. The other
// may lie above or below, so there may be two ways.
func (v view) chequersAt(s strip, y int) (found []strip) {
	centre := float64(y) + 0.5
	here := v.contrast(s, centre)
	if math.Abs(here) < strongContrast {
		return nil
	}
	for _, step := range []float64{-1, 1} {
		before := here
		for distance := 1.0; distance <= s.square+2; distance++ {
			now := v.contrast(s, centre+step*distance)
			if (now < 0) == (here < 0) {
				before = now
				continue
			}
			s.middle = centre + step*(distance-1+before/(before-now))
			above := v.contrast(s, s.middle-s.square/2)
			below := v.contrast(s, s.middle+s.square/2)
			if min(math.Abs(above), math.Abs(below)) > strongContrast && above*below < 0 {
				// The row that begins with black is the one at the mosaic's edge.
				s.side = top
				if below > 0 {
					s.side = bottom
				}
				found = append(found, s)
			}
			break
		}
	}
	return found
}

// hasTwoRowsOnly tells a strip's chequer from a chessboard.
func (v view) hasTwoRowsOnly(s strip) bool {
	above := v.contrast(s, s.middle-1.5*s.square)
	below := v.contrast(s, s.middle+1.5*s.square)
	return max(math.Abs(above), math.Abs(below)) < 0.7*math.Abs(v.contrast(s, s.middle-s.square/2))
}

// votes say how light each bit of a label looks, from -1 to 1 for one reading.
type votes []float64

// read looks at the middle of each square beside a strip's chequer.
func (v view) read(s strip, labelSize int) votes {
	result := make(votes, 8*labelSize)
	inwards := s.square
	if s.side == bottom {
		inwards = -s.square
	}
	for row := chequerRows; row < stripRows(labelSize, s.squares); row++ {
		y := s.middle + (float64(row)-0.5)*inwards
		for column := range s.squares {
			x := s.left + (float64(column)+0.5)*s.square
			reach := s.square / 6
			sum := v.lightness(x-reach, y-reach) + v.lightness(x+reach, y-reach) +
				v.lightness(x-reach, y+reach) + v.lightness(x+reach, y+reach)
			result[s.side.bitAt(column, row, s.squares)] = sum / 4
		}
	}
	return result
}

// decode returns the label that the votes spell. If its CRC fails, it tries every
// way of changing the least certain bits (Chase's method). Each try has one chance
// in 2³² of passing by accident.
func (v votes) decode() (Label, bool) {
	const doubted = 10
	packed := make(packedLabel, len(v)/8)
	byCertainty := make([]int, len(v))
	for i, vote := range v {
		if vote > 0 {
			packed.flip(i)
		}
		byCertainty[i] = i
	}
	slices.SortStableFunc(byCertainty, func(a, b int) int { return cmp.Compare(math.Abs(v[a]), math.Abs(v[b])) })

	attempt := slices.Clone(packed)
	for changes := range 1 << doubted {
		copy(attempt, packed)
		for k, bit := range byCertainty[:doubted] {
			if changes>>k&1 == 1 {
				attempt.flip(bit)
			}
		}
		if attempt.isSound() {
			label := attempt.unpack()
			return label, label.Size.X > 0 && label.Size.Y > 0
		}
	}
	return Label{}, false
}
