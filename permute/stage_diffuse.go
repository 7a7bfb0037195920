// Frozen: this file defines the stage "diffuse" of docs/format.md.

package permute

import "context"

// diffuseStage masks each pixel with a hash of all the pixels before it, and
// then with a hash of all those after it, so that one changed pixel changes all.
// It is for study: it passes the differential tests of papers on image ciphers,
// and is no vetted cipher.
func diffuseStage(_ context.Context, s setting) ([]move, Part, error) {
	rng := s.stream(0)
	var m diffuseMove
	m.forward = rng.Uint64()
	m.backward = rng.Uint64()
	return []move{m}, Part{}, nil
}

// A diffuseMove holds the first state of each of its two passes.
type diffuseMove struct{ forward, backward uint64 }

func (m diffuseMove) run(c *canvas) {
	lastPixel := len(c.Pix) - c.PixelSize
	if c.inverse {
		c.chain(m.backward, lastPixel, -c.PixelSize)
		c.chain(m.forward, 0, c.PixelSize)
	} else {
		c.chain(m.forward, 0, c.PixelSize)
		c.chain(m.backward, lastPixel, -c.PixelSize)
	}
}

// chain makes one pass over the pixels, from the byte at onwards in steps of
// step bytes. It masks each pixel with the state, and then hashes the plain
// pixel into the state. The state has 64 bits: a chain of 8, as many papers
// have, falls back into step after a few hundred pixels.
func (c *canvas) chain(state uint64, at, step int) {
	colourSize := c.PixelSize - c.AlphaSize
	colourBits := ^uint64(0) >> (64 - 8*colourSize)

	for range c.Area() {
		pixel := c.Pix[at : at+colourSize]
		var before uint64 // the pixel as a little-endian number
		for i, v := range pixel {
			shift := 8 * i & 63 // the mask spares the compiler a check of the range
			before |= uint64(v) << shift
			pixel[i] = v ^ byte(state>>shift)
		}

		plain := before
		if c.inverse {
			plain = (before ^ state) & colourBits
		}
		state = splitMix(state + plain)
		at += step
	}
}

// splitMix is one step of Steele, Lea and Flood's generator SplitMix64.
func splitMix(z uint64) uint64 {
	z += 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
