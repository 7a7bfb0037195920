package imgio

import (
	"bytes"
	"io"

	"example.com/scramble/internal/parallel"
)

type pngWriter struct {
	w        io.Writer
	image    *Image
	jobs     int
	bandRows int
	sequence uint32 // the next number for a chunk of an animation
	err      error  // the first from w; nothing is written after it
}

func (e *encoder) png(m *Image) (writeFunc, error) {
	l := layoutForProfile(m)
	meta := e.pngMetadata(m.Meta, l)
	return func(w io.Writer) error {
		converted, _ := m.withMeta(meta).Convert(l)
		return writePNG(w, converted, e.Jobs)
	}, nil
}

func writePNG(w io.Writer, m *Image, jobs int) error {
	p := &pngWriter{w: w, image: m, jobs: jobs, bandRows: bandRows(m)}
	p.write(p.preamble())
	for i, f := range m.Frames {
		isPoster := i == 0 && m.Poster
		if len(m.Frames) > 1 && !isPoster {
			p.writeFCTL(f)
		}
		if i == 0 {
			p.writePixels("IDAT", f.Pix)
		} else {
			p.writePixels("fdAT", f.Pix)
		}
	}
	p.write(appendPNGExtras(nil, m.Meta, placeAfterPixels))
	p.write(appendChunk(nil, "IEND", nil))
	p.write(m.Meta.trailer())
	return p.err
}

func (p *pngWriter) write(data []byte) {
	if p.err == nil {
		p.err = writeAll(p.w, data)
	}
}

// preamble returns all that comes before the pixels, in the order that PNG
// demands (section 5.6).
func (p *pngWriter) preamble() []byte {
	m := p.image
	var beforePalette, suggestedPalette, afterPalette []byte
	for _, c := range m.Meta {
		switch {
		case c.Type == "PLTE":
			if m.Color == RGB || m.Color == RGBA {
				suggestedPalette = appendChunk(suggestedPalette, c.Type, c.Data)
			}
		case c.Type == "bKGD" || c.Type == "hIST":
			afterPalette = appendChunk(afterPalette, c.Type, c.Data)
		case portable(c.Type):
			beforePalette = appendChunk(beforePalette, c.Type, c.Data)
		}
	}

	out := []byte(pngSignature)
	out = appendIHDR(out, m)
	out = append(out, beforePalette...)
	out = appendPNGExtras(out, m.Meta, placeFirst)
	out = append(out, suggestedPalette...)
	out = appendPLTE(out, m.Layout)
	out = appendTRNS(out, m.Layout)
	out = append(out, afterPalette...)
	out = appendPNGExtras(out, m.Meta, placeAfterPLTE)
	out = appendACTL(out, m)
	if p.bandRows < m.Height {
		out = appendChunk(out, bandChunk, uint32s(uint32(p.bandRows)))
	}
	return out
}

// appendIHDR appends the image header (section 11.2.1).
func appendIHDR(dst []byte, m *Image) []byte {
	data := uint32s(uint32(m.Width), uint32(m.Height))
	data = append(data, byte(m.Depth), byte(m.Color), compressionDeflate, filteringAdaptive, interlaceNone)
	return appendChunk(dst, "IHDR", data)
}

// appendPLTE appends the palette, if there is one (section 11.2.2).
func appendPLTE(dst []byte, l Layout) []byte {
	if len(l.Palette) == 0 {
		return dst
	}
	var data []byte
	for _, c := range l.Palette {
		data = append(data, c.R, c.G, c.B)
	}
	return appendChunk(dst, "PLTE", data)
}

// appendTRNS appends a palette's alpha or a colour key, if there is either
// (section 11.3.1.1).
func appendTRNS(dst []byte, l Layout) []byte {
	var data []byte
	for _, c := range l.Palette {
		data = append(data, c.A)
	}
	for len(data) > 0 && data[len(data)-1] == opaque8 { // entries left out are opaque
		data = data[:len(data)-1]
	}
	for _, sample := range l.Key {
		data = be.AppendUint16(data, sample)
	}
	if len(data) == 0 {
		return dst
	}
	return appendChunk(dst, "tRNS", data)
}

// appendACTL appends the animation control, if m is animated (section 11.3.6.1).
func appendACTL(dst []byte, m *Image) []byte {
	shown := len(m.Frames)
	if shown == 1 {
		return dst
	}
	if m.Poster {
		shown--
	}
	return appendChunk(dst, "acTL", uint32s(uint32(shown), uint32(m.Plays)))
}

// writeFCTL begins a frame that replaces the whole canvas (section 11.3.6.2).
func (p *pngWriter) writeFCTL(f Frame) {
	const left, top = 0, 0
	data := uint32s(p.sequence, uint32(p.image.Width), uint32(p.image.Height), left, top)
	data = be.AppendUint16(data, f.Delay[0])
	data = be.AppendUint16(data, f.Delay[1])
	data = append(data, byte(disposeNone), blendSource)
	p.write(appendChunk(nil, "fcTL", data))
	p.sequence++
}

// writePixels compresses bands of rows on all cores and writes them in order, a
// chunk each, and then a chunk that ends the zlib stream.
func (p *pngWriter) writePixels(chunkType string, pix []byte) {
	m := p.image
	bands := ceilDiv(m.Height, p.bandRows)
	bandSize := p.bandRows * m.stride()

	// A band may be written once its channel is closed, which the band before it does.
	turns := make([]chan struct{}, bands+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])

	sum := adlerStart
	_ = parallel.Workers(p.jobs, bands, func() parallel.Worker { // p.err keeps the error
		var out bytes.Buffer
		c := newCompressor(m)
		return func(band int) error {
			out.Reset()
			out.Write(p.beginPixelChunk(chunkType, band))
			if band == 0 {
				out.WriteString(zlibHeader)
			}
			rest := pix[band*bandSize:]
			filtered := c.compress(&out, rest[:min(bandSize, len(rest))])
			out.Grow(chunkCRCSize) // so that endChunk need not copy the band
			chunk := endChunk(out.Bytes(), 0)
			bandSum := adlerStart.update(filtered)

			<-turns[band]
			defer close(turns[band+1])
			sum = sum.concat(bandSum, len(filtered))
			p.write(chunk)
			return p.err
		}
	})

	last := p.beginPixelChunk(chunkType, bands)
	last = append(last, zlibTrailer(sum)...)
	p.write(endChunk(last, 0))
	if chunkType == "fdAT" {
		p.sequence += uint32(bands) + 1
	}
}

// beginPixelChunk returns what comes before the compressed bytes in a frame's
// i-th chunk.
func (p *pngWriter) beginPixelChunk(chunkType string, i int) []byte {
	head := beginChunk(nil, chunkType)
	if chunkType == "fdAT" {
		head = be.AppendUint32(head, p.sequence+uint32(i))
	}
	return head
}
