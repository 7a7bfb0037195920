package permute

import (
	"crypto/subtle"
	"encoding/binary"
)

// The two stages here are for study: they give the flat histogram and the
// diffusion that papers on image ciphers measure. Neither keeps a secret. One
// known image reveals the key stream of xor, and diffuse is no vetted cipher.

func xorStage(s site) []move     { return []move{xorMove{s}} }
func diffuseStage(s site) []move { return []move{diffuseMove{s}} }

// An xorMove adds a key stream. It is its own inverse.
type xorMove struct{ site site }

func (m xorMove) run(c *canvas) {
	const runPixels = 1 << 16 // each run has a stream, so that runs can go side by side
	run := runPixels * c.PixelSize
	c.parallel((c.Area()-1)/runPixels+1, func(lo, hi int) {
		var pad []byte
		for i := lo; i < hi; i++ {
			pix := c.Pix[i*run:][:min(run, len(c.Pix)-i*run)]
			pad = pad[:0]
			for s := m.site.stream(i); len(pad) < len(pix); {
				pad = binary.LittleEndian.AppendUint64(pad, s.Uint64())
			}
			c.spareAlpha(pad[:len(pix)])
			xorBytes(pix, pad[:len(pix)])
		}
	})
}

func xorBytes(dst, pad []byte) { subtle.XORBytes(dst, dst[:len(pad)], pad) }

// spareAlpha clears the bytes of a pad that fall on alpha.
func (c *canvas) spareAlpha(pad []byte) {
	for end := c.PixelSize; c.AlphaSize > 0 && end <= len(pad); end += c.PixelSize {
		clear(pad[end-c.AlphaSize : end])
	}
}

// A diffuseMove masks each pixel with a hash of all the pixels before it, and
// then with a hash of all those after it. So one changed pixel changes all.
type diffuseMove struct{ site site }

func (m diffuseMove) run(c *canvas) {
	s := m.site.stream(0)
	forward, backward, last := s.Uint64(), s.Uint64(), len(c.Pix)-c.PixelSize
	if !c.inverse {
		c.chain(forward, 0, c.PixelSize)
	}
	c.chain(backward, last, -c.PixelSize)
	if c.inverse {
		c.chain(forward, 0, c.PixelSize)
	}
}

// chain carries a 64-bit state through the pixels. A chain of 8 bits, as many
// papers have, falls back into step after a few hundred pixels.
func (c *canvas) chain(state uint64, at, step int) {
	colour := c.PixelSize - c.AlphaSize
	for range c.Area() {
		var plain uint64
		pixel := c.Pix[at : at+colour]
		for i, v := range pixel {
			pixel[i] = v ^ byte(state>>(8*i&63))
			plain |= uint64(v) << (8 * i & 63)
		}
		if c.inverse {
			plain = (plain ^ state) & (^uint64(0) >> (64 - 8*colour))
		}
		// SplitMix64's step and finalizer.
		state += plain + 0x9e3779b97f4a7c15
		state = (state ^ state>>30) * 0xbf58476d1ce4e5b9
		state = (state ^ state>>27) * 0x94d049bb133111eb
		state ^= state >> 31
		at += step
	}
}
