package imgio

import "image"

// A colourRange holds BT.601's coefficients, times 65536.
type colourRange struct{ black, luma, redCr, greenCb, greenCr, blueCb int32 }

var (
	fullRange = colourRange{0, 65536, 91881, 22554, 46802, 116130} // JPEG
	// WebP's black is 16 and its white 235. The standard library's conversion
	// assumes JPEG's range, and washes such a picture out.
	studioRange = colourRange{16, 76309, 104597, 25675, 53279, 132201}
)

// fromYCbCr converts to RGB. Colour stored at half resolution is interpolated,
// three parts of the nearer sample to one of the farther, as libjpeg and
// libwebp do it.
func (d *decoder) fromYCbCr(src *image.YCbCr, r colourRange) *Image {
	m := New(src.Rect.Dx(), src.Rect.Dy(), Layout{Color: RGB, Depth: 8})
	factor, regular := map[image.YCbCrSubsampleRatio][2]int{
		image.YCbCrSubsampleRatio444: {1, 1}, image.YCbCrSubsampleRatio422: {2, 1}, image.YCbCrSubsampleRatio420: {2, 2},
		image.YCbCrSubsampleRatio440: {1, 2}, image.YCbCrSubsampleRatio411: {4, 1}, image.YCbCrSubsampleRatio410: {4, 2},
	}[src.SubsampleRatio]
	if !regular {
		return FromStd(src)
	}
	columns, rows := d.chromaTaps(m.Width, factor[0]), d.chromaTaps(m.Height, factor[1])
	const batch = 32 // rows
	_ = parallel(d.Jobs, (m.Height+batch-1)/batch, func() func(int) error {
		chroma := make([][2]int32, columns[m.Width-1].near+1)
		return func(task int) error {
			for y := task * batch; y < min((task+1)*batch, m.Height); y++ {
				near, far := int(rows[y].near)*src.CStride, int(rows[y].far)*src.CStride
				for i := range chroma {
					chroma[i] = [2]int32{3*int32(src.Cb[near+i]) + int32(src.Cb[far+i]), 3*int32(src.Cr[near+i]) + int32(src.Cr[far+i])}
				}
				r.convert(m.Pix()[y*m.stride():], src.Y[y*src.YStride:], chroma, columns)
			}
			return nil
		}
	})
	return m
}

func (r colourRange) convert(dst, luma []byte, chroma [][2]int32, columns []tap) {
	clamp := func(v int32) byte { return byte(min(max(v>>16, 0), 255)) }
	for x, t := range columns {
		near, far := chroma[t.near], chroma[t.far]
		cb, cr := (3*near[0]+far[0]+8)>>4-128, (3*near[1]+far[1]+8)>>4-128
		y := (int32(luma[x])-r.black)*r.luma + 1<<15
		rgb := dst[3*x : 3*x+3]
		rgb[0], rgb[1], rgb[2] = clamp(y+r.redCr*cr), clamp(y-r.greenCb*cb-r.greenCr*cr), clamp(y+r.blueCb*cb)
	}
}

// A tap names the two colour samples that a row or column lies between.
type tap struct{ near, far int32 }

func (d *decoder) chromaTaps(n, factor int) []tap {
	const tile = 16
	taps := make([]tap, n)
	for i := range taps {
		beyond := i + i%2*2 - 1 // the next pixel on the far side
		if factor != 2 || beyond < 0 || beyond >= n || d.Tiled && beyond/tile != i/tile {
			beyond = i
		}
		taps[i] = tap{int32(i / factor), int32(beyond / factor)}
	}
	return taps
}
