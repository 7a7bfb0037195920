package imgio

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
)

// The sections cited for GIF are those of its specification, version 89a.
const (
	gifScreenSize     = 13 // the header and the logical screen descriptor (sections 17 and 18)
	gifDescriptorSize = 9  // an image descriptor, after its separator (section 20)

	gifImageSeparator = 0x2c
	gifExtension      = 0x21
	gifCommentLabel   = 0xfe // section 24
	gifMaxSubBlock    = 255  // bytes (section 15)

	// These are in the flags of both descriptors.
	gifHasTable      = 0x80
	gifTableBitsMask = 0x07
)

// gifOutline is what image/gif does not tell, or tells only after allocating.
type gifOutline struct {
	width, height int
	tables        [][]byte // each frame's colours; image/gif blanks the transparent one
	pixels        int64    // in all the frames as stored
	meta          Metadata
}

// A gifScanner steps over a file's blocks. Past the end it gives zeros, and sets err.
type gifScanner struct {
	data []byte
	err  error
}

func (s *gifScanner) take(n int) []byte {
	if n > len(s.data) {
		s.data = nil
		s.err = errTruncated
		return make([]byte, n)
	}
	taken := s.data[:n]
	s.data = s.data[n:]
	return taken
}

func (s *gifScanner) takeByte() byte { return s.take(1)[0] }

// colourTable takes the table that a descriptor's flags announce, or returns nil.
func (s *gifScanner) colourTable(flags byte) []byte {
	if flags&gifHasTable == 0 {
		return nil
	}
	entries := 2 << (flags & gifTableBitsMask)
	return s.take(3 * entries)
}

// subBlocks takes a series of sub-blocks, and returns their data if keep is set.
func (s *gifScanner) subBlocks(keep bool) []byte {
	var joined []byte
	for {
		size := int(s.takeByte())
		if size == 0 {
			return joined
		}
		block := s.take(size)
		if keep {
			joined = append(joined, block...)
		}
	}
}

func outlineGIF(data []byte) (gifOutline, error) {
	s := &gifScanner{data: data}
	screen := s.take(gifScreenSize)
	o := gifOutline{width: int(le.Uint16(screen[6:8])), height: int(le.Uint16(screen[8:10]))}
	globalTable := s.colourTable(screen[10])
	for s.err == nil {
		switch s.takeByte() {
		case gifExtension:
			isComment := s.takeByte() == gifCommentLabel
			o.meta.addText(commentKeyword, s.subBlocks(isComment))
		case gifImageSeparator:
			descriptor := s.take(gifDescriptorSize)
			width := int64(le.Uint16(descriptor[4:6]))
			height := int64(le.Uint16(descriptor[6:8]))
			o.pixels += width * height

			table := s.colourTable(descriptor[8])
			if table == nil {
				table = globalTable
			}
			o.tables = append(o.tables, table)
			s.takeByte() // LZW's code size (section 22)
			s.subBlocks(false)
		default: // the trailer, or damage that image/gif will name
			return o, s.err
		}
	}
	return o, s.err
}

// maxLZWRatio is more than the bytes that any byte of LZW stands for.
const maxLZWRatio = 4096

func (d *decoder) gif(data []byte) (*Image, error) {
	o, err := outlineGIF(data)
	if err != nil {
		return nil, err
	}
	if err := d.admit(int64(o.width), int64(o.height), int64(len(o.tables))); err != nil {
		return nil, err
	}
	if o.pixels > maxLZWRatio*int64(len(data)) {
		return nil, errTruncated
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, fromLibrary(err)
	}

	patches := make([]patch, len(g.Image))
	for i, src := range g.Image {
		patches[i].image = fromGIFFrame(src, o.tables[i])
		patches[i].placement = placement{
			bounds:  src.Rect,
			delay:   [2]uint16{uint16(g.Delay[i]), hundredths},
			dispose: fromGIFDisposal(g.Disposal[i]),
			over:    i > 0,
		}
	}
	m := &Image{Width: o.width, Height: o.height, Layout: patches[0].image.Layout, Meta: o.meta}
	if g.LoopCount != 0 && len(patches) > 1 { // it counts repeats, and is -1 for none
		m.Plays = max(g.LoopCount, 0) + 1
	}
	return compose(m, patches), nil
}

// fromGIFFrame takes the pixels and alpha from src, and the colours from the
// file's own table.
func fromGIFFrame(src *image.Paletted, table []byte) *Image {
	palette := make([]color.NRGBA, len(src.Palette))
	for i := range min(len(palette), len(table)/3) {
		_, _, _, alpha := src.Palette[i].RGBA()
		rgb := table[3*i:]
		palette[i] = color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: uint8(alpha)}
	}
	return &Image{
		Width:  src.Rect.Dx(),
		Height: src.Rect.Dy(),
		Layout: Layout{Color: Paletted, Depth: 8, Palette: palette},
		Frames: []Frame{{Pix: src.Pix}},
	}
}

func fromGIFDisposal(method byte) disposal {
	switch method {
	case gif.DisposalBackground:
		return disposeBackground
	case gif.DisposalPrevious:
		return disposePrevious
	}
	return disposeNone
}
