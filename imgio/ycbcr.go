package imgio

import "image"

// A colourRange holds the luma of black, and BT.601's coefficients times 65536.
type colourRange struct{ black, luma, redCr, greenCb, greenCr, blueCb int32 }

var (
	// fullRange is JPEG's.
	fullRange = colourRange{black: 0, luma: 65536, redCr: 91881, greenCb: 22554, greenCr: 46802, blueCb: 116130}

	// studioRange is WebP's, whose black is 16 and whose white is 235. The standard
	// library's conversion assumes JPEG's range, and washes such a picture out.
	studioRange = colourRange{black: 16, luma: 76309, redCr: 104597, greenCb: 25675, greenCr: 53279, blueCb: 132201}
)

// subsampling holds how many pixels share a colour sample, across and down.
var subsampling = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio444: {X: 1, Y: 1},
	image.YCbCrSubsampleRatio422: {X: 2, Y: 1},
	image.YCbCrSubsampleRatio420: {X: 2, Y: 2},
	image.YCbCrSubsampleRatio440: {X: 1, Y: 2},
	image.YCbCrSubsampleRatio411: {X: 4, Y: 1},
	image.YCbCrSubsampleRatio410: {X: 4, Y: 2},
}

// A chroma is a colour sample that has been interpolated between two rows, times 4.
type chroma struct{ cb, cr int32 }

// fromYCbCr converts to RGB. Colour stored at half resolution is interpolated,
// three parts of the nearer sample to one of the farther, as libjpeg and
// libwebp do it.
func (d *decoder) fromYCbCr(src *image.YCbCr, r colourRange) *Image {
	factor, regular := subsampling[src.SubsampleRatio]
	if !regular {
		return FromStd(src)
	}
	m := New(src.Rect.Dx(), src.Rect.Dy(), rgb8)
	columns := d.chromaTaps(m.Width, factor.X)
	rows := d.chromaTaps(m.Height, factor.Y)

	const taskRows = 32
	_ = parallel(d.Jobs, ceilDiv(m.Height, taskRows), func() worker { // no task fails
		colours := make([]chroma, ceilDiv(m.Width, factor.X))
		return func(task int) error {
			top := task * taskRows
			for y := top; y < min(top+taskRows, m.Height); y++ {
				interpolateRows(colours, src, rows[y])
				r.convertRow(m.row(y), src.Y[y*src.YStride:], colours, columns)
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

func (r colourRange) convertRow(dst, luma []byte, colours []chroma, columns []tap) {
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
		y := (int32(luma[x])-r.black)*r.luma + half

		rgb := dst[3*x : 3*x+3]
		rgb[0] = clamp(y + r.redCr*cr)
		rgb[1] = clamp(y - r.greenCb*cb - r.greenCr*cr)
		rgb[2] = clamp(y + r.blueCb*cb)
	}
}

// A tap names the two colour samples that a row or column lies between.
type tap struct{ near, far int32 }

// chromaTaps returns the taps of n rows or columns, of which factor share a sample.
func (d *decoder) chromaTaps(n, factor int) []tap {
	const tile = 16
	taps := make([]tap, n)
	for i := range taps {
		// The far sample is that of the neighbour outside this pixel's pair.
		neighbour := i - 1
		if i%2 == 1 {
			neighbour = i + 1
		}
		outside := neighbour < 0 || neighbour >= n
		inOtherTile := d.Tiled && neighbour/tile != i/tile
		if factor != 2 || outside || inOtherTile {
			neighbour = i
		}
		taps[i] = tap{near: int32(i / factor), far: int32(neighbour / factor)}
	}
	return taps
}
