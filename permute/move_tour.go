package permute

import "iter"

// A tourMove reads the whole image in the order of a tour. The tour arrives in
// runs of squares, so there is never an index for every pixel.
type tourMove struct{ runs iter.Seq[[]int32] }

// run has two jobs each follow the whole tour. One moves the even runs and the
// other the odd ones. Following is the smaller half of the work, and cannot be
// shared.
func (m tourMove) run(c *canvas) {
	dst, src := c.flip()
	c.parallel(2, func(lo, hi int) {
		at := 0 // where the run lies in the scrambled image, in bytes
		parity := 0
		for run := range m.runs {
			switch {
			case parity < lo || parity >= hi:
				// This run is the other job's.
			case c.inverse:
				c.scatter(dst, src[at:], run, len(run), 0)
			default:
				c.gather(dst[at:], src, run, len(run), 0)
			}
			at += len(run) * c.PixelSize
			parity = 1 - parity
		}
	})
}
