package permute

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

// A Raster is the pixels of one image, row by row.
type Raster struct {
	Pix       []byte
	PixelSize int // in bytes: 1, 2, 3, 4, 6 or 8
	AlphaSize int // the bytes at the end of a pixel whose values no stage changes

	// Spare is working space as long as Pix; one is made if it is not. The two
	// trade places as the pixels move.
	Spare []byte
}

// A Plan holds the tours and placements that one key and scheme give at one
// size. It is safe for concurrent use.
type Plan struct {
	size   knight.Board
	scheme Scheme
	frame  uint32
	moves  []move
	parts  []Part
}

// A Part is a tour or a placement that a stage uses.
type Part struct {
	Stage  string
	Tour   knight.Walk      // the first block's, for blocks; the grid's, for grid
	Queens queens.Placement // the one that turns the rows, for queens
}

// A site is one stage of a scheme, while its moves are worked out.
type site struct {
	size   knight.Board
	scheme Scheme
	key    Key
	name   string
	place  int
	part   *Part // for the stage to fill in
}

func (s site) stream(part int) stream {
	return stream{rand.NewChaCha8(s.key.derive(s.name, s.place, part))}
}

func stageNamed(name string) func(site) []move {
	switch name {
	case "blocks":
		return blocksStage
	case "grid":
		return gridStage
	case "board":
		return boardStage
	case "queens":
		return queensStage
	case "tiles":
		return tilesStage
	case "xor":
		return xorStage
	case "diffuse":
		return diffuseStage
	}
	return nil
}

// NewPlan derives the plan for images of the given size, in time linear in the
// number of pixels, of which there may be up to 2^31 - 1.
func NewPlan(key Key, scheme Scheme, width, height int) (*Plan, error) {
	if key.last == nil {
		return nil, errors.New("the key was not made by NewKey or NewTourKey")
	}
	if width < 1 || height < 1 || width > math.MaxInt32/height || max(width, height) >= 1<<30 {
		return nil, fmt.Errorf("cannot permute %d×%d pixels", width, height)
	}
	p := &Plan{size: knight.Board{Width: width, Height: height}, scheme: scheme, frame: key.frame}
	if last := key.last.Load(); last != nil && last.size == p.size && last.scheme == scheme && last.frame == p.frame {
		return last, nil
	}
	stages := scheme.Stages()
	moves, parts := make([][]move, len(stages)), make([]Part, len(stages))
	var wg sync.WaitGroup
	for place, name := range stages {
		wg.Go(func() { moves[place] = stageNamed(name)(site{p.size, scheme, key, name, place, &parts[place]}) })
	}
	wg.Wait()
	p.moves, p.parts = fuse(slices.Concat(moves...)), slices.DeleteFunc(parts, func(part Part) bool { return part.Stage == "" })
	key.last.Store(p)
	return p, nil
}

// Parts returns a tour or placement for each blocks, grid and queens stage that
// has one. The caller must not change them.
func (p *Plan) Parts() []Part { return p.parts }

// Apply scrambles r on up to jobs cores, or on all if jobs is 0. After an error
// from ctx the pixels are part way through the scheme.
func (p *Plan) Apply(ctx context.Context, r *Raster, jobs int) error {
	return p.run(ctx, r, jobs, false)
}

// Invert undoes [Plan.Apply].
func (p *Plan) Invert(ctx context.Context, r *Raster, jobs int) error {
	return p.run(ctx, r, jobs, true)
}

func (p *Plan) run(ctx context.Context, r *Raster, jobs int, inverse bool) error {
	if kernelFor(r.PixelSize) == nil || int64(len(r.Pix)) != int64(p.size.Area())*int64(r.PixelSize) || r.AlphaSize < 0 || r.AlphaSize >= r.PixelSize {
		return fmt.Errorf("%d bytes are not %v pixels of %d bytes with %d of alpha", len(r.Pix), p.size, r.PixelSize, r.AlphaSize)
	}
	if jobs < 1 {
		jobs = runtime.GOMAXPROCS(0)
	}
	moves := slices.Clone(p.moves)
	if inverse {
		slices.Reverse(moves)
	}
	c := &canvas{Raster: r, Board: p.size, kernel: kernelFor(r.PixelSize), jobs: jobs, inverse: inverse}
	for _, m := range moves {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.run(c)
	}
	return nil
}

// Indexes returns the permutation: out[i] = in[p[i]], with pixels numbered row
// by row from 0. A scheme that changes values has none.
func (p *Plan) Indexes() ([]int32, error) {
	if p.scheme.ChangesValues() {
		return nil, fmt.Errorf("the scheme %v changes the values of pixels, so it is not a permutation", p.scheme)
	}
	return trace(p.size, p.moves), nil
}

// trace moves pixels that hold their own indexes.
func trace(size knight.Board, moves []move) []int32 {
	r := &Raster{Pix: make([]byte, 0, 4*size.Area()), PixelSize: 4}
	for i := range size.Area() {
		r.Pix = binary.LittleEndian.AppendUint32(r.Pix, uint32(i))
	}
	c := &canvas{Raster: r, Board: size, kernel: kernelFor(4), jobs: 1}
	for _, m := range moves {
		m.run(c)
	}
	indexes := make([]int32, size.Area())
	for i := range indexes {
		indexes[i] = int32(binary.LittleEndian.Uint32(r.Pix[4*i:]))
	}
	return indexes
}
