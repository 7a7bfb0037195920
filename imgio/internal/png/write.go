package png

import (
	"bytes"

	"github.com/klauspost/compress/flate"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/parallel"
)

type writer struct {
	*codec.Output
	image    *raster.Image
	jobs     int
	fixed    *strategy // for every band; nil lets each choose its own
	bandRows int
	sequence uint32 // the next number for a chunk of an animation
}

// patchyBandRows keeps bands from cutting through patches, whose colours each band would store again.
const patchyBandRows = 256

// Encode plans a PNG, which holds any image exactly.
func Encode(e *codec.Encoder, m *raster.Image) (codec.WriteFunc, error) {
	l := layoutForProfile(m)
	metadata := suitMetadata(e, m.Meta, l)
	return func(out *codec.Output) error {
		converted, _ := m.WithMeta(metadata).Convert(l)
		p := &writer{Output: out, image: converted, jobs: e.Jobs, fixed: fixedStrategy(e), bandRows: bandRows(converted)}
		if e.Patchy {
			p.bandRows = min(patchyBandRows, m.Height)
		}
		p.writeFile()
		return nil
	}, nil
}

func (p *writer) writeFile() {
	m := p.image
	p.writePreamble()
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
	p.writeExtras(placeAfterPixels)
	p.writeChunk("IEND", nil)
	p.Put(m.Meta.Trailer())
}

// writePreamble writes all that comes before the pixels, in the order that PNG
// demands (section 5.6).
func (p *writer) writePreamble() {
	m := p.image
	p.Put([]byte(Signature))
	header := raw.Uint32s(uint32(m.Width), uint32(m.Height)) // section 11.2.1
	header = append(header, byte(m.Depth), byte(m.Color), compressionDeflate, filteringAdaptive, interlaceNone)
	p.writeChunk("IHDR", header)

	followsPalette := func(chunkType string) bool { return chunkType == "bKGD" || chunkType == "hIST" }
	p.writeMetadata(func(t string) bool { return meta.Portable(t) && t != "PLTE" && !followsPalette(t) })
	p.writeExtras(placeFirst)
	if m.Color == raster.RGB || m.Color == raster.RGBA { // these may have a suggested palette
		p.writeMetadata(func(t string) bool { return t == "PLTE" })
	}
	if len(m.Palette) > 0 {
		p.writeChunk("PLTE", raw.Table(m.Palette))
	}
	p.writeTRNS()
	p.writeMetadata(followsPalette)
	p.writeExtras(placeAfterPLTE)

	if shown := len(m.Frames); shown > 1 { // the animation control counts no poster (section 11.3.6.1)
		if m.Poster {
			shown--
		}
		p.writeChunk("acTL", raw.Uint32s(uint32(shown), uint32(m.Plays)))
	}
	if p.bandRows < m.Height {
		p.writeChunk(bandChunk, raw.Uint32s(uint32(p.bandRows)))
	}
}

func (p *writer) writeChunk(chunkType string, data []byte) {
	p.Put(endChunk(append(beginChunk(chunkType), data...)))
}

func (p *writer) writeMetadata(wanted func(chunkType string) bool) {
	for _, c := range p.image.Meta {
		if wanted(c.Type) {
			p.writeChunk(c.Type, c.Data)
		}
	}
}

// writeTRNS writes a palette's alpha or a colour key, if there is either (section 11.3.1.1).
func (p *writer) writeTRNS() {
	var data []byte
	for _, c := range p.image.Palette {
		data = append(data, c.A)
	}
	for len(data) > 0 && data[len(data)-1] == raster.Opaque8 { // entries left out are opaque
		data = data[:len(data)-1]
	}
	for _, sample := range p.image.Key {
		data = be.AppendUint16(data, sample)
	}
	if len(data) > 0 {
		p.writeChunk("tRNS", data)
	}
}

// writeFCTL begins a frame that replaces the whole canvas (section 11.3.6.2).
func (p *writer) writeFCTL(f raster.Frame) {
	const left, top = 0, 0
	data := raw.Uint32s(p.sequence, uint32(p.image.Width), uint32(p.image.Height), left, top)
	data = be.AppendUint16(data, f.Delay[0])
	data = be.AppendUint16(data, f.Delay[1])
	data = append(data, byte(codec.DisposeNone), blendSource)
	p.writeChunk("fcTL", data)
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
	_ = parallel.Workers(p.jobs, bands, func() parallel.Worker { // p.Err keeps the error
		var out bytes.Buffer
		c := &compressor{layout: m.Layout, width: m.Width, fixed: p.fixed, writers: map[int]*flate.Writer{}}
		return func(band int) error {
			out.Reset()
			out.Write(p.beginPixelChunk(chunkType, band))
			if band == 0 {
				out.WriteString(zlibHeader)
			}
			rest := pix[band*bandSize:]
			filtered := c.compress(&out, rest[:min(bandSize, len(rest))])
			out.Grow(chunkCRCSize) // so that endChunk need not copy the band
			chunk := endChunk(out.Bytes())
			bandSum := adlerStart.update(filtered)

			<-turns[band]
			defer close(turns[band+1])
			sum = sum.concat(bandSum, len(filtered))
			p.Put(chunk)
			return p.Err
		}
	})

	last := p.beginPixelChunk(chunkType, bands)
	last = append(last, zlibTrailer(sum)...)
	p.Put(endChunk(last))
	if chunkType == "fdAT" {
		p.sequence += uint32(bands) + 1
	}
}

// beginPixelChunk returns what comes before the compressed bytes in a frame's
// i-th chunk.
func (p *writer) beginPixelChunk(chunkType string, i int) []byte {
	head := beginChunk(chunkType)
	if chunkType == "fdAT" {
		head = be.AppendUint32(head, p.sequence+uint32(i))
	}
	return head
}

// writeExtras writes the chunks that belong in a place.
func (p *writer) writeExtras(place byte) {
	for _, c := range p.image.Meta {
		if inner, itsPlace, ok := c.PNGChunk(); ok && itsPlace == place {
			p.writeChunk(inner.Type, inner.Data)
		}
	}
}
