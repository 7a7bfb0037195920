package jpeg

import "math"

// The factors that turn Cb and Cr into red, green and blue (T.871, section 7),
// times 2¹⁶.
const (
	colourBits = 16

	redOfCr   = 91881  // 1.402
	greenOfCb = -22554 // −0.34414
	greenOfCr = -46802 // −0.71414
	blueOfCb  = 116130 // 1.772

	neutralChroma = 128 // the Cb and Cr of grey
)

const rgbSize = 3 // bytes in a pixel

// convertRow fills a row of grey or RGB pixels from a row of each component.
func (c Colour) convertRow(dst []byte, rows [][]byte) {
	switch c {
	case Gray:
		copy(dst, rows[0])
	case YCbCr:
		fromYCbCr(dst, rows[0], rows[1], rows[2])
	case RGB:
		interleave(dst, rows[0], rows[1], rows[2])
	case CMYK:
		// Each ink is stored inverted, as the light that it leaves.
		interleave(dst, rows[0], rows[1], rows[2])
		darken(dst, rows[3])
	case YCCK:
		// Cyan, magenta and yellow were coded as if they were red, green and blue.
		fromYCbCr(dst, rows[0], rows[1], rows[2])
		for i, ink := range dst {
			dst[i] = math.MaxUint8 - ink
		}
		darken(dst, rows[3])
	}
}

// fromYCbCrPortable fills dst with RGB pixels.
func fromYCbCrPortable(dst, luma, cb, cr []byte) {
	for x := range len(dst) / rgbSize {
		y := int32(luma[x])
		blueness := int32(cb[x]) - neutralChroma
		redness := int32(cr[x]) - neutralChroma

		pixel := dst[rgbSize*x:][:rgbSize]
		pixel[0] = clampSample(y + roundedShift(redOfCr*redness, colourBits))
		pixel[1] = clampSample(y + roundedShift(greenOfCb*blueness+greenOfCr*redness, colourBits))
		pixel[2] = clampSample(y + roundedShift(blueOfCb*blueness, colourBits))
	}
}

func interleave(dst, red, green, blue []byte) {
	for x := range len(dst) / rgbSize {
		pixel := dst[rgbSize*x:][:rgbSize]
		pixel[0] = red[x]
		pixel[1] = green[x]
		pixel[2] = blue[x]
	}
}

// darken keeps, of each RGB pixel, the share of light that the black ink leaves.
func darken(pixels, leftByBlack []byte) {
	const full = math.MaxUint8
	for x := range len(pixels) / rgbSize {
		share := uint32(leftByBlack[x])
		pixel := pixels[rgbSize*x:][:rgbSize]
		for i, light := range pixel {
			pixel[i] = byte((uint32(light)*share + full/2) / full)
		}
	}
}
