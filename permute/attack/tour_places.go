package attack

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// This file lays the places of a block on a square grid, given only their distances.

// arrangePlaces returns the place that belongs on each square, up to a turn or a mirroring.
//
// Classical scaling draws a map whose distances are nearest to those given. That map is
// bent, and turned by an unknown angle. So it is snapped to the grid at several angles, and
// each result is improved by swaps. If a part of the best has still slipped against the
// rest, which no single swap mends, annealing does. A knight's tour ends the search, since
// no wrong arrangement is one by chance.
func arrangePlaces(ctx context.Context, distances matrix, side int) ([]int32, error) {
	const angles, annealings = 12, 16
	var starts [][]int32
	for _, points := range drawMaps(inSquares(distances, side)) {
		for i := range angles {
			starts = append(starts, snap(points, side, math.Pi/2*float64(i)/angles))
		}
	}

	a := newArrangement(distances, side)
	rng := rand.New(rand.NewPCG(1, 1))
	var best []int32
	lowest := math.Inf(1)
	for attempt := range len(starts) + annealings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if attempt < len(starts) {
			a.placeAt = starts[attempt]
		} else {
			a.placeAt = slices.Clone(best)
			a.anneal(rng, attempt-len(starts))
		}
		a.improve()
		if _, _, isTour := asTour(a.placeAt, side); isTour {
			return a.placeAt, nil
		}
		if cost := a.cost(); cost < lowest {
			best, lowest = a.placeAt, cost
		}
	}
	return best, nil
}

type mapPoint struct{ x, y float64 }

// drawMaps returns a map for the first axis of the scaling with each of the next few. In a
// picture that changes far faster one way than the other, the second axis only bends the
// first, and the other direction comes later.
func drawMaps(distances matrix) (maps [][]mapPoint) {
	axes := principalAxes(distances, 4)
	for _, second := range axes[1:] {
		points := make([]mapPoint, len(distances))
		for i := range points {
			points[i] = mapPoint{x: axes[0][i], y: second[i]}
		}
		maps = append(maps, points)
	}
	return maps
}

// snap turns the map, deals its points into rows from the top, and sorts each row.
func snap(points []mapPoint, side int, angle float64) (placeAt []int32) {
	sin, cos := math.Sincos(angle)
	across := func(place int32) float64 { return cos*points[place].x - sin*points[place].y }
	down := func(place int32) float64 { return sin*points[place].x + cos*points[place].y }

	for place := range points {
		placeAt = append(placeAt, int32(place))
	}
	slices.SortStableFunc(placeAt, func(a, b int32) int { return cmp.Compare(down(a), down(b)) })
	for row := range slices.Chunk(placeAt, side) {
		slices.SortStableFunc(row, func(a, b int32) int { return cmp.Compare(across(a), across(b)) })
	}
	return placeAt
}

// inSquares replaces each distance by that of the same rank among the grid's own. A
// picture's differences level off with the distance, which would bend the map.
func inSquares(distances matrix, side int) matrix {
	type pair struct{ a, b int }
	var pairs []pair
	var onGrid []float64
	for a := range side * side {
		for b := range a {
			pairs = append(pairs, pair{a: a, b: b})
			onGrid = append(onGrid, math.Hypot(float64(a%side-b%side), float64(a/side-b/side)))
		}
	}
	slices.Sort(onGrid)
	slices.SortStableFunc(pairs, func(p, q pair) int {
		return cmp.Compare(distances[p.a][p.b], distances[q.a][q.b])
	})
	ranked := newMatrix(side * side)
	for rank, p := range pairs {
		ranked.setBoth(p.a, p.b, onGrid[rank])
	}
	return ranked
}

// An arrangement is good if all pairs of squares that lie the same way apart hold places
// that are equally unlike. That is so in any picture, also in one with a grain.
type arrangement struct {
	side     int
	unlike   matrix // by two places: the logarithm of their distance
	spots    []int  // by square: its index on a board twice as wide, where differences tell offsets
	placeAt  []int32
	expected []float64 // by offset: the mean of unlike
}

func newArrangement(distances matrix, side int) *arrangement {
	const tiny = 1e-6 // In a flat image the distances are 0.
	a := &arrangement{side: side, unlike: make(matrix, side*side)}
	for i := range a.unlike {
		a.spots = append(a.spots, i/side*2*side+i%side)
		for j := range a.unlike {
			a.unlike[i] = append(a.unlike[i], math.Log(distances[i][j]+tiny))
		}
	}
	return a
}

// offset numbers the way from one square to another, and the way back alike.
func (a *arrangement) offset(from, to int) int {
	difference := a.spots[to] - a.spots[from]
	return max(difference, -difference)
}

func (a *arrangement) measureOffsets() {
	a.expected = make([]float64, 2*len(a.placeAt))
	counts := make([]float64, len(a.expected))
	for i, first := range a.placeAt {
		for j, second := range a.placeAt[:i] {
			a.expected[a.offset(i, j)] += a.unlike[first][second]
			counts[a.offset(i, j)]++
		}
	}
	for offset, count := range counts {
		a.expected[offset] /= max(count, 1)
	}
}

// costAt returns how badly the place on a square fits all the others.
func (a *arrangement) costAt(square int) (cost float64) {
	unlike := a.unlike[a.placeAt[square]]
	for other, place := range a.placeAt {
		if other != square {
			misfit := unlike[place] - a.expected[a.offset(square, other)]
			cost += misfit * misfit
		}
	}
	return cost
}

func (a *arrangement) cost() (cost float64) {
	for square := range a.placeAt {
		cost += a.costAt(square)
	}
	return cost
}

// swapIfBelow swaps the places on two squares, unless that adds more to the cost than is allowed.
func (a *arrangement) swapIfBelow(i, j int, allowed float64) bool {
	before := a.costAt(i) + a.costAt(j)
	a.placeAt[i], a.placeAt[j] = a.placeAt[j], a.placeAt[i]
	if a.costAt(i)+a.costAt(j)-before < allowed {
		return true
	}
	a.placeAt[i], a.placeAt[j] = a.placeAt[j], a.placeAt[i]
	return false
}

// sweep offers a swap to every two squares that are near each other.
func (a *arrangement) sweep(allowed func() float64) (swapped bool) {
	const reach = 2
	a.measureOffsets()
	for i := range a.placeAt {
		for j := max(0, i-reach*a.side-reach); j < i; j++ {
			across := i%a.side - j%a.side
			if max(across, -across) <= reach && a.swapIfBelow(i, j, allowed()) {
				swapped = true
			}
		}
	}
	return swapped
}

// improve swaps places as long as that lowers the cost.
func (a *arrangement) improve() {
	const leastGain = 1e-9 // Rounding must not keep two equal arrangements trading places.
	for swapped := true; swapped; {
		swapped = a.sweep(func() float64 { return -leastGain })
	}
}

// anneal allows worse swaps, and ever fewer of them. The rounds take turns at four heats,
// each a multiple of what a square costs on average.
func (a *arrangement) anneal(rng *rand.Rand, round int) {
	const sweeps = 100
	a.measureOffsets()
	heat := a.cost() / float64(len(a.placeAt)) * math.Exp2(float64(round%4-1))
	for sweep := range sweeps {
		temperature := heat * float64(sweeps-sweep) / sweeps
		a.sweep(func() float64 { return temperature * rng.ExpFloat64() })
	}
}
