package attack

import (
	"context"
	"fmt"
	"image"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute/internal/picture"
)

// A FoundTour is what [Tour] makes of a scrambled image.
type FoundTour struct {
	Restored *imgio.Image

	// Tour is the order found, such that out[i] = in[Tour.Squares[i]] in each block. If
	// Scatters is set, the cipher went the other way: out[Tour.Squares[i]] = in[i].
	Tour     knight.Walk
	Scatters bool

	// Doubt says why the answer may be wrong. It is empty if the order is a knight's tour
	// and the blocks' edges clearly meet in one of its eight poses.
	Doubt string
}

// Tour breaks the textbook scheme, in which one knight's tour reorders every block, from
// the scrambled image alone. Blocks cut short by the image's edge stay as they are.
//
// Two places of a scrambled block differ, on average over all blocks, by more the further
// apart they were. That is a table of distances, from which a map can be drawn.
func Tour(ctx context.Context, scrambled *imgio.Image, block int) (FoundTour, error) {
	const leastSide, mostSide = 5, 16 // No smaller square has a tour.
	if block < leastSide || block > mostSide {
		return FoundTour{}, fmt.Errorf("a block's side must be from %d to %d, not %d", leastSide, mostSide, block)
	}
	g := grid{columns: scrambled.Width / block, rows: scrambled.Height / block, block: block}
	if min(g.columns, g.rows) < 2 {
		return FoundTour{}, fmt.Errorf("the attack needs at least 2×2 blocks of %d, and the image is %d×%d",
			block, scrambled.Width, scrambled.Height)
	}
	if len(scrambled.Frames) > 1 {
		return FoundTour{}, fmt.Errorf("the image has %d frames; attack one", len(scrambled.Frames))
	}

	levels, _ := picture.Bare(scrambled).Convert(imgio.Layout{Color: scrambled.Color & imgio.RGB, Depth: 8})
	b := blocks{grid: g, image: levels}
	placeAt, err := arrangePlaces(ctx, b.distances(), block)
	if err != nil {
		return FoundTour{}, err
	}
	placeAt, isClear := b.bestPose(placeAt)

	tour, scatters, isTour := asTour(placeAt, block)
	found := FoundTour{Restored: undoBlocks(scrambled, g, placeAt), Tour: tour, Scatters: scatters}
	switch {
	case !isTour:
		found.Doubt = "the order found is no knight's tour"
	case !isClear:
		found.Doubt = "the blocks' edges meet almost as well if every block is turned or mirrored"
	}
	return found, nil
}

// asTour returns the order that an arrangement stands for, in whichever direction it is a tour.
func asTour(placeAt []int32, side int) (order knight.Walk, scatters, isTour bool) {
	board := knight.Board{Width: side, Height: side}
	gathered := knight.Walk{Board: board, Squares: inverse(placeAt)}
	scattered := knight.Walk{Board: board, Squares: placeAt}
	if gathered.Verify() != nil && scattered.Verify() == nil {
		return scattered, true, true
	}
	return gathered, false, gathered.Verify() == nil
}

func inverse(order []int32) []int32 {
	inverted := make([]int32, len(order))
	for i, value := range order {
		inverted[value] = int32(i)
	}
	return inverted
}

// blocks is an 8-bit image cut into blocks. A place is a pixel of a scrambled block, and a
// square is one of a restored block. Both are numbered row by row.
type blocks struct {
	grid
	image *imgio.Image
}

// pixelIndex returns where a place or a square of a block lies in an image of that width.
func (g grid) pixelIndex(width, piece int, place int32) int32 {
	at := g.corner(piece).Add(image.Pt(int(place)%g.block, int(place)/g.block))
	return int32(at.Y*width + at.X)
}

func (b blocks) pixel(piece int, place int32) []byte {
	return pixel(b.image, b.pixelIndex(b.image.Width, piece, place))
}

// sample returns up to a few thousand blocks, spread evenly. More would add little.
func (b blocks) sample() (pieces []int) {
	const mostPieces = 4096
	count := min(b.pieces(), mostPieces)
	for i := range count {
		pieces = append(pieces, int(int64(i)*int64(b.pieces())/int64(count)))
	}
	return pieces
}

// unlikeness compares two lists of samples. The root keeps a few sharp edges from
// outweighing the many smooth blocks.
func unlikeness(a, b []byte) (sum float64) {
	for i := range a {
		sum += roots[max(a[i], b[i])-min(a[i], b[i])]
	}
	return sum
}

var roots = func() (table [256]float64) {
	for i := range table {
		table[i] = math.Sqrt(float64(i))
	}
	return table
}()

// distances returns how unlike each two places are, over all blocks.
func (b blocks) distances() matrix {
	places := b.block * b.block
	values := make([][]byte, places)
	for _, piece := range b.sample() {
		for place := range values {
			values[place] = append(values[place], b.pixel(piece, int32(place))...)
		}
	}
	distances := newMatrix(places)
	for i := range places {
		for j := range i {
			distances.setBoth(i, j, unlikeness(values[i], values[j])/float64(len(values[i])))
		}
	}
	return distances
}

// bestPose turns and mirrors an arrangement, which no distance within a block can tell from
// its seven images, until the edges of neighbouring blocks meet.
func (b blocks) bestPose(placeAt []int32) (best []int32, isClear bool) {
	const poses, clearMargin = 8, 1.02
	last := b.block - 1
	lowest, second := math.Inf(1), math.Inf(1)
	for pose := range poses {
		posed := make([]int32, len(placeAt))
		for square := range posed {
			x, y := square%b.block, square/b.block
			if pose&1 != 0 {
				x = last - x
			}
			if pose&2 != 0 {
				y = last - y
			}
			if pose&4 != 0 {
				x, y = y, x
			}
			posed[square] = placeAt[y*b.block+x]
		}
		if cost := b.seamCost(posed); cost < lowest {
			best, lowest, second = posed, cost, lowest
		} else {
			second = min(second, cost)
		}
	}
	return best, second > clearMargin*lowest
}

// seamCost returns how unlike the pixels on both sides of the blocks' edges are.
func (b blocks) seamCost(placeAt []int32) (cost float64) {
	n := b.block
	for _, piece := range b.sample() {
		for i := range n {
			if (piece+1)%b.columns != 0 {
				cost += unlikeness(b.pixel(piece, placeAt[i*n+n-1]), b.pixel(piece+1, placeAt[i*n]))
			}
			if below := piece + b.columns; below < b.pieces() {
				cost += unlikeness(b.pixel(piece, placeAt[(n-1)*n+i]), b.pixel(below, placeAt[i]))
			}
		}
	}
	return cost
}

func undoBlocks(scrambled *imgio.Image, g grid, placeAt []int32) *imgio.Image {
	restored := scrambled.Clone()
	restored.Meta = nil
	for piece := range g.pieces() {
		for square, place := range placeAt {
			home := g.pixelIndex(scrambled.Width, piece, int32(square))
			copy(pixel(restored, home), pixel(scrambled, g.pixelIndex(scrambled.Width, piece, place)))
		}
	}
	return restored
}
