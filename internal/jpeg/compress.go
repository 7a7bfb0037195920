package jpeg

import (
	"image"
	"math"

	"example.com/scramble/internal/parallel"
)

// This file makes a JPEG for a budget of bytes. image/jpeg has only the standard's tables and
// Huffman codes, with which the same bytes give a picture that is about 2 dB worse.

// A Spectrum is a picture's blocks before they are quantised, so that many steps can be tried on it.
type Spectrum struct {
	frame  Frame
	planes [][]Block // in units of 1/spectrumUnit
}

const spectrumUnit = 8

// NewSpectrum transforms a picture of 8-bit samples, which are grey if there is one for each pixel,
// and otherwise RGB. Colour is kept at half the width and half the height.
func NewSpectrum(pix []byte, size image.Point, jobs int) *Spectrum {
	s := &Spectrum{frame: Frame{Width: size.X, Height: size.Y, Colour: Gray}}
	s.frame.components = []component{{h: 1, v: 1}}
	if len(pix) > size.X*size.Y {
		s.frame.Colour = YCbCr
		s.frame.components = []component{{h: 2, v: 2}, {h: 1, v: 1}, {h: 1, v: 1}}
	}
	s.frame.measure()

	for i, c := range s.frame.components {
		blocks := make([]Block, c.columns*c.rows)
		parallel.Ranges(jobs, len(blocks), func(first, end int) {
			for index := first; index < end; index++ {
				samples := s.samples(pix, i, image.Pt(index%c.columns, index/c.columns))
				blocks[index] = transform(&samples)
			}
		})
		s.planes = append(s.planes, blocks)
	}
	return s
}

// fromRGB has the shares of red, green and blue in Y, Cb and Cr (ITU-T T.871, section 7).
var fromRGB = [3][3]float32{{0.299, 0.587, 0.114}, {-0.168736, -0.331264, 0.5}, {0.5, -0.418688, -0.081312}}

// samples returns those of one block, about 0. Beyond the picture it repeats the last pixels.
func (s *Spectrum) samples(pix []byte, plane int, block image.Point) (samples [blockSize]float32) {
	f, shares := &s.frame, fromRGB[plane]
	side := f.maxH / f.components[plane].h // of a sample, in pixels
	pixelSize := f.PixelSize()
	for y := range blockSide * side {
		row := pix[min(block.Y*blockSide*side+y, f.Height-1)*f.Width*pixelSize:]
		line := samples[y>>(side-1)*blockSide:]
		for x := range blockSide * side {
			pixel := row[min(block.X*blockSide*side+x, f.Width-1)*pixelSize:]
			value := float32(pixel[0])
			if pixelSize > 1 {
				value = shares[0]*value + shares[1]*float32(pixel[1]) + shares[2]*float32(pixel[2])
			}
			line[x>>(side-1)] += value
		}
	}
	for i := range samples {
		if plane == 0 {
			samples[i] -= 128
		} else {
			samples[i] /= float32(side * side)
		}
	}
	return samples
}

// cosines has the weight of each sample in each frequency (section A.3.3).
var cosines = func() (table [blockSide][blockSide]float32) {
	for frequency := range table {
		scale := 0.5
		if frequency == 0 {
			scale /= math.Sqrt2
		}
		for x := range table[frequency] {
			table[frequency][x] = float32(scale * math.Cos(float64((2*x+1)*frequency)*math.Pi/16))
		}
	}
	return table
}()

// transform is the forward DCT.
func transform(samples *[blockSize]float32) (b Block) {
	alongRows := transformRows(samples)
	both := transformRows(&alongRows)
	for k, place := range natural {
		b[k] = int16(both[place] * spectrumUnit)
	}
	return b
}

// transformRows writes each row's frequencies as a column, so that doing it twice does both axes.
// Even frequencies are symmetric and odd ones opposite, so each needs only half of a row.
func transformRows(in *[blockSize]float32) (out [blockSize]float32) {
	for y := range blockSide {
		r := (*[blockSide]float32)(in[y*blockSide:])
		halves := [2][4]float32{
			{r[0] + r[7], r[1] + r[6], r[2] + r[5], r[3] + r[4]},
			{r[0] - r[7], r[1] - r[6], r[2] - r[5], r[3] - r[4]},
		}
		for frequency := range cosines {
			h, c := &halves[frequency%2], &cosines[frequency]
			out[frequency*blockSide+y] = h[0]*c[0] + h[1]*c[1] + h[2]*c[2] + h[3]*c[3]
		}
	}
	return out
}

// Quantised returns the picture with quantisers of about some step, from 1 to 255.
func (s *Spectrum) Quantised(step float64, jobs int) *Coefficients {
	model := &Coefficients{Frame: s.frame}
	model.components = nil
	var reciprocals [maxComponents][blockSize]float32 // in zigzag order
	for i, c := range s.frame.components {
		c.quant = quantisers(step, i > 0)
		for k, place := range natural {
			reciprocals[i][k] = 1 / float32(spectrumUnit*c.quant[place])
		}
		model.components = append(model.components, c)
	}
	return model.Redrawn(image.Pt(s.frame.Width, s.frame.Height), jobs, func(plane int, at image.Point) Block {
		return quantise(&s.planes[plane][at.Y*s.frame.components[plane].columns+at.X], &reciprocals[plane])
	})
}

// quantisers are nearly equal, which gives the least error for the bytes. The lowest frequencies get
// finer ones, or a sky would show bands, and so does colour, of which a sample covers four pixels.
func quantisers(step float64, isColour bool) (table [blockSize]uint16) {
	if isColour {
		step *= 0.7
	}
	for place := range table {
		frequency := float64(place%blockSide + place/blockSide)
		share := min(0.6+0.2*frequency, 0.95+0.025*frequency)
		table[place] = uint16(min(max(math.Round(step*share), 1), math.MaxUint8))
	}
	return table
}

// quantise rounds a coefficient down more readily than up, since a smaller one takes fewer bits. A
// lone one after many zeros takes the most.
func quantise(exact *Block, reciprocals *[blockSize]float32) (b Block) {
	const firstRounding, lessForEachZero, leastRounding = 0.42, 0.04, 0.1
	rounding := float32(0.5) // for the DC
	for k, value := range exact {
		size := int16(float32(max(value, -value))*reciprocals[k] + rounding)
		switch {
		case size == 0 && k > 0:
			if rounding > leastRounding {
				rounding -= lessForEachZero
			}
			continue
		case value < 0:
			b[k] = -size
		default:
			b[k] = size
		}
		rounding = firstRounding
	}
	return b
}
