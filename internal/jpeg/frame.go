package jpeg

import (
	"image"
	"slices"
)

const (
	blockSide = 8
	blockSize = blockSide * blockSide

	maxComponents = 4
	maxSampling   = 4
	maxTables     = 4 // of each kind
)

// natural gives, for each coefficient in the zigzag order of the file, its place
// in the block row by row (figure A.6).
var natural = [blockSize]uint8{
	0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4, 5,
	12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6, 7, 14, 21, 28,
	35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51,
	58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63,
}

// A Colour says what the components mean.
type Colour uint8

// The colour spaces. Inks are stored inverted, as Adobe's programs store them.
const (
	Gray Colour = iota
	YCbCr
	RGB
	CMYK
	YCCK
)

// A Frame is the size and the components of a picture.
//
// The picture is cut into minimum coded units, or MCUs. Each holds h×v blocks of
// every component, so a component with smaller factors has coarser samples. The
// last MCUs reach past the picture's edge, and are filled up with padding blocks.
type Frame struct {
	Width, Height int
	Colour        Colour

	components          []component
	maxH, maxV          int // the largest sampling factors
	mcuColumns, mcuRows int
}

type component struct {
	id            byte
	h, v          int // the sampling factors
	width, height int // in samples
	columns, rows int // in blocks, without the padding

	quantTable byte
	quant      [blockSize]uint16 // row by row
}

// MCU returns the size in pixels of the least rectangle that is made of whole
// blocks in every component.
func (f *Frame) MCU() image.Point { return image.Pt(f.maxH, f.maxV).Mul(blockSide) }

// Grids returns the blocks of each component that make up the MCUs which an area
// of the picture touches. The area must lie within the picture.
func (f *Frame) Grids(area image.Rectangle) []image.Rectangle {
	mcu := f.MCU()
	left, right := area.Min.X/mcu.X, ceilDiv(area.Max.X, mcu.X)
	top, bottom := area.Min.Y/mcu.Y, ceilDiv(area.Max.Y, mcu.Y)

	var grids []image.Rectangle
	for _, c := range f.components {
		grids = append(grids, image.Rect(left*c.h, top*c.v, min(right*c.h, c.columns), min(bottom*c.v, c.rows)))
	}
	return grids
}

// readFrame reads the body of a frame header (section B.2.2).
func readFrame(body []byte) (Frame, error) {
	const fixedSize, componentSize = 6, 3
	if len(body) < fixedSize || len(body) != fixedSize+componentSize*int(body[5]) {
		return Frame{}, malformed("its frame header has the wrong length")
	}
	precision := body[0]
	f := Frame{Height: int(be.Uint16(body[1:])), Width: int(be.Uint16(body[3:]))}
	count := int(body[5])
	switch {
	case precision != 8:
		return Frame{}, unsupported("%d-bit JPEG", precision)
	case f.Width == 0 || count == 0:
		return Frame{}, malformed("it declares %d components of %d×%d pixels", count, f.Width, f.Height)
	case f.Height == 0:
		return Frame{}, unsupported("JPEG whose height is given only after its pixels")
	case count == 2 || count > maxComponents:
		return Frame{}, unsupported("JPEG with %d components", count)
	}

	for field := range slices.Chunk(body[fixedSize:], componentSize) {
		c := component{id: field[0], quantTable: field[2]}
		c.h, c.v = nibbles(field[1])
		if min(c.h, c.v) < 1 || max(c.h, c.v) > maxSampling || c.quantTable >= maxTables {
			return Frame{}, malformed("a component has sampling %d×%d and table %d", c.h, c.v, c.quantTable)
		}
		if count == 1 { // factors only relate one component to another
			c.h, c.v = 1, 1
		}
		f.components = append(f.components, c)
	}
	f.measure()
	return f, nil
}

// measure works out the sizes that follow from the sampling factors (section A.1.1).
func (f *Frame) measure() {
	for _, c := range f.components {
		f.maxH = max(f.maxH, c.h)
		f.maxV = max(f.maxV, c.v)
	}
	f.mcuColumns = ceilDiv(f.Width, f.MCU().X)
	f.mcuRows = ceilDiv(f.Height, f.MCU().Y)
	for i := range f.components {
		c := &f.components[i]
		c.width = ceilDiv(f.Width*c.h, f.maxH)
		c.height = ceilDiv(f.Height*c.v, f.maxV)
		c.columns = ceilDiv(c.width, blockSide)
		c.rows = ceilDiv(c.height, blockSide)
	}
}

func (f *Frame) blocksPerMCU() int {
	blocks := 0
	for _, c := range f.components {
		blocks += c.h * c.v
	}
	return blocks
}

// sameShape reports whether two frames have the same blocks in the same places.
func (f *Frame) sameShape(other *Frame) bool {
	sameSampling := func(a, b component) bool { return a.h == b.h && a.v == b.v }
	sameSize := f.Width == other.Width && f.Height == other.Height
	return sameSize && slices.EqualFunc(f.components, other.components, sameSampling)
}

// colourOf tells the colour space, which T.81 leaves open, by the signs that
// viewers go by: a JFIF segment, Adobe's segment, and the components' names.
func colourOf(components []component, segments []Segment) Colour {
	var hasJFIF, hasAdobe, transformed bool
	for _, s := range segments {
		if s.is(markerJFIF, jfifPrefix) {
			hasJFIF = true
		}
		if s.is(markerAdobe, adobePrefix) && len(s.Data) > adobeTransformAt {
			hasAdobe = true
			transformed = s.Data[adobeTransformAt] != adobeNoTransform
		}
	}
	var names []byte
	for _, c := range components {
		names = append(names, c.id)
	}

	switch {
	case len(components) == 1:
		return Gray
	case len(components) == 4 && transformed:
		return YCCK
	case len(components) == 4:
		return CMYK
	case hasJFIF || transformed:
		return YCbCr
	case hasAdobe || string(names) == "RGB":
		return RGB
	}
	return YCbCr
}

func nibbles(b byte) (high, low int) { return int(b >> 4), int(b & 0x0f) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }
