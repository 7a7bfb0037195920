package imgio

import "errors"

// A pngReader first reads the chunks, of which it only locates those with pixel
// data, and then inflates each frame.
type pngReader struct {
	*decoder
	image      *Image // without frames until the end; nil before the IHDR chunk
	interlaced bool
	bandRows   int // from the band chunk, or 0
	frames     []pngFrame

	animated       bool
	declaredFrames int // by the acTL chunk, which does not count a poster

	metadataSize int64 // bytes in the chunks read so far
	salvaged     bool  // some damage was forgiven
}

// A pngFrame is a frame whose pixels have not been read.
type pngFrame struct {
	placement
	chunks []chunkRef // IDAT or fdAT
}

func (d *decoder) png() (*Image, error) {
	p := &pngReader{decoder: d}
	err := p.readChunks()
	if len(p.frames) > 0 { // there is something to salvage
		err = p.forgive(err)
	}
	if err != nil {
		return nil, err
	}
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

// checkFrames checks what the chunks declared, before memory is taken for it.
func (p *pngReader) checkFrames() error {
	m := p.image
	if len(p.frames) == 0 || !m.valid() {
		return malformed("it has no pixel data or no palette")
	}
	shown := len(p.frames)
	if m.Poster {
		shown--
	}
	if p.animated && shown != p.declaredFrames {
		err := malformed("it does not hold the %d frames that it declares", p.declaredFrames)
		if p.forgive(err) != nil {
			return err
		}
	}
	if err := p.admit(int64(m.Width), int64(m.Height), int64(len(p.frames))); err != nil {
		return err
	}
	for _, f := range p.frames {
		if !p.hasDataEnough(f) {
			return errTruncated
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
	var err error
	if p.isBanded(m, chunks) {
		err = p.readBands(m, chunks)
		if err != nil && !p.Salvage {
			// A program may have kept the band chunk and rewritten the data.
			err = p.readStream(m, chunks)
		}
	} else {
		err = p.readStream(m, chunks)
	}
	if err != nil {
		return err
	}
	return m.checkIndexes()
}
