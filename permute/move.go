package permute

import (
	"iter"
	"sync"
	"unsafe"

	"example.com/scramble/knight"
)

// A move is one pass over the pixels, forwards or inverse as the canvas says.
type move interface{ run(*canvas) }

// A canvas is an image while it is being moved.
type canvas struct {
	*Raster
	knight.Board
	kernel
	jobs    int
	inverse bool
}

// flip returns the pixels as they are and a second buffer, which becomes the
// image and which the caller must fill.
func (c *canvas) flip() (dst, src []byte) {
	if len(c.Spare) != len(c.Pix) {
		c.Spare = make([]byte, len(c.Pix))
	}
	c.Pix, c.Spare = c.Spare, c.Pix
	return c.Pix, c.Spare
}

// parallel shares the numbers from 0 to n among the jobs.
func (c *canvas) parallel(n int, work func(lo, hi int)) {
	const leastPixels = 1 << 15 // fewer take less time than waking a core
	jobs := int64(min(c.jobs, n, 1+c.Area()/leastPixels))
	var wg sync.WaitGroup
	for job := int64(1); job < jobs; job++ {
		wg.Go(func() { work(int(int64(n)*job/jobs), int(int64(n)*(job+1)/jobs)) })
	}
	work(0, int(int64(n)/jobs))
	wg.Wait()
}

// A kernel has the inner loops, compiled for one size of pixel. Their indexes
// count pixels.
type kernel interface {
	// gather fills rows of width pixels, stride apart, with src[order[i]].
	gather(dst, src []byte, order []int32, width, stride int)
	// scatter is its inverse.
	scatter(dst, src []byte, order []int32, width, stride int)
	// collect fills dst with every step-th pixel of src, and deal is its inverse.
	collect(dst, src []byte, step int)
	deal(dst, src []byte, step int)
}

func kernelFor(pixelSize int) kernel {
	switch pixelSize {
	case 1:
		return kernelOf[uint8]{}
	case 2:
		return kernelOf[[2]byte]{}
	case 3:
		return kernelOf[[3]byte]{}
	case 4:
		return kernelOf[[4]byte]{}
	case 6:
		return kernelOf[[6]byte]{}
	case 8:
		return kernelOf[[8]byte]{}
	}
	return nil
}

// P is an array of bytes, so any slice of bytes is aligned for it.
type kernelOf[P any] struct{}

func pixelsOf[P any](bytes []byte) []P {
	var pixel P
	return unsafe.Slice((*P)(unsafe.Pointer(unsafe.SliceData(bytes))), len(bytes)/int(unsafe.Sizeof(pixel)))
}

func (kernelOf[P]) gather(dst, src []byte, order []int32, width, stride int) {
	out, in := pixelsOf[P](dst), pixelsOf[P](src)
	for at := 0; len(order) > 0; at, order = at+stride, order[width:] {
		row := out[at:][:width]
		for i, from := range order[:width] {
			row[i] = in[from]
		}
	}
}

func (kernelOf[P]) scatter(dst, src []byte, order []int32, width, stride int) {
	out, in := pixelsOf[P](dst), pixelsOf[P](src)
	for at := 0; len(order) > 0; at, order = at+stride, order[width:] {
		row := in[at:][:width]
		for i, to := range order[:width] {
			out[to] = row[i]
		}
	}
}

func (kernelOf[P]) collect(dst, src []byte, step int) {
	out, in, from := pixelsOf[P](dst), pixelsOf[P](src), 0
	for i := range out {
		out[i] = in[from]
		from += step
	}
}

func (kernelOf[P]) deal(dst, src []byte, step int) {
	out, in, to := pixelsOf[P](dst), pixelsOf[P](src), 0
	for i := range in {
		out[to] = in[i]
		to += step
	}
}

// A tourMove reads the whole image in the order of a tour. The tour arrives in
// runs, so there is never an index for every pixel.
type tourMove struct{ runs iter.Seq[[]int32] }

// run has two jobs each follow the whole tour and move every second run.
// Following is the smaller half of the work, and cannot be shared.
func (m tourMove) run(c *canvas) {
	dst, src := c.flip()
	c.parallel(2, func(lo, hi int) {
		at, turn := 0, 0
		for run := range m.runs {
			if mine := lo <= turn && turn < hi; mine && c.inverse {
				c.scatter(dst, src[at:], run, len(run), 0)
			} else if mine {
				c.gather(dst[at:], src, run, len(run), 0)
			}
			at, turn = at+len(run)*c.PixelSize, 1-turn
		}
	})
}
