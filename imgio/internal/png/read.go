package png

import (
	"errors"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// A reader first reads the chunks, of which it only locates those with pixel
// data, and then inflates each frame.
type reader struct {
	*codec.Decoder
	image      *raster.Image // without frames until the end; nil before the IHDR chunk
	interlaced bool
	bandRows   int // from the band chunk, or 0
	frames     []frame

	animated       bool
	declaredFrames int  // by the acTL chunk, which does not count a poster
	broken         bool // the animation's chunks stopped making sense
	hasTRNS        bool
	hasSuggestion  bool // a PLTE chunk that the pixels do not need

	metadataSize int64 // bytes in the chunks read so far, without the data of extras
	extrasSize   int64 // bytes of that data
	salvaged     bool  // some damage was forgiven
	flaws        codec.Flaws
}

// A frame is a frame whose pixels have not been read.
type frame struct {
	codec.Placement
	chunks []chunkRef // IDAT or fdAT
}

// Decode reads a PNG, with each frame as it is displayed.
func Decode(d *codec.Decoder) (*raster.Image, error) {
	p := &reader{Decoder: d}
	if err := p.checkEnd(p.readChunks()); err != nil {
		return nil, err
	}
	p.settleAnimation()
	if err := p.checkFrames(); err != nil {
		return nil, err
	}

	m := p.image
	d.Announce(m.Width, m.Height, m.Meta)
	patches := make([]codec.Patch, len(p.frames))
	images := make([]*raster.Image, len(p.frames))
	for i, f := range p.frames {
		images[i] = raster.New(f.Bounds.Dx(), f.Bounds.Dy(), m.Layout)
		err := p.readPixels(images[i], f.chunks)
		if p.forgive(err) != nil {
			return nil, err
		}
		patches[i] = codec.Patch{Placement: f.Placement, Image: images[i]}
	}
	if m.Color == raster.Paletted && p.flaws.CoverIndexes(images...) {
		m.Palette = images[0].Palette
		m.Meta = m.Meta.Without("hIST") // it has a count for each entry
	}
	if p.salvaged {
		codec.Tell(d.Note, raster.NoteFlaw, "the file is damaged or truncated; what could not be read is black")
		// The end did not come after the last pixel.
		p.flaws = slices.DeleteFunc(p.flaws, func(text string) bool { return text == codec.FlawCutShort })
	}
	if p.animated && len(patches) == 1 {
		d.Loses(codec.LossOfTiming)
	}
	p.flaws.Tell(d)
	return codec.Compose(m, patches), nil
}

// checkEnd takes the error that ended the chunks, and lets it pass if every frame
// came before it. Whether the last of them is whole shows when it is inflated.
func (p *reader) checkEnd(err error) error {
	if !errors.Is(err, fault.ErrMalformed) || len(p.frames) == 0 {
		return err
	}
	lastHasData := len(p.frames[len(p.frames)-1].chunks) > 0
	framesMissing := p.broken || !lastHasData || p.shownFrames() < p.declaredFrames
	if framesMissing || errors.Is(err, errHeaderCorrupt) {
		return p.forgive(err)
	}
	p.flaws.Add(codec.FlawCutShort)
	return nil
}

// shownFrames counts the frames so far, without a poster.
func (p *reader) shownFrames() int {
	if p.image.Poster {
		return len(p.frames) - 1
	}
	return len(p.frames)
}

// settleAnimation leaves only the still image of a broken animation, as section
// 13.1 advises. Salvage keeps the frames that came before the break.
func (p *reader) settleAnimation() {
	if !p.animated || len(p.frames) == 0 {
		return
	}
	lacksData := func(f frame) bool { return len(f.chunks) == 0 }
	broken := p.broken || p.shownFrames() == 0 || slices.ContainsFunc(p.frames, lacksData)
	switch {
	case broken && p.Salvage && len(p.frames) > 1:
		p.salvaged = true
	case broken:
		p.flaws.Add(flawBrokenAnimation)
		p.frames = p.frames[:1]
		p.frames[0].Placement = codec.Placement{Bounds: p.image.Bounds()}
		p.image.Poster = false
		p.image.Plays = 0
	case p.shownFrames() != p.declaredFrames:
		p.flaws.Add("the PNG declares %d frames and holds %d", p.declaredFrames, p.shownFrames())
	}
}

const flawBrokenAnimation = "the PNG's animation is broken; kept only its still image"

// forgive lets damage pass when the caller asked to salvage.
func (p *reader) forgive(err error) error {
	if p.Salvage && errors.Is(err, fault.ErrMalformed) {
		p.salvaged = true
		return nil
	}
	return err
}

// checkFrames checks what the chunks declared, before memory is taken for it.
func (p *reader) checkFrames() error {
	m := p.image
	if len(p.frames) == 0 || !m.Valid() {
		return codec.Malformed("it has no pixel data or no palette")
	}
	if err := p.Admit(int64(m.Width), int64(m.Height), int64(len(p.frames))); err != nil {
		return err
	}
	for _, f := range p.frames {
		var compressed int64
		for _, c := range f.chunks {
			compressed += c.length
		}
		needed := int64(m.PackedSize(f.Bounds.Dx())) * int64(f.Bounds.Dy())
		if compressed*codec.MaxDeflateRatio < needed { // the chunks could not fill the frame
			return fault.ErrTruncated
		}
	}
	return nil
}

// readPixels fills m from a frame's chunks.
func (p *reader) readPixels(m *raster.Image, chunks []chunkRef) error {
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
