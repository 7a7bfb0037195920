package imgio

import (
	"errors"
	"slices"

	"example.com/scramble/internal/fault"
)

// A pngReader first reads the chunks, of which it only locates those with pixel
// data, and then inflates each frame.
type pngReader struct {
	*decoder
	image      *Image // without frames until the end; nil before the IHDR chunk
	interlaced bool
	bandRows   int // from the band chunk, or 0
	frames     []pngFrame

	animated       bool
	declaredFrames int  // by the acTL chunk, which does not count a poster
	broken         bool // the animation's chunks stopped making sense
	hasTRNS        bool
	hasSuggestion  bool // a PLTE chunk that the pixels do not need

	metadataSize int64 // bytes in the chunks read so far, without the data of extras
	extrasSize   int64 // bytes of that data
	salvaged     bool  // some damage was forgiven
	flaws        flaws
}

// A pngFrame is a frame whose pixels have not been read.
type pngFrame struct {
	placement
	chunks []chunkRef // IDAT or fdAT
}

func (d *decoder) png() (*Image, error) {
	p := &pngReader{decoder: d}
	if err := p.checkEnd(p.readChunks()); err != nil {
		return nil, err
	}
	p.settleAnimation()
	if err := p.checkFrames(); err != nil {
		return nil, err
	}

	m := p.image
	d.announce(m.Width, m.Height, m.Meta)
	patches := make([]patch, len(p.frames))
	for i, f := range p.frames {
		pixels := New(f.bounds.Dx(), f.bounds.Dy(), m.Layout)
		err := p.readPixels(pixels, f.chunks)
		if p.forgive(err) != nil {
			return nil, err
		}
		patches[i] = patch{placement: f.placement, image: pixels}
	}
	if m.Color == Paletted {
		p.coverIndexes(patches)
	}
	if p.salvaged {
		d.note(NoteFlaw, "the file is damaged or truncated; what could not be read is black")
		p.flaws.remove(flawCutShort) // the end did not come after the last pixel
	}
	p.flaws.tell(d)
	return compose(m, patches), nil
}

// checkEnd takes the error that ended the chunks, and lets it pass if every frame
// came before it. Whether the last of them is whole shows when it is inflated.
func (p *pngReader) checkEnd(err error) error {
	if !errors.Is(err, ErrMalformed) || len(p.frames) == 0 {
		return err
	}
	lastHasData := len(p.frames[len(p.frames)-1].chunks) > 0
	framesMissing := p.broken || !lastHasData || p.shownFrames() < p.declaredFrames
	if framesMissing || errors.Is(err, errHeaderCorrupt) {
		return p.forgive(err)
	}
	p.flaws.add(flawCutShort)
	return nil
}

// shownFrames counts the frames so far, without a poster.
func (p *pngReader) shownFrames() int {
	if p.image.Poster {
		return len(p.frames) - 1
	}
	return len(p.frames)
}

// settleAnimation leaves only the still image of a broken animation, as section
// 13.1 advises. Salvage keeps the frames that came before the break.
func (p *pngReader) settleAnimation() {
	if !p.animated || len(p.frames) == 0 {
		return
	}
	lacksData := func(f pngFrame) bool { return len(f.chunks) == 0 }
	broken := p.broken || p.shownFrames() == 0 || slices.ContainsFunc(p.frames, lacksData)
	switch {
	case broken && p.Salvage && len(p.frames) > 1:
		p.salvaged = true
	case broken:
		p.flaws.add(flawBrokenAnimation)
		p.frames = p.frames[:1]
		p.frames[0].placement = placement{bounds: p.image.bounds()}
		p.image.Poster = false
		p.image.Plays = 0
	case p.shownFrames() != p.declaredFrames:
		p.flaws.add("the PNG declares %d frames and holds %d", p.declaredFrames, p.shownFrames())
	}
}

const flawBrokenAnimation = "the PNG's animation is broken; kept only its still image"

// coverIndexes gives a colour to each pixel that has none in the palette.
func (p *pngReader) coverIndexes(patches []patch) {
	m := p.image
	var highest byte
	for _, f := range patches {
		highest = max(highest, slices.Max(f.image.Pix()))
	}
	if int(highest) < len(m.Palette) {
		return
	}
	p.flaws.add(flawPastPalette)
	m.Palette = padPalette(m.Palette, highest)
	m.Meta = m.Meta.without("hIST") // it has a count for each entry
	for _, f := range patches {
		f.image.Palette = m.Palette
	}
}

// forgive lets damage pass when the caller asked to salvage.
func (p *pngReader) forgive(err error) error {
	if p.Salvage && errors.Is(err, ErrMalformed) {
		p.salvaged = true
		return nil
	}
	return err
}

// checkFrames checks what the chunks declared, before memory is taken for it.
func (p *pngReader) checkFrames() error {
	m := p.image
	if len(p.frames) == 0 || !m.valid() {
		return malformed("it has no pixel data or no palette")
	}
	if err := p.admit(int64(m.Width), int64(m.Height), int64(len(p.frames))); err != nil {
		return err
	}
	for _, f := range p.frames {
		if !p.hasDataEnough(f) {
			return fault.ErrTruncated
		}
	}
	return nil
}

// hasDataEnough reports whether a frame's chunks could fill it.
func (p *pngReader) hasDataEnough(f pngFrame) bool {
	var compressed int64
	for _, c := range f.chunks {
		compressed += c.length
	}
	needed := int64(p.image.packedSize(f.bounds.Dx())) * int64(f.bounds.Dy())
	return compressed*maxDeflateRatio >= needed
}

// readPixels fills m from a frame's chunks.
func (p *pngReader) readPixels(m *Image, chunks []chunkRef) error {
	if !p.isBanded(m, chunks) {
		return p.readStream(m, chunks)
	}
	err := p.readBands(m, chunks)
	if err != nil && !p.Salvage {
		// A program may have kept the band chunk and rewritten the data.
		return p.readStream(m, chunks)
	}
	return err
}
