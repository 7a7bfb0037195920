package png

import (
	"bytes"
	"io"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/parallel"
)

type writer struct {
	w        io.Writer
	image    *raster.Image
	jobs     int
	bandRows int
	sequence uint32 // the next number for a chunk of an animation
	err      error  // the first from w; nothing is written after it
}

// Encode plans a PNG, which holds any image exactly.
func Encode(e *codec.Encoder, m *raster.Image) (codec.WriteFunc, error) {
	l := layoutForProfile(m)
	metadata := suitMetadata(e, m.Meta, l)
	return func(w io.Writer) error {
		converted, _ := m.WithMeta(metadata).Convert(l)
		return write(w, converted, e.Jobs)
	}, nil
}

func write(w io.Writer, m *raster.Image, jobs int) error {
	p := &writer{w: w, image: m, jobs: jobs, bandRows: bandRows(m)}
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
	p.write(appendExtras(nil, m.Meta, placeAfterPixels))
	p.write(appendChunk(nil, "IEND", nil))
	p.write(m.Meta.Trailer())
	return p.err
}

func (p *writer) write(data []byte) {
	if p.err == nil {
		p.err = raw.WriteAll(p.w, data)
	}
}

// preamble returns all that comes before the pixels, in the order that PNG
// demands (section 5.6).
func (p *writer) preamble() []byte {
	m := p.image
	var beforePalette, suggestedPalette, afterPalette []byte
	for _, c := range m.Meta {
		switch {
		case c.Type == "PLTE":
			if m.Color == raster.RGB || m.Color == raster.RGBA {
				suggestedPalette = appendChunk(suggestedPalette, c.Type, c.Data)
			}
		case c.Type == "bKGD" || c.Type == "hIST":
			afterPalette = appendChunk(afterPalette, c.Type, c.Data)
		case meta.Portable(c.Type):
			beforePalette = appendChunk(beforePalette, c.Type, c.Data)
		}
	}

	out := []byte(Signature)
	out = appendIHDR(out, m)
	out = append(out, beforePalette...)
	out = appendExtras(out, m.Meta, placeFirst)
	out = append(out, suggestedPalette...)
	out = appendPLTE(out, m.Layout)
	out = appendTRNS(out, m.Layout)
	out = append(out, afterPalette...)
	out = appendExtras(out, m.Meta, placeAfterPLTE)
	out = appendACTL(out, m)
	if p.bandRows < m.Height {
		out = appendChunk(out, bandChunk, raw.Uint32s(uint32(p.bandRows)))
	}
	return out
}

// appendIHDR appends the image header (section 11.2.1).
func appendIHDR(dst []byte, m *raster.Image) []byte {
	data := raw.Uint32s(uint32(m.Width), uint32(m.Height))
	data = append(data, byte(m.Depth), byte(m.Color), compressionDeflate, filteringAdaptive, interlaceNone)
	return appendChunk(dst, "IHDR", data)
}

// appendPLTE appends the palette, if there is one (section 11.2.2).
func appendPLTE(dst []byte, l raster.Layout) []byte {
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
func appendTRNS(dst []byte, l raster.Layout) []byte {
	var data []byte
	for _, c := range l.Palette {
		data = append(data, c.A)
	}
	for len(data) > 0 && data[len(data)-1] == raster.Opaque8 { // entries left out are opaque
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
func appendACTL(dst []byte, m *raster.Image) []byte {
	shown := len(m.Frames)
	if shown == 1 {
		return dst
	}
	if m.Poster {
		shown--
	}
	return appendChunk(dst, "acTL", raw.Uint32s(uint32(shown), uint32(m.Plays)))
}

// writeFCTL begins a frame that replaces the whole canvas (section 11.3.6.2).
func (p *writer) writeFCTL(f raster.Frame) {
	const left, top = 0, 0
	data := raw.Uint32s(p.sequence, uint32(p.image.Width), uint32(p.image.Height), left, top)
	data = be.AppendUint16(data, f.Delay[0])
	data = be.AppendUint16(data, f.Delay[1])
	data = append(data, byte(codec.DisposeNone), blendSource)
	p.write(appendChunk(nil, "fcTL", data))
	p.sequence++
}

// writePixels compresses bands of rows on all cores and writes them in order, a
// chunk each, and then a chunk that ends the zlib stream.
func (p *writer) writePixels(chunkType string, pix []byte) {
	m := p.image
	bands := raw.CeilDiv(m.Height, p.bandRows)
	bandSize := p.bandRows * m.Stride()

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
func (p *writer) beginPixelChunk(chunkType string, i int) []byte {
	head := beginChunk(nil, chunkType)
	if chunkType == "fdAT" {
		head = be.AppendUint32(head, p.sequence+uint32(i))
	}
	return head
}
