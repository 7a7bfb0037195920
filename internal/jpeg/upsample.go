package jpeg

// A component may have fewer samples than the picture has pixels, and the standard
// does not say how to fill the gaps. This file does it as libjpeg does. Where a
// sample covers 2×1, 1×2 or 2×2 pixels, a pixel takes three parts of the nearer
// sample to one of the farther, which is a triangle filter for the centred samples
// of JFIF (T.871, section 9). At any other ratio it takes the sample that covers it.

// tileSide is the side in pixels of the tiles of [PixelOptions].
const tileSide = 16

// An upsampler stretches one component's rows to the picture's width.
type upsampler struct {
	h, maxH      int
	samples      int // in a row
	smoothAcross bool
	smoothDown   bool
	tiled        bool
	stretched    []byte
}

func (f *Frame) newUpsampler(c *component, tiled bool) upsampler {
	const leastSmoothed = 3 // libjpeg repeats the samples of a narrower plane
	halfWidth := 2*c.h == f.maxH && c.width >= leastSmoothed
	halfHeight := 2*c.v == f.maxV
	return upsampler{
		h:            c.h,
		maxH:         f.maxH,
		samples:      c.width,
		smoothAcross: halfWidth && (halfHeight || c.v == f.maxV),
		smoothDown:   halfHeight && (halfWidth || c.h == f.maxH),
		tiled:        tiled,
		stretched:    make([]byte, c.width*f.maxH/c.h),
	}
}

// A rounding holds the sixteenths that are added to a pixel in an even column and in
// an odd one, before its fraction is dropped. Halves go up and down by turns, so
// that the picture grows no brighter.
type rounding struct{ even, odd int }

// row returns at least a sample for each pixel of row y. near is the row of samples
// that covers y, and far is the next nearest. The result is good until the next call.
func (u *upsampler) row(y int, near, far []byte) []byte {
	near = near[:u.samples]
	switch {
	case u.smoothAcross && u.smoothDown:
		u.double(near, far, rounding{even: 8, odd: 7})
	case u.smoothAcross:
		u.double(near, near, rounding{even: 4, odd: 8})
	case u.smoothDown:
		quarters := 1 + y%2 // the rounding goes by turns here too
		for x := range near {
			u.stretched[x] = byte((blend(near[x], far[x]) + quarters) / 4)
		}
	case u.h == u.maxH:
		return near
	default:
		u.repeat(near)
	}
	return u.stretched
}

// blend returns four times the value that lies a quarter of the way from near to far.
func blend(near, far byte) int { return 3*int(near) + int(far) }

// double smooths between two rows and makes two pixels of each sample.
func (u *upsampler) double(near, far []byte, r rounding) {
	doubleInterior(u.stretched[1:], near, far, r)

	// A pixel at the edge of the picture, or of a tile, has no sample beyond it.
	span := len(near)
	if u.tiled {
		span = tileSide / 2
	}
	for first := 0; first < len(near); first += span {
		last := min(first+span, len(near)) - 1
		u.stretched[2*first] = byte((4*blend(near[first], far[first]) + r.even) / 16)
		u.stretched[2*last+1] = byte((4*blend(near[last], far[last]) + r.odd) / 16)
	}
}

// doubleInteriorPortable writes the two pixels that lie between each sample and the
// next. The first of them is in an odd column.
func doubleInteriorPortable(dst, near, far []byte, r rounding) {
	left := blend(near[0], far[0])
	for i := 1; i < len(near); i++ {
		right := blend(near[i], far[i])
		dst[2*i-2] = byte((3*left + right + r.odd) >> 4)
		dst[2*i-1] = byte((3*right + left + r.even) >> 4)
		left = right
	}
}

// repeat gives pixel x the sample x·h/maxH, which it finds without dividing.
func (u *upsampler) repeat(samples []byte) {
	quotient := 0
	remainder := 0
	for x := range u.stretched {
		u.stretched[x] = samples[quotient]
		remainder += u.h
		if remainder >= u.maxH {
			remainder -= u.maxH
			quotient++
		}
	}
}
