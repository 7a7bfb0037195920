package imgio

import (
	"cmp"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
)

// This package has its own PNG codec because image/png cannot write grey with
// alpha, grey below 8 bits or a colour key, drops all metadata and every frame
// but the first, and uses one core.

const pngSignature = "\x89PNG\r\n\x1a\n"

// bandChunk says that each IDAT chunk holds this many rows and can be inflated
// and unfiltered alone. Its name marks it as unsafe to copy, so an editor that
// rewrites the pixels drops it.
const bandChunk = "baND"

// A piece is where one IDAT or fdAT chunk lies in the file.
type piece struct {
	offset, length int64 // of the chunk's data
	chunkType      string
}

type pngFrame struct {
	placement
	pieces []piece
}

type pngReader struct {
	*decoder
	image      *Image
	interlaced bool
	bandRows   int
	animated   bool
	frames     []pngFrame
	declared   int // frames, by acTL
	metadata   int64
	salvaged   bool
}

func (d *decoder) png() (*Image, error) {
	p := &pngReader{decoder: d}
	if err := p.readChunks(); err != nil && (p.forgive(err) != nil || len(p.frames) == 0) {
		return nil, err
	}
	m := p.image
	if len(p.frames) == 0 || !m.valid() {
		return nil, malformed("it has no pixel data or no palette")
	}
	if shown := len(p.frames); p.animated && (m.Poster && shown-1 != p.declared || !m.Poster && shown != p.declared) {
		if err := p.forgive(malformed("it does not hold the %d frames that it declares", p.declared)); err != nil {
			return nil, err
		}
	}
	if err := d.admit(int64(m.Width), int64(m.Height), int64(len(p.frames))); err != nil {
		return nil, err
	}
	for _, f := range p.frames {
		if !p.plausible(f) {
			return nil, errTruncated
		}
	}
	d.announce(m.Width, m.Height, m.Meta)
	patches := make([]patch, len(p.frames))
	for i, f := range p.frames {
		patches[i] = patch{f.placement, New(f.bounds.Dx(), f.bounds.Dy(), m.Layout)}
		if err := p.forgive(p.readPixels(patches[i].image, f.pieces)); err != nil {
			return nil, err
		}
	}
	if p.salvaged {
		d.note("the file is damaged or truncated; what could not be read is black")
	}
	return compose(m, patches), nil
}

// forgive lets damage pass when the caller asked to salvage.
func (p *pngReader) forgive(err error) error {
	if p.Salvage && errors.Is(err, ErrMalformed) {
		p.salvaged = true
		return nil
	}
	return err
}

// plausible reports whether there is data enough for a frame: deflate packs at
// most 1032 bytes into one.
func (p *pngReader) plausible(f pngFrame) bool {
	var have int64
	for _, piece := range f.pieces {
		have += piece.length
	}
	return have*1032 >= int64(p.image.packedSize(f.bounds.Dx()))*int64(f.bounds.Dy())
}

// readChunks reads everything but the pixel data, which it only locates.
func (p *pngReader) readChunks() error {
	for offset := int64(len(pngSignature)); ; {
		head, err := p.read(offset, 8)
		if err != nil {
			return err
		}
		c := piece{offset + 8, int64(be.Uint32(head)), string(head[4:])}
		offset += 12 + c.length
		switch {
		case (p.image == nil) != (c.chunkType == "IHDR"):
			if c.chunkType == "CgBI" {
				return unsupported("Apple's CgBI variant of PNG")
			}
			return malformed("it does not begin with one IHDR chunk")
		case c.chunkType == "IEND":
			_, err = p.read(c.offset, 4)
			return err
		case c.chunkType == "IDAT" || c.chunkType == "fdAT":
			c.length = min(c.length, p.file.Size()-c.offset)
			err = p.addPiece(c)
		default:
			err = p.readChunk(c)
		}
		if err != nil {
			return err
		}
	}
}

func (p *pngReader) addPiece(c piece) error {
	switch {
	case c.chunkType == "IDAT" && len(p.frames) == 0:
		p.frames = []pngFrame{{placement: placement{bounds: image.Rect(0, 0, p.image.Width, p.image.Height)}}}
		p.image.Poster = p.animated
	case c.chunkType == "fdAT" && !p.animated:
		return nil
	case (c.chunkType == "IDAT") != (len(p.frames) == 1) || len(p.frames) == 0 || c.chunkType == "fdAT" && c.length < 4:
		return malformed("its %s chunk is out of place", c.chunkType)
	}
	last := &p.frames[len(p.frames)-1]
	last.pieces = append(last.pieces, c)
	return nil
}

func (p *pngReader) readChunk(c piece) error {
	if p.metadata += c.length + 12; p.metadata > MaxMetadata && c.offset+c.length <= p.file.Size() {
		return errMetadataSize
	}
	data, err := p.read(c.offset-4, c.length+8)
	if err != nil {
		return err
	}
	intact := crc32.ChecksumIEEE(data[:len(data)-4]) == be.Uint32(data[len(data)-4:])
	data = data[4 : len(data)-4]
	size, fixed := map[string]int{"IHDR": 13, "acTL": 8, "fcTL": 26, bandChunk: 4}[c.chunkType]
	if !intact && c.chunkType != "PLTE" && portable(c.chunkType) && (p.Salvage || !strings.HasSuffix(c.chunkType, "Xt")) {
		// Viewers pass over such a chunk too. Text is spared this, as it may be needed to make sense of the pixels.
		p.note("left out the PNG's %q chunk, which is corrupt", c.chunkType)
		return nil
	}
	if !intact || fixed && len(data) != size {
		return malformed("its %q chunk is corrupt", c.chunkType)
	}
	switch m := p.image; {
	case c.chunkType == "IHDR":
		return p.readHeader(data)
	case c.chunkType == "PLTE" && m.Color == Paletted:
		m.Palette = nil
		for rgb := range slices.Chunk(data[:min(len(data)/3, 1<<m.Depth)*3], 3) {
			m.Palette = append(m.Palette, color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 0xff})
		}
	case c.chunkType == "tRNS":
		return p.readTransparency(data)
	case c.chunkType == "acTL":
		p.animated, p.declared, m.Plays = len(p.frames) == 0, int(be.Uint32(data)), int(be.Uint32(data[4:])&math.MaxInt32)
	case c.chunkType == "fcTL":
		return p.readFrameControl(data)
	case c.chunkType == bandChunk:
		p.bandRows = int(be.Uint32(data) & math.MaxInt32)
	case portable(c.chunkType):
		m.Meta = append(m.Meta, Chunk{c.chunkType, data})
	case c.chunkType[0] < 'a':
		return unsupported("PNG with a %q chunk", c.chunkType)
	}
	return nil
}

// portable reports whether a chunk stays true when the pixels are written anew.
func portable(chunkType string) bool {
	return len(chunkType) == 4 && chunkType[0] >= 'a' && chunkType[3] >= 'a' || slices.Contains([]string{
		"PLTE", "bKGD", "cHRM", "cICP", "cLLI", "gAMA", "hIST", "iCCP", "mDCV", "pCAL", "sBIT", "sCAL", "sPLT", "sRGB", "sTER", "tIME",
	}, chunkType)
}

func (p *pngReader) readHeader(data []byte) error {
	width, height := int64(be.Uint32(data)), int64(be.Uint32(data[4:]))
	l := Layout{Color: Color(data[9]), Depth: int(data[8])}
	if !l.legal() || data[10] != 0 || data[11] != 0 || data[12] > 1 {
		return malformed("its header names a colour type, depth or method that PNG does not have")
	}
	p.image, p.interlaced = &Image{Width: int(width), Height: int(height), Layout: l}, data[12] == 1
	return p.admit(width, height, 1)
}

func (p *pngReader) readTransparency(data []byte) error {
	switch m := p.image; {
	case m.Color == Paletted && m.Palette != nil:
		for i := range min(len(data), len(m.Palette)) {
			m.Palette[i].A = data[i]
		}
	case m.Color.HasAlpha(): // not allowed, and without meaning
	case m.Color != Paletted && len(data) == 2*m.Color.Channels():
		m.Key = nil
		for v := range slices.Chunk(data, 2) {
			m.Key = append(m.Key, be.Uint16(v)&uint16(1<<m.Depth-1))
		}
	default:
		return malformed("its tRNS chunk does not fit its colour type")
	}
	return nil
}

func (p *pngReader) readFrameControl(data []byte) error {
	if !p.animated {
		return nil
	}
	field := func(i int) int { return int(min(be.Uint32(data[4*i:]), 1<<30-1)) }
	canvas := image.Rect(0, 0, p.image.Width, p.image.Height)
	f := placement{
		bounds:  image.Rect(field(3), field(4), field(3)+field(1), field(4)+field(2)),
		delay:   [2]uint16{be.Uint16(data[20:]), cmp.Or(be.Uint16(data[22:]), 100)},
		dispose: disposal(data[24]),
		over:    data[25] == 1,
	}
	if f.bounds.Empty() || !f.bounds.In(canvas) || len(p.frames) == 0 && f.bounds != canvas {
		return malformed("frame %d does not fit the image", len(p.frames)+1)
	}
	p.frames = append(p.frames, pngFrame{placement: f})
	return nil
}
