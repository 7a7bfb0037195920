package panel

import (
	"math"

	"example.com/scramble/imgio/raster"
)

const midGrey = 127.5

// A view is the brightness of a picture in any layout, perhaps transposed. Pixel x reaches from x to x+1.
type view struct {
	pix           []byte
	levels        *[256]byte
	width, height int
	stepX, stepY  int // in bytes
	isTransposed  bool
}

func viewOf(m *raster.Image, isTransposed bool) view {
	offset, levels := m.Brightness()
	v := view{pix: m.Pix()[offset:], levels: levels, isTransposed: isTransposed}
	v.width, v.height, v.stepX, v.stepY = m.Width, m.Height, m.PixelSize(), m.Stride()
	if isTransposed {
		v.width, v.height, v.stepX, v.stepY = v.height, v.width, v.stepY, v.stepX
	}
	return v
}

func (v view) at(x, y int) float64 { return float64(v.levels[v.pix[x*v.stepX+y*v.stepY]]) }

// between interpolates among the four nearest pixels. Outside the picture it returns the middle grey.
func (v view) between(x, y float64) float64 {
	if !(x >= 0 && y >= 0 && x <= float64(v.width) && y <= float64(v.height)) {
		return midGrey
	}
	column, beyond := math.Modf(max(x-0.5, 0))
	row, below := math.Modf(max(y-0.5, 0))
	left, top := int(column), int(row)
	right, bottom := min(left+1, v.width-1), min(top+1, v.height-1)

	upper := (1-beyond)*v.at(left, top) + beyond*v.at(right, top)
	lower := (1-beyond)*v.at(left, bottom) + beyond*v.at(right, bottom)
	return (1-below)*upper + below*lower
}

// grey returns a copy of the view.
func (v view) grey() *raster.Image {
	m := raster.New(v.width, v.height, raster.Gray8)
	for y := range v.height {
		from, row := v.pix[y*v.stepY:], m.Row(y)
		for x := range row {
			row[x] = v.levels[from[x*v.stepX]]
		}
	}
	return m
}
