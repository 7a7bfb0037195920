// Package drawn tells text that a computer drew from a photograph.
//
// Scrambling keeps a picture's histogram. Text can be read from that if all else in the picture can
// be predicted, and a photograph's grain prevents it. So a picture has text if it has strokes, and
// has no grain over most of it. Text over a photograph, or beside one that fills most of the
// picture, is missed. In doubt the answer is yes, since encrypting a photograph costs little.
//
// The rule is no part of the format, and may change.
package drawn

import (
	"image"
	"math"
	"slices"
	"sync/atomic"

	"example.com/scramble/internal/parallel"
)

// Grain is judged in a grid of patches, so that a photograph of any size is proved at the same cost.
const (
	patchSide     = 32
	patchesAcross = 12
	grainShare    = 0.64 // of the patches; a page that is half photo stays below it

	// A browser's dithering and a JPEG of quality 60 leave a shaded ground 0.6 levels from a plane.
	calmDeviation = 0.7

	// Below this, neighbours count as unrelated, however many of them were compared.
	noiseCorrelation = 0.05

	// Bold letters that fill a tight crop are nearly as smooth as the edges in a photograph. But they
	// have the same two tones throughout, so the patches taken together are judged less strictly.
	cropAllowance = 0.1
)

// isMostlyGrain reports whether a picture is proved to be a photograph, or noise.
func isMostlyGrain(brightness plane) bool {
	var all statistics
	patches, grainy := 0, 0
	for _, top := range patchStarts(brightness.size.Y) {
		for _, left := range patchStarts(brightness.size.X) {
			area := image.Rect(left, top, left+patchSide, top+patchSide).Intersect(brightness.bounds())
			patch, deviation := measure(brightness.read(area))
			isCalm := deviation <= calmDeviation
			isDrawn := (isFlat(patch) || isInked(patch, 0)) && !isNoise(patch)
			if !isCalm && !isDrawn {
				grainy++
			}
			patches++
			all.add(patch)
		}
	}
	isOneCrop := isInked(all, cropAllowance) && !isNoise(all)
	return float64(grainy) > grainShare*float64(patches) && !isOneCrop
}

// patchStarts spreads patches evenly from one end of a side to the other.
func patchStarts(length int) []int {
	starts := make([]int, min(patchesAcross, (length+patchSide-1)/patchSide))
	for i := 1; i < len(starts); i++ {
		starts[i] = i * (length - patchSide) / (len(starts) - 1)
	}
	return starts
}

// isNoise reports whether neighbours are no more alike than by chance. Unsmoothed letters of one
// pixel's width come close to that, so less is put down to chance where one tone is the rarer.
func isNoise(s statistics) bool {
	standardErrors := 4.0
	if math.Abs(s.skewness()) > 1 { // as when ink covers a quarter
		standardErrors = 1.5
	}
	return s.correlation() < max(noiseCorrelation, standardErrors/math.Sqrt(s.pairs))
}

// isFlat reports whether most neighbours are equal and the others differ clearly, as in a table or
// a form of many colours. Where a JPEG has smoothed a photograph, the others differ by a level.
func isFlat(s statistics) bool {
	const clearStep = 2
	unequalPairs := s.pairs - s.equalPairs
	return s.equalPairs > unequalPairs && s.squaredSteps > clearStep*clearStep*unequalPairs
}

// isInked reports whether there are two tones with sharp edges between them, which holds of text
// even through a JPEG's ringing. An outline in a photograph has two tones as well, but is smoother.
// So the more alike neighbours are, the purer the tones must be.
func isInked(s statistics, allowance float64) bool {
	return s.bimodality() > max(evenBimodality, s.correlation()-allowance)
}

// Strokes are looked for in every row, since one word may be anywhere.
const (
	minRise      = 6  // of an edge; dithering and a JPEG's blocks on a ramp stay below it
	maxStroke    = 24 // the width of a stem in bold letters of 130 pixels
	maxGap       = 64 // between two strokes
	smallLetters = 20 // the width of three strokes in letters of about 14 pixels
	strokeRows   = 2  // how many rows must cross strokes; shapes may line up in one by chance
	bandHeight   = 64 // how many rows are read at a time
)

// hasStrokes reports whether a channel has marks like letters.
func hasStrokes(channel plane, jobs int) bool {
	var found atomic.Int64
	bands := (channel.size.Y + bandHeight - 1) / bandHeight
	parallel.Each(jobs, bands, func(band int) {
		if found.Load() >= strokeRows {
			return
		}
		area := image.Rect(0, band*bandHeight, channel.size.X, (band+1)*bandHeight).Intersect(channel.bounds())
		tones := channel.read(area)
		for y := range area.Dy() {
			if crossesLetters(rowOf(tones, y)) {
				found.Add(1)
			}
		}
	})
	return found.Load() >= strokeRows
}

// crossesLetters reports whether a row crosses three strokes anywhere. Faint text has weak edges,
// and so has the ringing between the strokes of strong text. So it tries with ever fewer of them.
func crossesLetters(row []uint8) bool {
	const needed = len(threeStrokes{})
	edges := edgesOf(row)
	for least := 2 * minRise; len(edges) >= needed; least *= 2 {
		for i := range len(edges) - needed + 1 {
			if areLetters(threeStrokes(edges[i:])) {
				return true
			}
		}
		edges = slices.DeleteFunc(edges, func(e edge) bool { return abs(e.rise) < least })
	}
	return false
}

// An edge is a run of steps in one direction. Its place is that of the steepest.
type edge struct{ place, steepest, rise int }

func edgesOf(row []uint8) (edges []edge) {
	var run edge
	for x := 1; x <= len(row); x++ {
		step := int(row[min(x, len(row)-1)]) - int(row[x-1]) // 0 at the end, which closes the last run
		if step*run.rise <= 0 {
			if abs(run.rise) >= minRise {
				edges = append(edges, run)
			}
			run = edge{}
		}
		run.rise += step
		if abs(step) > run.steepest {
			run.place, run.steepest = x, abs(step)
		}
	}
	return edges
}

// threeStrokes are the edges into and out of each.
type threeStrokes [6]edge

// areLetters reports whether strokes are thin, close together, of one ink, and irregular. Shapes
// are wider or differ in colour, and chequers and stripes repeat.
func areLetters(edges threeStrokes) bool {
	width := func(i int) int { return edges[i+1].place - edges[i].place }
	isSmall := edges[len(edges)-1].place-edges[0].place <= smallLetters
	changes := 0
	for i := range len(edges) - 1 {
		rise, next := edges[i].rise, edges[i+1].rise
		leftOver := abs(rise + next) // 0 if the next edge undoes this one
		widest := [2]int{maxStroke, maxGap}[i%2]
		if width(i) > widest || leftOver > min(abs(rise), abs(next)) {
			return false
		}

		// Smoothing moves each edge of a pattern by up to a pixel. Small letters differ by little
		// more than that, but their strokes differ in tone as well.
		widthChange := 0
		if i >= 2 {
			widthChange = abs(width(i) - width(i-2))
		}
		if widthChange > 2 || isSmall && (widthChange > 1 || leftOver > abs(rise)/4) {
			changes++
		}
	}
	return changes > 1 // a square that is cut off makes one
}

func abs(n int) int { return max(n, -n) }
