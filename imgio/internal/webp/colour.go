package webp

import (
	"image"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/parallel"
)

// A lossy WebP's black is a luma of 16, and its white is 235. The standard library's
// conversion assumes JPEG's full range, and washes such a picture out. These are
// BT.601's factors for the narrow range, times 65536.
const (
	studioBlack = 16

	lumaFactor = 76309
	redOfCr    = 104597
	greenOfCb  = -25675
	greenOfCr  = -53279
	blueOfCb   = 132201
)

// A chroma is a colour sample that has been interpolated between two rows, times 4.
type chroma struct{ cb, cr int32 }

// fromYCbCr converts a lossy WebP's planes to RGB. Colour is stored at half
// resolution both ways and is interpolated, three parts of the nearer sample to one
// of the farther, as libwebp does it.
func fromYCbCr(d *codec.Decoder, src *image.YCbCr) *raster.Image {
	m := raster.New(src.Rect.Dx(), src.Rect.Dy(), raster.RGB8)
	parallel.Ranges(d.Jobs, m.Height, func(top, bottom int) {
		colours := make([]chroma, raw.CeilDiv(m.Width, 2))
		for y := top; y < bottom; y++ {
			near := y / 2 * src.CStride
			far := farSample(y, m.Height) * src.CStride
			for i := range colours {
				colours[i].cb = 3*int32(src.Cb[near+i]) + int32(src.Cb[far+i])
				colours[i].cr = 3*int32(src.Cr[near+i]) + int32(src.Cr[far+i])
			}
			convertYCbCrRow(m.Row(y), src.Y[y*src.YStride:][:m.Width], colours)
		}
	})
	return m
}

func convertYCbCrRow(dst, luma []byte, colours []chroma) {
	const (
		neutral      = 128 // the Cb and Cr of grey
		fractionBits = 16
		half         = 1 << (fractionBits - 1)
	)
	clamp := func(v int32) byte { return byte(min(max(v>>fractionBits, 0), 255)) }
	for x := range luma {
		// After both interpolations the weights add up to 16.
		near, far := colours[x/2], colours[farSample(x, len(luma))]
		cb := (3*near.cb+far.cb+8)>>4 - neutral
		cr := (3*near.cr+far.cr+8)>>4 - neutral
		y := (int32(luma[x])-studioBlack)*lumaFactor + half

		rgb := dst[3*x : 3*x+3]
		rgb[0] = clamp(y + redOfCr*cr)
		rgb[1] = clamp(y + greenOfCb*cb + greenOfCr*cr)
		rgb[2] = clamp(y + blueOfCb*cb)
	}
}

// farSample returns the farther colour sample of the i-th of n rows or columns. It is
// that of the neighbour outside this pixel's pair, or at an edge its own.
func farSample(i, n int) int {
	neighbour := i - 1
	if i%2 == 1 {
		neighbour = i + 1
	}
	return min(max(neighbour, 0), n-1) / 2
}
