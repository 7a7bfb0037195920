// Frozen: this file defines "A picture's own key" of docs/format.md.

package header

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/parallel"
)

// A Salt makes a key a file's own.
type Salt [16]byte

func (s Salt) String() string { return hex.EncodeToString(s[:]) }

// SaltOf returns a hash of a picture's size and histograms. Moving pixels leaves those as they
// are, so a scrambled picture still holds its salt when its header is gone. Like the checksum,
// it is the same for any lossless storage.
func SaltOf(m *imgio.Image, jobs int) Salt {
	const leastPixelsToShare = 1 << 18
	jobs = min(parallel.Jobs(jobs), m.Width*m.Height/leastPixelsToShare+1)
	depth := max(m.Depth, 8)
	shares := make([]histograms, jobs)
	parallel.Each(jobs, jobs, func(job int) {
		shares[job] = newHistograms(depth)
		pixels := int64(m.Width * m.Height)
		start := int(pixels*int64(job)/int64(jobs)) * m.PixelSize()
		end := int(pixels*int64(job+1)/int64(jobs)) * m.PixelSize()
		for _, frame := range m.Frames {
			shares[job].add(frame.Pix[start:end], m.Layout)
		}
	})

	var list []byte
	for _, number := range []int{m.Width, m.Height, len(m.Frames)} {
		list = binary.BigEndian.AppendUint32(list, uint32(number))
	}
	to16Bits := 0xffff / (1<<depth - 1)
	for channel := range shares[0] {
		for value := range 1 << depth {
			var count uint64
			for _, share := range shares {
				count += share[channel][value]
			}
			if count > 0 {
				list = append(list, byte(channel))
				list = binary.BigEndian.AppendUint16(list, uint16(value*to16Bits))
				list = binary.BigEndian.AppendUint64(list, count)
			}
		}
	}
	sum := sha256.Sum256(list)
	return Salt(sum[:])
}

// histograms count each value of red, green, blue and alpha.
type histograms [4][]uint64

func newHistograms(depth int) (h histograms) {
	for channel := range h {
		h[channel] = make([]uint64, 1<<depth)
	}
	return h
}

// add counts some pixels, which it expands a few at a time to save memory.
func (h histograms) add(pix []byte, layout imgio.Layout) {
	const pixelsAtATime = 1 << 16
	for some := range slices.Chunk(pix, pixelsAtATime*layout.PixelSize()) {
		part := raster.Of(len(some)/layout.PixelSize(), 1, layout, some).Expand()
		if part.Color == imgio.RGB && part.Depth == 8 {
			h.addRGB8(part.Pix())
		} else {
			h.addExpanded(part)
		}
	}
}

const alpha = 3

func (h histograms) addExpanded(m *imgio.Image) {
	pix, channels := m.Pix(), m.Color.Channels()
	colourStep := 0 // grey counts as red, green and blue alike
	if m.Color.HasColor() {
		colourStep = 1
	}
	hasAlpha := m.Color.HasAlpha()
	for at := 0; at < m.Width*channels; at += channels {
		opacity := uint16(len(h[alpha]) - 1)
		if hasAlpha {
			opacity = m.Sample(pix, at+channels-1)
		}
		h[alpha][opacity]++
		if opacity > 0 { // optimisers rewrite the colour of a wholly transparent pixel
			h[red][m.Sample(pix, at)]++
			h[green][m.Sample(pix, at+colourStep)]++
			h[blue][m.Sample(pix, at+2*colourStep)]++
		}
	}
}

// addRGB8 is addExpanded for the commonest layout, and several times as fast.
func (h histograms) addRGB8(pix []byte) {
	h[alpha][0xff] += uint64(len(pix) / 3)
	reds, greens, blues := (*[256]uint64)(h[red]), (*[256]uint64)(h[green]), (*[256]uint64)(h[blue])
	for ; len(pix) >= 3; pix = pix[3:] {
		reds[pix[red]]++
		greens[pix[green]]++
		blues[pix[blue]]++
	}
}
