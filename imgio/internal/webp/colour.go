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
	columns := chromaTaps(m.Width)
	rows := chromaTaps(m.Height)

	const taskRows = 32
	_ = parallel.Workers(d.Jobs, raw.CeilDiv(m.Height, taskRows), func() parallel.Worker { // no task fails
		colours := make([]chroma, raw.CeilDiv(m.Width, 2))
		return func(task int) error {
			top := task * taskRows
			for y := top; y < min(top+taskRows, m.Height); y++ {
				interpolateRows(colours, src, rows[y])
				convertYCbCrRow(m.Row(y), src.Y[y*src.YStride:], colours, columns)
			}
			return nil
		}
	})
	return m
}

func interpolateRows(dst []chroma, src *image.YCbCr, rows tap) {
	near := int(rows.near) * src.CStride
	far := int(rows.far) * src.CStride
	for i := range dst {
		dst[i] = chroma{
			cb: 3*int32(src.Cb[near+i]) + int32(src.Cb[far+i]),
			cr: 3*int32(src.Cr[near+i]) + int32(src.Cr[far+i]),
		}
	}
}

func convertYCbCrRow(dst, luma []byte, colours []chroma, columns []tap) {
	const (
		neutral      = 128 // the Cb and Cr of grey
		fractionBits = 16
		half         = 1 << (fractionBits - 1)
	)
	clamp := func(v int32) byte { return byte(min(max(v>>fractionBits, 0), 255)) }
	for x, t := range columns {
		// After both interpolations the weights add up to 16.
		near, far := colours[t.near], colours[t.far]
		cb := (3*near.cb+far.cb+8)>>4 - neutral
		cr := (3*near.cr+far.cr+8)>>4 - neutral
		y := (int32(luma[x])-studioBlack)*lumaFactor + half

		rgb := dst[3*x : 3*x+3]
		rgb[0] = clamp(y + redOfCr*cr)
		rgb[1] = clamp(y + greenOfCb*cb + greenOfCr*cr)
		rgb[2] = clamp(y + blueOfCb*cb)
	}
}

// A tap names the two colour samples that a row or column lies between.
type tap struct{ near, far int32 }

// chromaTaps returns the taps of n rows or columns.
func chromaTaps(n int) []tap {
	taps := make([]tap, n)
	for i := range taps {
		// The far sample is that of the neighbour outside this pixel's pair.
		neighbour := i - 1
		if i%2 == 1 {
			neighbour = i + 1
		}
		if neighbour < 0 || neighbour >= n {
			neighbour = i
		}
		taps[i] = tap{near: int32(i / 2), far: int32(neighbour / 2)}
	}
	return taps
}
