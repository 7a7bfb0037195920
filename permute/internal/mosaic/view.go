package mosaic

import (
	"example.com/scramble/imgio"
	"example.com/scramble/internal/parallel"
)

// A view is one frame of an image, perhaps transposed. Its brightness can be read
// in any layout. All else needs samples of 8 or 16 bits and no palette.
type view struct {
	pix           []byte
	width, height int
	stepX, stepY  int // in bytes

	pixelSize  int
	sampleSize int
	colourSize int // the bytes of a pixel that are not alpha

	brightnessAt int        // the byte of a pixel that tells its brightness
	levels       *[256]byte // the brightness of each value of that byte
}

func viewOf(m *imgio.Image, frame int, transposed bool) view {
	v := view{
		pix:        m.Frames[frame].Pix,
		width:      m.Width,
		height:     m.Height,
		stepX:      m.PixelSize(),
		stepY:      m.Width * m.PixelSize(),
		pixelSize:  m.PixelSize(),
		sampleSize: m.Depth / 8,
		colourSize: m.PixelSize(),
	}
	v.brightnessAt, v.levels = m.Brightness()
	if m.Color.HasAlpha() {
		v.colourSize -= v.sampleSize
	}
	if transposed {
		return v.transposed()
	}
	return v
}

func (v view) transposed() view {
	v.width, v.height = v.height, v.width
	v.stepX, v.stepY = v.stepY, v.stepX
	return v
}

func (v view) offset(x, y int) int { return x*v.stepX + y*v.stepY }

// brightness returns a pixel's green, or its grey, from 0 to 255. The label has
// no colour, so one channel will do.
func (v view) brightness(x, y int) int {
	return int(v.levels[v.pix[v.offset(x, y)+v.brightnessAt]])
}

// mask returns what a pixel is XORed with in a pose.
func (v view) mask(pose Pose) []byte {
	mask := make([]byte, v.pixelSize)
	if pose&invert != 0 {
		for i := range v.colourSize {
			mask[i] = 0xff
		}
	}
	return mask
}

// copyPixels copies from src at the offsets fromY[j] + fromX[i] to dst at
// toY[j] + toX[i], through a mask.
func copyPixels(dst, src []byte, toX, toY, fromX, fromY []int, mask []byte) {
	toX = toX[:len(fromX)]
	for j, rowStart := range fromY {
		from, to := src[rowStart:], dst[toY[j]:]
		if len(mask) == 3 { // most pictures, which are quicker without the inner loop
			flip := mask[0]
			for i, x := range fromX {
				p := (*[3]byte)(from[x:])
				*(*[3]byte)(to[toX[i]:]) = [3]byte{p[0] ^ flip, p[1] ^ flip, p[2] ^ flip}
			}
			continue
		}
		for i, x := range fromX {
			for k, flip := range mask {
				to[toX[i]+k] = from[x+k] ^ flip
			}
		}
	}
}

// eachPiece calls work for every place, on up to jobs cores or on all if jobs is 0.
// Each core has working space of its own.
func eachPiece[Space any](pieces []Piece, jobs int, work func(space *Space, place int, piece Piece)) {
	_ = parallel.Workers(jobs, len(pieces), func() parallel.Worker { // no task fails
		space := new(Space)
		return func(place int) error {
			work(space, place, pieces[place])
			return nil
		}
	})
}
