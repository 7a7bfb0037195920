package permute

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/scramble/internal/parallel"
	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

// A Raster is the pixels of one image, row by row.
type Raster struct {
	Pix       []byte
	PixelSize int // in bytes: 1, 2, 3, 4, 6 or 8
	AlphaSize int // the bytes at the end of a pixel whose values no stage changes

	// Spare is optional. Without it, a plan leaves its result in the very slice
	// that it was given as Pix.
	//
	// Setting it to working space as long as Pix saves an allocation and a copy,
	// at a price: Pix and Spare may TRADE PLACES. The result is then only in the
	// field Pix, and the slice that you put there may hold a half-way state.
	Spare []byte
}

// A Plan holds the tours and placements that one key and scheme give at one
// size. It is safe for concurrent use, so images of one size can share it.
type Plan struct {
	key    Key
	size   knight.Board
	scheme Scheme

	// Whoever has put a value into turn may touch the fields after it. It is no mutex,
	// since waiting for it must end with a context.
	turn  chan struct{}
	ready bool
	moves []move
	parts []Part
}

// A Part is a tour or a placement that a stage uses.
type Part struct {
	Stage  string
	Tour   knight.Walk      // the first block's, for blocks; the grid's, for grid
	Queens queens.Placement // the one that turns the rows, for queens
}

// NewPlan returns the plan for images of the given size, which may have up to 2^31 - 1
// pixels. Its tours and queens are found when they are first needed.
func NewPlan(key Key, scheme Scheme, width, height int) (*Plan, error) {
	if !key.valid() {
		return nil, errors.New("the key was not made by NewKey or NewTourKey")
	}
	if scheme.Alone() {
		return nil, fmt.Errorf("the scheme %v works on whole files, and is no rearrangement of pixels", scheme)
	}
	// Pixels are indexed by int32, which must also hold the sum of two coordinates.
	if width < 1 || height < 1 || width > math.MaxInt32/height || max(width, height) >= 1<<30 {
		return nil, fmt.Errorf("cannot permute %d×%d pixels", width, height)
	}
	size := knight.Board{Width: width, Height: height}
	return &Plan{key: key, size: size, scheme: scheme, turn: make(chan struct{}, 1)}, nil
}

// Prepare finds the plan's tours and queens now, in time linear in the number of pixels,
// unless that has been done. It fails only with ctx's error, and may then be called again.
func (p *Plan) Prepare(ctx context.Context) (err error) {
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if p.ready {
		return nil
	}
	build := buildStages
	if p.scheme.PerChannel() {
		build = buildChannels
	}
	p.moves, p.parts, err = build(ctx, p.key, p.scheme, p.size)
	p.ready = err == nil
	return err
}

func buildStages(ctx context.Context, key Key, scheme Scheme, size knight.Board) ([]move, []Part, error) {
	// Each stage has streams of its own, so all can be built side by side.
	stages := scheme.rows()
	moves := make([][]move, len(stages))
	parts := make([]Part, len(stages))
	err := parallel.Try(len(stages), len(stages), func(place int) (err error) {
		s := setting{key: key, scheme: scheme, size: size, name: stages[place].Name, place: place}
		moves[place], parts[place], err = stages[place].build(ctx, s)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	parts = slices.DeleteFunc(parts, func(part Part) bool { return part.Stage == "" })
	return fuse(slices.Concat(moves...)), parts, nil
}

// Parts returns a tour or placement for each blocks, grid and queens stage that
// has one; with per-channel, those of the first channel. The caller must not change them.
func (p *Plan) Parts() []Part {
	_ = p.Prepare(context.Background()) // only a context can end it
	return p.parts
}

// Apply scrambles r.Pix on up to jobs cores, or on all if jobs is 0. The result
// is in the caller's own slice, unless r.Spare is set: see [Raster]. After an
// error from ctx the pixels are part way through the scheme.
func (p *Plan) Apply(ctx context.Context, r *Raster, jobs int) error {
	return p.run(ctx, r, jobs, false)
}

// Invert undoes [Plan.Apply], and leaves its result in the same way.
func (p *Plan) Invert(ctx context.Context, r *Raster, jobs int) error {
	return p.run(ctx, r, jobs, true)
}

func (p *Plan) run(ctx context.Context, r *Raster, jobs int, inverse bool) error {
	if !r.fits(p.size) {
		return fmt.Errorf("%d bytes are not %v pixels of %d bytes with %d of alpha",
			len(r.Pix), p.size, r.PixelSize, r.AlphaSize)
	}
	if err := p.Prepare(ctx); err != nil {
		return err
	}
	jobs = parallel.Jobs(jobs)
	c := &canvas{Raster: *r, Board: p.size, kernel: kernelFor(r.PixelSize), jobs: jobs, inverse: inverse}
	err := c.runAll(ctx, inOrder(p.moves, inverse))

	if len(r.Spare) == len(r.Pix) {
		*r = c.Raster
	} else if &c.Pix[0] != &r.Pix[0] {
		copy(r.Pix, c.Pix)
	}
	return err
}

// inOrder returns the moves in the order in which they are made or undone.
func inOrder(moves []move, inverse bool) []move {
	moves = slices.Clone(moves)
	if inverse {
		slices.Reverse(moves)
	}
	return moves
}

// fits reports whether the raster is a whole image of the given size.
func (r *Raster) fits(size knight.Board) bool {
	knownPixel := kernelFor(r.PixelSize) != nil && r.AlphaSize >= 0 && r.AlphaSize < r.PixelSize
	return knownPixel && int64(len(r.Pix)) == int64(size.Area())*int64(r.PixelSize)
}

// Indexes returns the permutation: out[i] = in[p[i]], with pixels numbered row
// by row from 0. A scheme that changes values has none.
func (p *Plan) Indexes() ([]int32, error) {
	if p.scheme.ChangesValues() {
		return nil, fmt.Errorf("the scheme %v changes the values of pixels, so it is not a permutation", p.scheme)
	}
	_ = p.Prepare(context.Background()) // only a context can end it
	return trace(p.size, p.moves), nil
}
