// Frozen: this file defines the stage "xor" of docs/format.md.

package permute

import (
	"context"
	"crypto/subtle"
	"encoding/binary"
)

// Each run of this many pixels has a stream, so that runs can go side by side.
const xorRunPixels = 1 << 16

// xorStage adds a key stream to the colour bytes. It is for study: it gives the
// flat histogram that papers on image ciphers measure, and one known image
// reveals the key stream.
func xorStage(_ context.Context, s setting) ([]move, Part, error) {
	return []move{xorMove{setting: s}}, Part{}, nil
}

// An xorMove is its own inverse.
type xorMove struct{ setting setting }

func (m xorMove) run(c *canvas) {
	runBytes := xorRunPixels * c.PixelSize
	runs := (c.Area()-1)/xorRunPixels + 1

	c.parallel(runs, func(lo, hi int) {
		var pad []byte
		for run := lo; run < hi; run++ {
			pix := c.Pix[run*runBytes:]
			pix = pix[:min(runBytes, len(pix))]

			rng := m.setting.stream(run)
			pad = pad[:0]
			for len(pad) < len(pix) {
				pad = binary.LittleEndian.AppendUint64(pad, rng.Uint64())
			}
			pad = pad[:len(pix)]

			c.spareAlpha(pad)
			xorBytes(pix, pad)
		}
	})
}

// xorBytes adds a pad to the beginning of dst.
func xorBytes(dst, pad []byte) { subtle.XORBytes(dst, dst[:len(pad)], pad) }

// spareAlpha clears the bytes of a pad that fall on alpha.
func (c *canvas) spareAlpha(pad []byte) {
	if c.AlphaSize == 0 {
		return
	}
	for end := c.PixelSize; end <= len(pad); end += c.PixelSize {
		clear(pad[end-c.AlphaSize : end])
	}
}
