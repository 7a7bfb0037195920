package imgio

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"io"
	"math"
	"slices"
)

// gifOutline is what image/gif does not tell, or tells only after allocating.
type gifOutline struct {
	tables [][]byte // each frame's colours; image/gif blanks the transparent one
	pixels int64    // in all the frames as stored
	meta   Metadata
}

func outlineGIF(data []byte) (o gifOutline, err error) {
	take := func(n int) []byte {
		if n > len(data) {
			data, err = nil, errTruncated
			return make([]byte, n)
		}
		defer func() { data = data[n:] }()
		return data[:n]
	}
	table := func(flags byte, otherwise []byte) []byte {
		if flags&0x80 == 0 {
			return otherwise
		}
		return take(3 << (flags&7 + 1))
	}
	subBlocks := func(keep bool) (joined []byte) {
		for n := take(1)[0]; n > 0; n = take(1)[0] {
			if block := take(int(n)); keep {
				joined = append(joined, block...)
			}
		}
		return joined
	}
	global := table(take(13)[10], nil)
	for err == nil {
		switch take(1)[0] {
		case '!':
			o.meta.addText(commentKeyword, subBlocks(take(1)[0] == 0xfe))
		case ',':
			descriptor := take(9)
			o.pixels += int64(le.Uint16(descriptor[4:])) * int64(le.Uint16(descriptor[6:]))
			o.tables = append(o.tables, table(descriptor[8], global))
			take(1)
			subBlocks(false)
		default: // the trailer, or damage that image/gif will name
			return o, err
		}
	}
	return o, err
}

func (d *decoder) gif(data []byte) (*Image, error) {
	o, err := outlineGIF(data)
	if err != nil {
		return nil, err
	}
	width, height := le.Uint16(data[6:]), le.Uint16(data[8:])
	if err := d.admit(int64(width), int64(height), int64(len(o.tables))); err != nil {
		return nil, err
	}
	if o.pixels > 4096*int64(len(data)) { // more than any LZW code stands for
		return nil, errTruncated
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, fromLibrary(err)
	}
	patches := make([]patch, len(g.Image))
	for i, src := range g.Image {
		l := Layout{Color: Paletted, Depth: 8, Palette: make([]color.NRGBA, len(src.Palette))}
		for k, c := range src.Palette {
			_, _, _, alpha := c.RGBA()
			if rgb := o.tables[i][min(3*k, len(o.tables[i])):]; len(rgb) >= 3 {
				l.Palette[k] = color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: uint8(alpha)}
			}
		}
		dispose := map[byte]disposal{gif.DisposalBackground: toClear, gif.DisposalPrevious: toPrevious}[g.Disposal[i]]
		patches[i] = patch{
			placement{src.Rect, [2]uint16{uint16(g.Delay[i]), 100}, dispose, i > 0},
			&Image{Width: src.Rect.Dx(), Height: src.Rect.Dy(), Layout: l, Frames: []Frame{{Pix: src.Pix}}},
		}
	}
	m := &Image{Width: int(width), Height: int(height), Layout: patches[0].image.Layout, Meta: o.meta}
	if g.LoopCount != 0 && len(patches) > 1 { // it counts repeats, and is -1 for none
		m.Plays = max(g.LoopCount, 0) + 1
	}
	return compose(m, patches), nil
}

func (e *encoder) gif(w io.Writer, m *Image) error {
	g := &gif.GIF{LoopCount: min(m.Plays-1, math.MaxUint16)}
	if m.Plays < 2 {
		g.LoopCount = -m.Plays
	}
	var losses []string
	for i, f := range m.Frames {
		if m.Poster && i == 0 && len(m.Frames) > 1 {
			losses = append(losses, "a still picture beside the animation")
			continue
		}
		frame, exact := m.paletted(i)
		if !exact {
			losses = append(losses, "more than 256 colours a frame, 16 bits or partial transparency")
		}
		hundredths, per := 100*int(f.Delay[0]), max(int(f.Delay[1]), 1)
		if hundredths%per != 0 {
			losses = append(losses, "delays finer than a hundredth of a second")
		}
		g.Image, g.Disposal = append(g.Image, frame), append(g.Disposal, gif.DisposalBackground)
		g.Delay = append(g.Delay, min((hundredths+per/2)/per, math.MaxUint16))
	}
	slices.Sort(losses)
	for _, loss := range slices.Compact(losses) {
		if err := e.lose(loss); err != nil {
			return err
		}
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, g); err != nil {
		return err
	}
	var comments []byte
	for comment := range m.Meta.texts(commentKeyword) {
		comments = append(comments, '!', 0xfe)
		for block := range slices.Chunk([]byte(comment), 255) {
			comments = append(append(comments, byte(len(block))), block...)
		}
		comments = append(comments, 0)
	}
	e.noteLostMetadata(m.Meta)
	const screen = 13 // bytes; there is no global colour table to follow
	return writeAll(w, file.Bytes()[:screen], comments, file.Bytes()[screen:])
}

// paletted returns a frame in its own colours if GIF holds them, or else dithered.
func (m *Image) paletted(frame int) (_ *image.Paletted, exact bool) {
	out, pix := image.NewPaletted(image.Rect(0, 0, m.Width, m.Height), nil), m.Frames[frame].Pix
	index, transparent := map[color.NRGBA64]byte{}, 0
	for i := range out.Pix {
		c := m.at(pix, i)
		if _, known := index[c]; !known {
			narrow := color.NRGBA{R: uint8(c.R), G: uint8(c.G), B: uint8(c.B), A: uint8(c.A)}
			if c.A != opaque {
				transparent++
			}
			if len(index) == 256 || widen(narrow) != c || c.A%opaque != 0 || transparent > 1 {
				return m.dithered(frame), false
			}
			// image/gif writes an RGBA's samples as they are, also where alpha is 0.
			index[c], out.Palette = byte(len(index)), append(out.Palette, color.RGBA(narrow))
		}
		out.Pix[i] = index[c]
	}
	return out, true
}

func (m *Image) dithered(frame int) *image.Paletted {
	one := Image{Width: m.Width, Height: m.Height, Layout: m.Layout, Frames: m.Frames[frame : frame+1]}
	solid, _ := one.Convert(Layout{Color: RGB, Depth: 8})
	out := image.NewPaletted(image.Rect(0, 0, m.Width, m.Height), palette.WebSafe)
	draw.FloydSteinberg.Draw(out, out.Rect, solid.Std(0), image.Point{})
	out.Palette = append(slices.Clone(out.Palette), color.RGBA{})
	for i := range out.Pix {
		if m.at(one.Pix(), i).A < opaque/2 {
			out.Pix[i] = byte(len(palette.WebSafe))
		}
	}
	return out
}
