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

func (e *encoder) gif(w io.Writer, m *Image) error {
	g := &gif.GIF{LoopCount: gifLoopCount(m.Plays)}
	var losses []string
	for i, f := range m.Frames {
		if m.Poster && i == 0 && len(m.Frames) > 1 {
			losses = append(losses, "a still picture beside the animation")
			continue
		}
		frame, loss := gifPixels(m.still(i))
		if loss != "" {
			losses = append(losses, loss)
		}
		delay, exact := gifDelay(f)
		if !exact {
			losses = append(losses, "delays finer than a hundredth of a second")
		}
		g.Image = append(g.Image, frame)
		g.Delay = append(g.Delay, delay)
		g.Disposal = append(g.Disposal, gif.DisposalBackground) // each frame is whole
	}
	slices.Sort(losses)
	for _, loss := range slices.Compact(losses) {
		if err := e.lose(NoteInexact, loss); err != nil {
			return err
		}
	}

	var buf bytes.Buffer
	if err := gif.EncodeAll(&buf, g); err != nil {
		return err
	}
	e.noteLostMetadata(m.Meta)

	// The comments can follow the screen because there is no global colour table.
	file := buf.Bytes()
	return writeAll(w, file[:gifScreenSize], gifComments(m.Meta), file[gifScreenSize:])
}

// gifLoopCount turns plays into image/gif's repeats: 0 for ever, and -1 for none.
func gifLoopCount(plays int) int {
	if plays < 2 {
		return -plays
	}
	return min(plays-1, math.MaxUint16)
}

// gifDelay returns a frame's delay in hundredths of a second, and whether it
// needed no rounding.
func gifDelay(f Frame) (delay int, exact bool) {
	numerator := hundredths * int(f.Delay[0])
	denominator := max(int(f.Delay[1]), 1)
	rounded := (numerator + denominator/2) / denominator
	return min(rounded, math.MaxUint16), numerator%denominator == 0
}

// gifComments returns an extension for each comment (section 24).
func gifComments(meta Metadata) []byte {
	var out []byte
	for comment := range meta.texts(commentKeyword) {
		out = append(out, gifExtension, gifCommentLabel)
		for block := range slices.Chunk([]byte(comment), gifMaxSubBlock) {
			out = append(out, byte(len(block)))
			out = append(out, block...)
		}
		out = append(out, 0)
	}
	return out
}

// gifPixels returns a still image as GIF can best hold it, and what that loses, or "".
func gifPixels(m *Image) (out *image.Paletted, loss string) {
	const maxColours = 256
	out = image.NewPaletted(m.bounds(), nil)
	indexOf := map[color.NRGBA64]byte{}
	var transparent *color.NRGBA64 // the first such colour, which stands for them all
	pix := m.Pix()
	for i := range out.Pix {
		c := m.at(pix, i)
		if c.A == 0 {
			if transparent == nil {
				transparent = new(c)
			}
			if c != *transparent {
				loss = "several colours under wholly transparent pixels, which do not show"
				c = *transparent
			}
		}
		index, known := indexOf[c]
		if !known {
			partlyTransparent := c.A != 0 && c.A != opaque
			if len(indexOf) == maxColours || !fitsBytes(c) || partlyTransparent {
				return dithered(m), "more than 256 colours a frame, 16 bits or partial transparency"
			}
			index = byte(len(indexOf))
			indexOf[c] = index

			// image/gif writes an RGBA's samples as they are, also where alpha is 0.
			entry := color.RGBA{R: uint8(c.R), G: uint8(c.G), B: uint8(c.B), A: uint8(c.A)}
			out.Palette = append(out.Palette, entry)
		}
		out.Pix[i] = index
	}
	return out, loss
}

// dithered returns a still image in the web-safe colours and one transparent one.
func dithered(m *Image) *image.Paletted {
	withoutAlpha, _ := m.Convert(rgb8)
	out := image.NewPaletted(m.bounds(), palette.WebSafe)
	draw.FloydSteinberg.Draw(out, out.Rect, withoutAlpha.Std(0), image.Point{})

	transparent := byte(len(out.Palette))
	out.Palette = append(slices.Clone(out.Palette), color.RGBA{})
	for i := range out.Pix {
		if m.at(m.Pix(), i).A < opaque/2 {
			out.Pix[i] = transparent
		}
	}
	return out
}
