package imgio

import (
	"bytes"
	"hash/crc32"
	"io"
	"slices"
)

// bandRows returns the height of the bands that are compressed apart. A band is
// small enough to stay in the cache, and all but a tiny image has at least two.
func bandRows(m *Image) int {
	const least, most = 1 << 16, 1 << 19 // bytes
	size := m.packedSize(m.Width)
	return min(max(min((m.Height+1)/2, most/size), least/size, 1), m.Height)
}

type pngWriter struct {
	w        io.Writer
	image    *Image
	jobs     int
	bandRows int
	sequence uint32 // the next number for a chunk of an animation
	err      error
}

// appendChunk frames the joined parts as a chunk.
func appendChunk(dst []byte, chunkType string, parts ...[]byte) []byte {
	start := len(dst)
	dst = append(append(dst, 0, 0, 0, 0), chunkType...)
	for _, part := range parts {
		dst = append(dst, part...)
	}
	return endChunk(dst, start)
}

// endChunk fills in the length and checksum of the chunk that begins at start.
func endChunk(dst []byte, start int) []byte {
	be.PutUint32(dst[start:], uint32(len(dst)-start-8))
	return be.AppendUint32(dst, crc32.ChecksumIEEE(dst[start+4:]))
}

func (p *pngWriter) write(data []byte) {
	if p.err == nil {
		_, p.err = p.w.Write(data)
	}
}

func (e *encoder) png(w io.Writer, m *Image) error {
	p := &pngWriter{w: w, image: m, jobs: e.Jobs, bandRows: bandRows(m)}
	p.write(p.preamble())
	for i, f := range m.Frames {
		if len(m.Frames) > 1 && (i > 0 || !m.Poster) {
			control := uint32s(p.sequence, uint32(m.Width), uint32(m.Height), 0, 0, uint32(f.Delay[0])<<16|uint32(f.Delay[1]))
			p.write(appendChunk(nil, "fcTL", control, []byte{0, 0}))
			p.sequence++
		}
		p.writePixels(f.Pix, i > 0)
	}
	p.write(appendChunk(nil, "IEND"))
	return p.err
}

// preamble returns all that comes before the pixels, in the order PNG demands.
func (p *pngWriter) preamble() []byte {
	m := p.image
	out := appendChunk([]byte(pngSignature), "IHDR", uint32s(uint32(m.Width), uint32(m.Height)), []byte{byte(m.Depth), byte(m.Color), 0, 0, 0})
	add := func(wanted func(string) bool) {
		for _, c := range m.Meta {
			if portable(c.Type) && wanted(c.Type) {
				out = appendChunk(out, c.Type, c.Data)
			}
		}
	}
	afterPalette := func(t string) bool { return t == "bKGD" || t == "hIST" }
	add(func(t string) bool { return t != "PLTE" && !afterPalette(t) })
	add(func(t string) bool { return t == "PLTE" && m.Color&^GrayAlpha == RGB }) // a suggested palette
	var palette, alpha []byte
	for _, c := range m.Palette {
		palette, alpha = append(palette, c.R, c.G, c.B), append(alpha, c.A)
	}
	for len(alpha) > 0 && alpha[len(alpha)-1] == 0xff {
		alpha = alpha[:len(alpha)-1]
	}
	for _, v := range m.Key {
		alpha = be.AppendUint16(alpha, v)
	}
	if len(palette) > 0 {
		out = appendChunk(out, "PLTE", palette)
	}
	if len(alpha) > 0 {
		out = appendChunk(out, "tRNS", alpha)
	}
	add(afterPalette)
	if shown := uint32(len(m.Frames)); shown > 1 {
		if m.Poster {
			shown--
		}
		out = appendChunk(out, "acTL", uint32s(shown, uint32(m.Plays)))
	}
	if p.bandRows < m.Height {
		out = appendChunk(out, bandChunk, uint32s(uint32(p.bandRows)))
	}
	return out
}

// writePixels compresses bands of rows on all cores and writes them in order, a
// chunk each, and then a chunk that ends the zlib stream.
func (p *pngWriter) writePixels(pix []byte, laterFrame bool) {
	m := p.image
	bands := (m.Height-1)/p.bandRows + 1
	begin := func(out *bytes.Buffer, band int) {
		out.Reset()
		if laterFrame {
			out.Write(be.AppendUint32([]byte("....fdAT"), p.sequence+uint32(band)))
		} else {
			out.WriteString("....IDAT")
		}
	}
	turns := make([]chan struct{}, bands+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	sum := adlerStart
	_ = parallel(p.jobs, bands, func() func(int) error { // p.err keeps the error
		var out bytes.Buffer
		c := &compressor{layout: m.Layout, width: m.Width}
		return func(band int) error {
			if begin(&out, band); band == 0 {
				out.WriteString("\x78\x01")
			}
			first := band * p.bandRows
			raw := c.compress(&out, pix[first*m.stride():min(first+p.bandRows, m.Height)*m.stride()])
			out.Grow(4)
			chunk, own := endChunk(out.Bytes(), 0), adlerStart.update(raw)

			<-turns[band]
			defer close(turns[band+1])
			sum = sum.concat(own, len(raw))
			p.write(chunk)
			return p.err
		}
	})
	var out bytes.Buffer
	begin(&out, bands)
	p.write(endChunk(slices.Concat(out.Bytes(), sum.trailer()), 0))
	if laterFrame {
		p.sequence += uint32(bands) + 1
	}
}
