package permute

import (
	"context"
	"encoding/binary"

	"example.com/scramble/internal/parallel"
	"example.com/scramble/knight"
)

// A move is one pass over the pixels, forwards or inverse as the canvas says.
type move interface{ run(*canvas) }

// A canvas is an image while it is being moved.
type canvas struct {
	Raster
	knight.Board // the image's size
	kernel
	jobs    int
	inverse bool
}

func (c *canvas) runAll(ctx context.Context, moves []move) error {
	for _, m := range moves {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.run(c)
	}
	return nil
}

// flip returns the pixels as they are in src, and a second buffer in dst. That
// buffer becomes the image, and the caller must fill it.
func (c *canvas) flip() (dst, src []byte) {
	if len(c.Spare) != len(c.Pix) {
		c.Spare = make([]byte, len(c.Pix))
	}
	c.Pix, c.Spare = c.Spare, c.Pix
	return c.Pix, c.Spare
}

// pixelsPerJob is the least work that is worth waking a core for. Tests lower
// it, so that small images run in parallel too.
var pixelsPerJob = 1 << 15

// parallel splits the numbers from 0 up to n into one range for each job, and
// returns when work has done them all.
func (c *canvas) parallel(n int, work func(lo, hi int)) {
	parallel.Ranges(min(c.jobs, 1+c.Area()/pixelsPerJob), n, work)
}

// trace returns the permutation that some moves make. It finds it by moving an
// image whose pixels hold their own indexes.
func trace(size knight.Board, moves []move) []int32 {
	const indexSize = 4
	pix := make([]byte, indexSize*size.Area())
	for i := range size.Area() {
		binary.LittleEndian.PutUint32(pix[indexSize*i:], uint32(i))
	}

	c := &canvas{
		Raster: Raster{Pix: pix, PixelSize: indexSize},
		Board:  size,
		kernel: kernelFor(indexSize),
		jobs:   1,
	}
	for _, m := range moves {
		m.run(c)
	}

	indexes := make([]int32, size.Area())
	for i := range indexes {
		indexes[i] = int32(binary.LittleEndian.Uint32(c.Pix[indexSize*i:]))
	}
	return indexes
}
