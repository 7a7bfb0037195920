package gif

import (
	"bytes"
	"compress/lzw"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"io"
	"math"
	"math/bits"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// maxPlays is the first showing, and as many repeats as 16 bits can count.
const maxPlays = 1 + math.MaxUint16

// Encode plans a GIF, which is dithered if its colours do not fit.
func Encode(e *codec.Encoder, m *raster.Image) (codec.WriteFunc, error) {
	var losses []string
	if m.Poster && len(m.Frames) > 1 {
		losses = append(losses, "a still picture beside the animation")
		animation := *m
		animation.Frames = m.Frames[1:]
		m = &animation
	}
	if m.Plays > maxPlays && len(m.Frames) > 1 {
		losses = append(losses, "more than 65,536 plays")
	}
	for _, f := range m.Frames {
		if _, exact := delayOf(f); !exact {
			losses = append(losses, "delays finer than a hundredth of a second, or over 655 seconds")
		}
	}
	patches, lostColours := plan(m)
	losses = append(losses, lostColours...)
	slices.Sort(losses)
	for _, loss := range slices.Compact(losses) {
		if err := e.Lose(raster.NoteInexact, loss); err != nil {
			return nil, err
		}
	}
	e.NoteLostMetadata(m.Meta)
	return func(out *codec.Output) error { return write(out, m, patches) }, nil
}

func write(out *codec.Output, m *raster.Image, patches []patch) error {
	// Plain text needs the table that it was written for. Otherwise frames share the first's.
	globalTable := m.Meta.Find(meta.GIFTextTable)
	if len(globalTable) == 0 || len(globalTable) != 3<<tableBits(globalTable) {
		globalTable = colourTable(patches[0].palette)
	}
	out.Put(preamble(m, globalTable))
	extras := extraBlocks(m.Meta, len(patches))
	for i, p := range patches {
		frame, err := p.encode(globalTable)
		if err != nil || out.Err != nil {
			return err
		}
		out.Put(extras[i], frame)
	}
	out.Put(extras[len(patches)], []byte{trailer}, m.Meta.Trailer())
	return nil
}

// preamble returns the screen, the number of plays and the comments (sections 17 to 19 and 24).
func preamble(m *raster.Image, globalTable []byte) []byte {
	const (
		eightBitsAChannel = 0x70
		background        = 0
		noAspectRatio     = 0
	)
	out := appendPair([]byte("GIF89a"), m.Size())
	out = append(out, eightBitsAChannel|tableFlags(globalTable), background, noAspectRatio)
	out = append(out, globalTable...)
	if len(m.Frames) > 1 && m.Plays != 1 {
		repeats := min(max(m.Plays, 1), maxPlays) - 1 // 0 is for ever
		out = append(out, "\x21\xff\x0bNETSCAPE2.0"...)
		out = appendSubBlocks(out, le.AppendUint16([]byte{1}, uint16(repeats)))
	}
	for comment := range m.Meta.Texts(meta.CommentKeyword) {
		out = append(out, extensionIntroducer, commentLabel)
		out = appendSubBlocks(out, []byte(comment))
	}
	return out
}

// encode returns a frame's graphic control, descriptor and pixels (sections 20 to 23).
func (p patch) encode(globalTable []byte) ([]byte, error) {
	if p.palette == nil {
		p.image = dithered(p.image)
		p.palette = p.image.Palette
	}
	out := p.control()
	out = append(out, imageSeparator)
	out = appendPair(out, p.bounds.Min)
	out = appendPair(out, p.bounds.Size())
	table := colourTable(p.palette)
	if bytes.Equal(table, globalTable) {
		out = append(out, 0)
	} else {
		out = append(out, tableFlags(table))
		out = append(out, table...)
	}

	const minCodeSize = 2
	codeSize := max(tableBits(table), minCodeSize)
	var codes bytes.Buffer
	compressor := lzw.NewWriter(&codes, lzw.LSB, codeSize)
	if err := p.writeIndexes(compressor); err != nil {
		return nil, err
	}
	if err := compressor.Close(); err != nil {
		return nil, err
	}
	return appendSubBlocks(append(out, byte(codeSize)), codes.Bytes()), nil
}

// control returns the graphic control extension (section 23).
func (p patch) control() []byte {
	flags := p.method << methodShift
	transparent := p.transparentIndex()
	if transparent >= 0 {
		flags |= transparentBit
	}
	delay, _ := delayOf(p.image.Frames[0])
	data := le.AppendUint16([]byte{flags}, uint16(delay))
	data = append(data, byte(max(transparent, 0)))
	return appendSubBlocks([]byte{extensionIntroducer, controlLabel}, data)
}

// writeIndexes writes each pixel's place in the palette. Any transparent pixel that
// is not in it gets the first place, where choosePalette put the transparent colour.
func (p patch) writeIndexes(w io.Writer) error {
	m := p.image
	size := m.PixelSize()
	convert := raster.ConverterFor(m.Layout, raster.Layout{Color: raster.Paletted, Depth: 8, Palette: p.palette})
	ownPalette := slices.Equal(m.Palette, p.palette)
	indexes := make([]byte, p.bounds.Dx())
	for y := p.bounds.Min.Y; y < p.bounds.Max.Y; y++ {
		row := m.Row(y)[p.bounds.Min.X*size : p.bounds.Max.X*size]
		if ownPalette {
			copy(indexes, row) // it may have a colour twice
		} else {
			convert(indexes, row)
		}
		for x := range indexes {
			if p.showsThrough(y*m.Width+p.bounds.Min.X+x, size) {
				indexes[x] = 0
			}
		}
		if _, err := w.Write(indexes); err != nil {
			return err
		}
	}
	return nil
}

// colourTable returns a palette's colours, and black up to a power of two.
func colourTable(colours []color.NRGBA) []byte {
	table := raw.Table(colours)
	return append(table, make([]byte, 3<<tableBits(table)-len(table))...)
}

// tableBits returns the bits that an index into a table needs, from 1 to 8.
func tableBits(table []byte) int {
	entries := min(max(len(table)/3, 2), maxColours)
	return bits.Len(uint(entries - 1))
}

func tableFlags(table []byte) byte { return hasTableBit | byte(tableBits(table)-1) }

func appendPair(dst []byte, p image.Point) []byte {
	return le.AppendUint16(le.AppendUint16(dst, uint16(p.X)), uint16(p.Y))
}

// appendSubBlocks appends data in pieces, each after its size, and an empty one (section 15).
func appendSubBlocks(dst, data []byte) []byte {
	for block := range slices.Chunk(data, maxSubBlock) {
		dst = append(dst, byte(len(block)))
		dst = append(dst, block...)
	}
	return append(dst, 0)
}

// delayOf returns a frame's delay in hundredths of a second, and whether that is exact.
func delayOf(f raster.Frame) (delay int, exact bool) {
	numerator := codec.Hundredths * int(f.Delay[0])
	denominator := max(int(f.Delay[1]), 1)
	rounded := (numerator + denominator/2) / denominator
	delay = min(rounded, math.MaxUint16)
	return delay, delay*denominator == numerator
}

// dithered returns a still image in the web-safe colours and one transparent one.
func dithered(m *raster.Image) *raster.Image {
	withoutAlpha, _ := m.Convert(raster.RGB8)
	std := image.NewPaletted(m.Bounds(), palette.WebSafe)
	draw.FloydSteinberg.Draw(std, std.Rect, withoutAlpha.Std(0), image.Point{})

	var colours []color.NRGBA
	for _, c := range palette.WebSafe {
		r, g, b, _ := c.RGBA()
		colours = append(colours, color.NRGBA{R: uint8(r), G: uint8(g), B: uint8(b), A: raster.Opaque8})
	}
	transparent := byte(len(colours))
	for i := range std.Pix {
		if m.ColorAt(m.Pix(), i).A < raster.Opaque/2 {
			std.Pix[i] = transparent
		}
	}
	out := *m
	out.Layout = raster.Layout{Color: raster.Paletted, Depth: 8, Palette: append(colours, color.NRGBA{})}
	out.Frames = []raster.Frame{{Pix: std.Pix, Delay: m.Frames[0].Delay}}
	return &out
}

// extraBlocks returns the blocks to write before each of so many frames, and after the last.
func extraBlocks(metadata raster.Metadata, frames int) [][]byte {
	places := make([][]byte, frames+1)
	for _, c := range metadata {
		if blocks, framesBefore, ok := c.GIFBlocks(); ok {
			i := min(int64(framesBefore), int64(frames))
			places[i] = append(places[i], blocks...)
		}
	}
	return places
}
