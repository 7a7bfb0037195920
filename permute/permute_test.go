package permute

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/knight"
	"example.com/scramble/permute/internal/fixture"
)

func planFor(t fixture.T, seed, scheme string, width, height int) *Plan {
	t.Helper()
	s, err := ParseScheme(scheme)
	fixture.Check(t, err)
	p, err := NewPlan(NewKey(seed), s, width, height)
	fixture.Check(t, err)
	return p
}

func noise(n int) []byte {
	pix := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(pix)
	return pix
}

func TestRoundTripForAnyJobs(t *testing.T) {
	side := rapid.OneOf(rapid.SampledFrom([]int{1, 2, 3, 4, 13, 97, 251, 401}), rapid.IntRange(1, 70))
	stage := rapid.SampledFrom([]string{"blocks", "grid", "board", "queens", "tiles", "xor", "diffuse", "same-tour"})
	rapid.Check(t, func(t *rapid.T) {
		w, h, size := side.Draw(t, "w"), side.Draw(t, "h"), rapid.SampledFrom([]int{1, 2, 3, 4, 6, 8}).Draw(t, "pixel")
		scheme := fmt.Sprint(strings.Join(rapid.SliceOfN(stage, 1, 5).Draw(t, "stages"), ","), ",block=", rapid.IntRange(1, 40).Draw(t, "block"))
		p, plain := planFor(t, rapid.String().Draw(t, "seed"), scheme, w, h), noise(w*h*size)
		one, many := Raster{bytes.Clone(plain), size, size / 4, nil}, Raster{bytes.Clone(plain), size, size / 4, nil}
		fixture.Check(t, p.Apply(context.Background(), &one, 1))
		fixture.Check(t, p.Apply(context.Background(), &many, rapid.IntRange(2, 9).Draw(t, "jobs")))
		if !bytes.Equal(one.Pix, many.Pix) {
			t.Fatal("the output depends on the jobs")
		}
		indexes, _ := p.Indexes()
		for i, from := range indexes {
			if !bytes.Equal(one.Pix[i*size:][:size], plain[int(from)*size:][:size]) {
				t.Fatal("the indexes are not what Apply does")
			}
		}
		if fixture.Check(t, p.Invert(context.Background(), &many, 3)); !bytes.Equal(many.Pix, plain) {
			t.Fatal("the pixels do not come back")
		}
	})
}

// origins scrambles pixels that hold their own coordinates.
func origins(t fixture.T, p *Plan) []knight.Square {
	r := Raster{PixelSize: 4}
	for i := range int32(p.size.Area()) {
		s := p.size.Square(i)
		r.Pix = append(r.Pix, byte(s.X>>8), byte(s.X), byte(s.Y>>8), byte(s.Y))
	}
	fixture.Check(t, p.Apply(context.Background(), &r, 0))
	var list []knight.Square
	for v := range slices.Chunk(r.Pix, 4) {
		list = append(list, knight.Square{X: int(v[0])<<8 | int(v[1]), Y: int(v[2])<<8 | int(v[3])})
	}
	return list
}

// wantTour demands distinct squares that lie a knight's move apart, in steps of scale.
func wantTour(t *testing.T, what string, squares []knight.Square, scale int) {
	t.Helper()
	seen := map[knight.Square]bool{squares[0]: true}
	for i, s := range squares[1:] {
		if dx, dy := s.X-squares[i].X, s.Y-squares[i].Y; dx*dx+dy*dy != 5*scale*scale || seen[s] {
			t.Fatalf("%s: move %d is %v to %v", what, i+1, squares[i], s)
		}
		seen[s] = true
	}
}

// blockTours returns each 8×8 block of a 256×256 result, relative to its corner.
func blockTours(t *testing.T, seed, scheme string) map[[64]knight.Square]bool {
	from, tours := origins(t, planFor(t, seed, scheme, 256, 256)), map[[64]knight.Square]bool{}
	for block := range 1024 {
		var tour [64]knight.Square
		for i := range tour {
			x, y := block%32*8, block/32*8
			s := from[(y+i/8)*256+x+i%8]
			if tour[i] = (knight.Square{X: s.X - x, Y: s.Y - y}); uint(tour[i].X|tour[i].Y) > 7 {
				t.Fatalf("a pixel left block %d", block)
			}
		}
		wantTour(t, "blocks", tour[:], 1)
		tours[tour] = true
	}
	return tours
}

func TestBlocksHave1024Tours(t *testing.T) {
	first, second := blockTours(t, "42", "blocks"), blockTours(t, "042", "blocks")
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
	for _, size := range [][2]int{{256, 256}, {451, 300}, {24, 81}} {
		w, h := size[0], size[1]
		wantTour(t, "board", origins(t, planFor(t, "42", "board", w, h)), 1)
		from := origins(t, planFor(t, "42", "grid", w, h))
		var corners []knight.Square
		for y := range h / 8 * 8 {
			for x := range w / 8 * 8 {
				if corner := from[(y&^7)*w+x&^7]; from[y*w+x] != (knight.Square{X: corner.X + x%8, Y: corner.Y + y%8}) {
					t.Fatal("grid broke a block")
				} else if x%8 == 0 && y%8 == 0 {
					corners = append(corners, corner)
				}
			}
		}
		wantTour(t, "grid", corners, 8)
	}
}

func TestQueensTurnByPlacementsWithoutConflict(t *testing.T) {
	const n = 203
	p := planFor(t, "42", "queens", n, n)
	m, from := p.moves[0].(turnMove), origins(t, p)
	for _, placement := range [][]int32{m.right, m.down} {
		for i := range placement {
			for j := range i {
				if d := int(placement[i] - placement[j]); d == 0 || d == i-j || d == j-i {
					t.Fatalf("queens %d and %d attack", j, i)
				}
			}
		}
	}
	for y := range n {
		for x := range n {
			toX := (x + int(m.right[y])) % n
			if toY := (y + int(m.down[toX])) % n; from[toY*n+toX] != (knight.Square{X: x, Y: y}) {
				t.Fatalf("pixel (%d, %d) went astray", x, y)
			}
		}
	}
}

func TestFusingChangesNothing(t *testing.T) {
	p := planFor(t, "42", "blocks,grid", 93, 70)
	key := NewKey("42")
	apart := slices.Concat(blocksStage(site{p.size, p.scheme, key, "blocks", 0, &Part{}}), gridStage(site{p.size, p.scheme, key, "grid", 1, &Part{}}))
	if len(p.moves) != 1 || !slices.Equal(trace(p.size, p.moves), trace(p.size, apart)) {
		t.Error("one pass differs from two")
	}
}

func TestTilesLeaveTheirNeighbours(t *testing.T) {
	const side = 32 // tiles
	source := planFor(t, "42", "tiles", 16*side, 16*side).moves[1].(blockMove)[0].source
	place := make([]int, len(source))
	for i, tile := range source {
		place[tile] = i
	}
	for _, step := range []int{1, side} {
		var sum float64
		for i := range len(place) - step {
			sum += math.Hypot(float64(place[i]%side-place[i+step]%side), float64(place[i]/side-place[i+step]/side))
		}
		// Two random points of a square lie 0.52 of its side apart.
		if mean := sum / float64(len(place)-step) / side; mean < 0.48 {
			t.Errorf("old neighbours lie %.2f of the side apart", mean)
		}
	}
}

func TestValueStagesSpareAlpha(t *testing.T) {
	for _, scheme := range []string{"xor", "diffuse", "tiles"} {
		r := Raster{bytes.Repeat([]byte{1, 2, 3, 200}, 64*64), 4, 1, nil}
		fixture.Check(t, planFor(t, "42", scheme, 64, 64).Apply(t.Context(), &r, 0))
		changed := 0
		for pixel := range slices.Chunk(r.Pix, 4) {
			if pixel[3] != 200 {
				t.Fatalf("%s changed alpha", scheme)
			} else if pixel[0] != 1 {
				changed++
			}
		}
		if changed < 64*64/8 {
			t.Errorf("%s changed only %d pixels", scheme, changed)
		}
	}
}

func TestSchemeText(t *testing.T) {
	for text, want := range map[string]string{
		"default": defaultStages, "Blocks , grid": "blocks,grid", "block=010": defaultStages + ",block=10",
		"same-tour,blocks,block=8": "blocks,same-tour", "default,xor": defaultStages + ",xor",
	} {
		if s, err := ParseScheme(text); err != nil || s.String() != want {
			t.Errorf("%q: %v, %v", text, s, err)
		}
	}
	for _, text := range []string{"", "blocks,,grid", "rook", "block=0", "block=4097", strings.Repeat("xor,", 32) + "xor"} {
		if _, err := ParseScheme(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestSeedsAreNormalised(t *testing.T) {
	if NewKey("caf\u00e9").sum != NewKey("cafe\u0301").sum || NewKey("42").sum == NewKey("42 ").sum {
		t.Error("only Unicode spelling may be ignored")
	}
}

func BenchmarkApply(b *testing.B) {
	for _, scheme := range []string{"default", "queens", "blocks,grid", "board", "tiles"} {
		b.Run(scheme, func(b *testing.B) {
			p, r := planFor(b, "42", scheme, 6000, 4000), Raster{Pix: noise(6000 * 4000 * 3), PixelSize: 3}
			for b.Loop() {
				fixture.Check(b, p.Apply(b.Context(), &r, 0))
			}
		})
	}
}

func BenchmarkNewPlan(b *testing.B) {
	for b.Loop() {
		planFor(b, "42", "default", 256, 256)
	}
}
