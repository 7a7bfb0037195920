// Frozen: this file defines how "dct" in docs/format.md moves a JPEG's coefficients.

package dct

import (
	"context"
	"image"
	"math/rand/v2"

	"example.com/scramble/internal/jpeg"
	"example.com/scramble/internal/parallel"
	"example.com/scramble/permute"
)

// A block that moved whole could be recognised, as a glyph of a known font can. So each of the
// 64 frequencies moves by a permutation of its own, and only their histograms are left.
//
// One plan serves them all. It lines the blocks up in a secret order. Each frequency is shifted
// along that line by a secret distance, and the blocks then go back to their places. Both ends
// must be secret: with the order first only, the distances would show by correlation, and with
// it last only, neighbours would stay alike. Last, the key changes half of all signs.

// A parting is what the key decides for each component.
type parting struct {
	lineUp, putBack []jpeg.Arrangement // neither changes a sign
	shifts          []jpeg.Shifts
	signs           [][]uint64
}

func partingOf(ctx context.Context, blocks *jpeg.Coefficients, key permute.Key, jobs int) (parting, error) {
	components := len(blocks.Planes)
	p := parting{
		lineUp:  make([]jpeg.Arrangement, components),
		putBack: make([]jpeg.Arrangement, components),
		shifts:  make([]jpeg.Shifts, components),
		signs:   make([][]uint64, components),
	}
	err := parallel.Try(jobs, components, func(i int) error {
		key := key.Child("dct", i)
		order, err := orderOf(ctx, key, image.Pt(blocks.Planes[i].Columns, blocks.Planes[i].Rows))
		if err != nil {
			return err
		}
		back := make([]int32, len(order))
		for place, block := range order {
			back[block] = int32(place)
		}
		p.lineUp[i] = jpeg.Arrangement{DC: order, AC: order}
		p.putBack[i] = jpeg.Arrangement{DC: back, AC: back}
		p.signs[i] = wordsOf(key, "signs", len(order))

		// No shift is 0, so no coefficient stays where it was.
		for k, word := range wordsOf(key, "shifts", len(p.shifts[i])) {
			p.shifts[i][k] = (1 + int(word%uint64(max(len(order)-1, 1)))) % len(order)
		}
		return nil
	})
	return p, err
}

// part scrambles a picture.
func part(ctx context.Context, plain *jpeg.Coefficients, key permute.Key, jobs int) (*jpeg.Coefficients, error) {
	p, err := partingOf(ctx, plain, key, jobs)
	if err != nil {
		return nil, err
	}
	for i := range p.putBack {
		p.putBack[i].Signs = p.signs[i]
	}
	return p.run(plain, jobs)
}

// join undoes part.
func join(ctx context.Context, scrambled *jpeg.Coefficients, key permute.Key, jobs int) (*jpeg.Coefficients, error) {
	p, err := partingOf(ctx, scrambled, key, jobs)
	if err != nil {
		return nil, err
	}
	for i := range p.lineUp {
		blocks := len(p.signs[i])
		p.lineUp[i].Signs = make([]uint64, blocks)
		for place, block := range p.lineUp[i].AC {
			p.lineUp[i].Signs[place] = p.signs[i][block]
		}
		for k, shift := range p.shifts[i] {
			p.shifts[i][k] = (blocks - shift) % blocks
		}
	}
	return p.run(scrambled, jobs)
}

func (p parting) run(blocks *jpeg.Coefficients, jobs int) (*jpeg.Coefficients, error) {
	return blocks.Shifted(p.lineUp, p.putBack, p.shifts, jobs)
}

// orderOf returns the permutation that the default stages make of an image of a grid's size.
func orderOf(ctx context.Context, key permute.Key, grid image.Point) ([]int32, error) {
	plan, err := permute.NewPlan(key, permute.Scheme{}, grid.X, grid.Y)
	if err != nil {
		return nil, err
	}
	if err := plan.Prepare(ctx); err != nil {
		return nil, err
	}
	return plan.Indexes()
}

func wordsOf(key permute.Key, purpose string, count int) []uint64 {
	stream := rand.NewChaCha8(key.Subkey(purpose))
	words := make([]uint64, count)
	for i := range words {
		words[i] = stream.Uint64()
	}
	return words
}
