package permute

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"example.com/scramble/knight"
	"example.com/scramble/permute/internal/fixture"
)

// origins returns, for each pixel of the output, where it was in the input.
func origins(t fixture.T, p *Plan) []knight.Square {
	indexes, err := p.Indexes()
	fixture.Check(t, err)
	squares := make([]knight.Square, len(indexes))
	for i, index := range indexes {
		squares[i] = p.size.Square(index)
	}
	return squares
}

// wantTour demands distinct squares that lie a knight's move apart, in steps of scale.
func wantTour(t *testing.T, what string, squares []knight.Square, scale int) {
	t.Helper()
	seen := map[knight.Square]bool{squares[0]: true}
	for i := 1; i < len(squares); i++ {
		from, to := squares[i-1], squares[i]
		dx, dy := to.X-from.X, to.Y-from.Y
		if dx*dx+dy*dy != 5*scale*scale || seen[to] {
			t.Fatalf("%s: move %d is %v to %v", what, i, from, to)
		}
		seen[to] = true
	}
}

// blockTours returns the set of tours in the 8×8 blocks of a 256×256 result.
func blockTours(t *testing.T, seed, scheme string) map[[64]knight.Square]bool {
	from := origins(t, planFor(t, seed, scheme, 256, 256))
	tours := map[[64]knight.Square]bool{}
	for block := range 1024 {
		left, top := block%32*8, block/32*8
		var tour [64]knight.Square
		for i := range tour {
			origin := from[(top+i/8)*256+left+i%8]
			if origin.X/8 != left/8 || origin.Y/8 != top/8 {
				t.Fatalf("a pixel left block %d", block)
			}
			tour[i] = knight.Square{X: origin.X - left, Y: origin.Y - top}
		}
		wantTour(t, "blocks", tour[:], 1)
		tours[tour] = true
	}
	return tours
}

func TestBlocksHave1024Tours(t *testing.T) {
	first := blockTours(t, "42", "blocks")
	second := blockTours(t, "042", "blocks")
	if len(first) != 1024 || len(second) != 1024 {
		t.Errorf("%d and %d distinct tours", len(first), len(second))
	}
	for tour := range first {
		if second[tour] {
			t.Error("two seeds share a tour")
		}
	}
	if n := len(blockTours(t, "42", "blocks,same-tour")); n != 1 {
		t.Errorf("same-tour gives %d tours", n)
	}
}

func TestGridAndBoardAreTours(t *testing.T) {
	for _, size := range []knight.Board{{Width: 256, Height: 256}, {Width: 451, Height: 300}, {Width: 24, Height: 81}} {
		wantTour(t, "board", origins(t, planFor(t, "42", "board", size.Width, size.Height)), 1)

		from := origins(t, planFor(t, "42", "grid", size.Width, size.Height))
		var corners []knight.Square
		for top := 0; top+8 <= size.Height; top += 8 {
			for left := 0; left+8 <= size.Width; left += 8 {
				corner := from[top*size.Width+left]
				corners = append(corners, corner)
				for i := range 64 {
					x, y := i%8, i/8
					if from[(top+y)*size.Width+left+x] != (knight.Square{X: corner.X + x, Y: corner.Y + y}) {
						t.Fatal("grid broke a block")
					}
				}
			}
		}
		wantTour(t, "grid", corners, 8)
	}
}

// On a square image the shifts are not scaled, and so are the placements themselves.
func TestQueensTurnByPlacementsWithoutConflict(t *testing.T) {
	m := planFor(t, "42", "queens", 203, 203).moves[0].(turnMove)
	for _, placement := range [][]int32{m.right, m.down} {
		for row := range placement {
			for above := range row {
				across := int(placement[row] - placement[above])
				if across == 0 || across == row-above || across == above-row {
					t.Fatalf("queens %d and %d attack", above, row)
				}
			}
		}
	}
}

func TestTilesLeaveTheirNeighbours(t *testing.T) {
	const side = 32 // tiles
	source := planFor(t, "42", "tiles", TileSide*side, TileSide*side).moves[1].(blockMove)[0].source
	place := make([]int, len(source))
	for i, tile := range source {
		place[tile] = i
	}
	for _, step := range []int{1, side} {
		pairs := len(place) - step
		var sum float64
		for tile := range pairs {
			a, b := place[tile], place[tile+step]
			sum += math.Hypot(float64(a%side-b%side), float64(a/side-b/side))
		}
		// Two random points of a square lie 0.52 of its side apart.
		if mean := sum / float64(pairs) / side; mean < 0.48 {
			t.Errorf("old neighbours lie %.2f of the side apart", mean)
		}
	}
}

// A stage's row says whether it changes values. None may change alpha.
func TestStagesChangeValuesAsTheTableSays(t *testing.T) {
	const pixels = 64 * 64
	for _, stage := range pixelStages() {
		r := Raster{Pix: bytes.Repeat([]byte{1, 2, 3, 200}, pixels), PixelSize: 4, AlphaSize: 1}
		fixture.Check(t, planFor(t, "42", stage.Name, 64, 64).Apply(t.Context(), &r, 0))
		changed := 0
		for pixel := range slices.Chunk(r.Pix, 4) {
			if pixel[3] != 200 {
				t.Fatalf("%s changed alpha", stage.Name)
			}
			if pixel[0] != 1 {
				changed++
			}
		}
		if stage.ChangesValues && changed < pixels/8 || !stage.ChangesValues && changed > 0 {
			t.Errorf("%s changed %d pixels", stage.Name, changed)
		}
	}
}
