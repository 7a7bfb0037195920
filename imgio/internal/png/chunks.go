package png

import (
	"cmp"
	"image"
	"math"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// A chunkRef says where a chunk's data lies in the file.
type chunkRef struct {
	chunkType      string
	offset, length int64
}

// fixedSizes holds the length of the data in the chunks that have only one.
var fixedSizes = map[string]int{"IHDR": 13, "acTL": 8, "fcTL": 26, bandChunk: 4}

// readChunks reads everything but the pixel data, which it only locates.
func (p *reader) readChunks() error {
	offset := int64(len(Signature))
	for {
		head, err := p.Bytes(offset, chunkHeadSize)
		if err != nil {
			return err
		}
		c := chunkRef{
			chunkType: string(head[chunkLengthSize:]),
			offset:    offset + chunkHeadSize,
			length:    int64(be.Uint32(head)),
		}
		offset += chunkOverhead + c.length

		isFirst := p.image == nil
		isHeader := c.chunkType == "IHDR"
		switch {
		case isFirst && c.chunkType == "CgBI":
			return codec.Unsupported("Apple's CgBI variant of PNG")
		case isFirst != isHeader:
			return codec.Malformed("it does not begin with one IHDR chunk")
		case c.chunkType == "IEND":
			if _, err := p.Bytes(c.offset, chunkCRCSize); err != nil {
				return err
			}
			return p.AddTrailer(&p.image.Meta, "png", offset)
		case c.chunkType == "IDAT" || c.chunkType == "fdAT":
			c.length = min(c.length, p.File.Size()-c.offset) // what is there may be salvaged
			p.addPixelChunk(c)
		default:
			err = p.readChunk(c)
		}
		if err != nil {
			return err
		}
	}
}

// addPixelChunk gives a chunk to its frame. The first frame is in IDAT chunks, and
// the others are in fdAT chunks.
func (p *reader) addPixelChunk(c chunkRef) {
	switch {
	case c.chunkType == "IDAT":
		if len(p.frames) == 0 {
			// No fcTL chunk came first, so this picture is no part of an animation.
			whole := codec.Placement{Bounds: p.image.Bounds()}
			p.frames = []frame{{Placement: whole}}
			p.image.Poster = p.animated
		}
		if len(p.frames) > 1 {
			p.broken = true
		}
		p.frames[0].chunks = append(p.frames[0].chunks, c)
	case !p.animated:
		p.flaws.Add(flawBrokenAnimation)
	case p.broken || len(p.frames) < 2 || c.length < sequenceSize:
		p.broken = true
	default:
		latest := &p.frames[len(p.frames)-1]
		latest.chunks = append(latest.chunks, c)
	}
}

// afterPixels reports whether an IDAT chunk has been met.
func (p *reader) afterPixels() bool { return len(p.frames) > 0 && len(p.frames[0].chunks) > 0 }

// readChunk reads, checks and parses a chunk that holds no pixels.
func (p *reader) readChunk(c chunkRef) error {
	if c.offset+c.length > p.File.Size() {
		return fault.ErrTruncated
	}
	p.metadataSize += chunkOverhead
	switch {
	case !p.isExtra(c.chunkType):
		p.metadataSize += c.length
	case p.extrasSize+c.length <= meta.MaxSize:
		p.extrasSize += c.length
	case p.metadataSize <= meta.MaxSize:
		p.image.Meta.AddLost(meta.PNGChunkName(c.chunkType))
		return nil
	}
	if p.metadataSize > meta.MaxSize {
		return codec.ErrMetadataSize
	}
	chunk, err := p.Bytes(c.offset-chunkTypeSize, chunkTypeSize+c.length+chunkCRCSize)
	if err != nil {
		return err
	}
	data, intact := checkChunk(chunk)
	size, fixed := fixedSizes[c.chunkType]
	if !intact || (fixed && len(data) != size) {
		return p.spareCorrupt(c.chunkType, data)
	}
	return p.parseChunk(c.chunkType, data)
}

var errHeaderCorrupt = codec.Malformed("the tEXt chunk with its header is corrupt")

// spareCorrupt passes over a corrupt chunk if the pixels do not need it, as viewers do.
func (p *reader) spareCorrupt(chunkType string, data []byte) error {
	isSuggestion := chunkType == "PLTE" && p.image.Color != raster.Paletted
	switch {
	case p.Vital(data) && !p.Salvage:
		return errHeaderCorrupt
	case chunkType == "fcTL":
		p.broken = true
	case meta.IsAncillary(chunkType) || isSuggestion:
		p.flaws.Add("left out the PNG's %q chunk, which is corrupt", chunkType)
	default:
		return codec.Malformed("its %q chunk is corrupt", chunkType)
	}
	return nil
}

func (p *reader) parseChunk(chunkType string, data []byte) error {
	switch {
	case chunkType == "IHDR":
		return p.parseIHDR(data)
	case chunkType == "PLTE" && p.image.Color == raster.Paletted: // otherwise it is only a suggestion
		p.parsePLTE(data)
	case chunkType == "tRNS":
		p.parseTRNS(data)
	case chunkType == "acTL":
		p.parseACTL(data)
	case chunkType == "fcTL":
		p.parseFCTL(data)
	case chunkType == bandChunk:
		p.bandRows = uint31(data)
	case p.isExtra(chunkType):
		p.addExtra(chunkType, data)
	case meta.Portable(chunkType):
		p.hasSuggestion = p.hasSuggestion || chunkType == "PLTE"
		p.image.Meta = append(p.image.Meta, raster.Chunk{Type: chunkType, Data: data})
	case p.afterPixels(): // it comes too late to change what they mean
		p.leaveOut(chunkType)
	default:
		return codec.Unsupported("PNG with a %q chunk", chunkType)
	}
	return nil
}

// leaveOut notes a chunk that is intact and that browsers pass over.
func (p *reader) leaveOut(chunkType string) {
	p.flaws.Add("left out a %q chunk that is misplaced, repeated or of the wrong size", chunkType)
}

// uint31 reads one of PNG's four-byte numbers, which have 31 bits (section 7.1).
func uint31(data []byte) int { return int(be.Uint32(data) & math.MaxInt32) }

// parseIHDR reads the image header (section 11.2.1).
func (p *reader) parseIHDR(data []byte) error {
	width := int64(be.Uint32(data[0:4]))
	height := int64(be.Uint32(data[4:8]))
	l := raster.Layout{Depth: int(data[8]), Color: raster.Color(data[9])}
	compression := data[10]
	filtering := data[11]
	interlace := data[12]

	knownMethods := compression == compressionDeflate && filtering == filteringAdaptive && interlace <= interlaceAdam7
	if !l.Legal() || !knownMethods {
		return codec.Malformed("its header names a colour type, depth or method that PNG does not have")
	}
	p.image = &raster.Image{Width: int(width), Height: int(height), Layout: l}
	p.interlaced = interlace == interlaceAdam7
	return p.Admit(width, height, 1)
}

// parsePLTE reads as much of the palette as pixels can name (section 11.2.2).
func (p *reader) parsePLTE(data []byte) {
	if p.image.Palette != nil {
		p.leaveOut("PLTE")
		return
	}
	p.image.Palette = raw.Palette(data[:min(len(data), 3<<p.image.Depth)])
	if len(data) > 3*len(p.image.Palette) {
		p.Loses("the colours of its palette that no pixel can name")
	}
}

// parseTRNS reads a palette's alpha, or a colour key (section 11.3.1.1).
func (p *reader) parseTRNS(data []byte) {
	m := p.image
	keySize := 2 * m.Color.Channels()
	switch {
	case m.Color.HasAlpha():
		// The chunk is not allowed here, and has no meaning.
		p.Loses(meta.PNGChunkName("tRNS"))
	case p.hasTRNS || p.afterPixels():
		p.leaveOut("tRNS")
	case m.Color == raster.Paletted && m.Palette != nil:
		p.hasTRNS = true
		for i := range min(len(data), len(m.Palette)) {
			m.Palette[i].A = data[i]
		}
	case m.Color != raster.Paletted && len(data) >= keySize:
		p.hasTRNS = true
		for sample := range slices.Chunk(data[:keySize], 2) {
			m.Key = append(m.Key, be.Uint16(sample)&uint16(m.MaxSample()))
		}
	default:
		p.leaveOut("tRNS")
	}
}

// parseACTL reads the animation control, which counts only if it comes before
// the pixels (section 11.3.6.1).
func (p *reader) parseACTL(data []byte) {
	if p.animated || p.afterPixels() {
		p.leaveOut("acTL")
		return
	}
	p.animated = true
	p.declaredFrames = uint31(data[0:4])
	p.image.Plays = uint31(data[4:8])
}

// parseFCTL reads a frame control, which begins a frame (section 11.3.6.2).
func (p *reader) parseFCTL(data []byte) {
	if !p.animated {
		p.Loses(codec.LossOfTiming)
	}
	if !p.animated || p.broken {
		return
	}
	// Lengths are capped so that the sum of two fits a 32-bit int.
	length := func(field []byte) int { return int(min(be.Uint32(field), math.MaxInt32/2)) }
	width := length(data[4:8])
	height := length(data[8:12])
	left := length(data[12:16])
	top := length(data[16:20])
	numerator := be.Uint16(data[20:22])
	denominator := cmp.Or(be.Uint16(data[22:24]), codec.Hundredths)
	f := codec.Placement{
		Bounds:  image.Rect(left, top, left+width, top+height),
		Delay:   [2]uint16{numerator, denominator},
		Dispose: codec.Disposal(data[24]),
		Over:    data[25] == blendOver,
	}

	canvas := p.image.Bounds()
	fits := !f.Bounds.Empty() && f.Bounds.In(canvas)
	if len(p.frames) == 0 { // it describes the IDAT chunks, which fill the canvas
		fits = f.Bounds == canvas
	}
	if !fits {
		p.broken = true
		return
	}
	p.frames = append(p.frames, frame{Placement: f})
}

// A meta.PNGExtra holds a place, a chunk's type, and its data. An unknown chunk may be
// moved anywhere but past a critical one (section 14.2), so these are all the places.
const (
	placeFirst       = 0
	placeAfterPLTE   = 1
	placeAfterPixels = 2
)

const (
	credentialsChunk = "caBX"
	signatureChunk   = "dSIG" // it signs the bytes of the other chunks
	appleBandChunk   = "iDOT" // like bandChunk, it only says where the old pixel data lay
)

// isExtra reports whether a chunk that the reader has come to is carried as an extra.
// One that is safe to copy is plain metadata, unless it has a place to remember.
func (p *reader) isExtra(chunkType string) bool {
	_, isControl := fixedSizes[chunkType]
	understood := isControl || chunkType == "tRNS" || codec.IsKnownMetadata(chunkType)
	return meta.IsAncillary(chunkType) && !understood && (!meta.IsSafeToCopy(chunkType) || p.afterPixels())
}

// addExtra keeps a chunk that is intact.
func (p *reader) addExtra(chunkType string, data []byte) {
	metadata := &p.image.Meta
	switch chunkType {
	case appleBandChunk:
	case credentialsChunk:
		metadata.AddLost(meta.CredentialsName(chunkType))
	case signatureChunk:
		metadata.AddLost(meta.PNGChunkName(chunkType))
	default:
		extra := slices.Concat([]byte{p.place()}, []byte(chunkType), data)
		*metadata = append(*metadata, raster.Chunk{Type: meta.PNGExtra, Data: extra})
	}
}

// place returns how far the reader has come.
func (p *reader) place() byte {
	switch {
	case p.afterPixels():
		return placeAfterPixels
	case p.image.Palette != nil || p.hasSuggestion:
		return placeAfterPLTE
	}
	return placeFirst
}
