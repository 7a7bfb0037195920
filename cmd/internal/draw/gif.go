package draw

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
)

// maxFrames is the most frames in an animation. A scene with more steps skips some.
const maxFrames = 200

// GIF writes the scene as an animation that rests on its last step.
func (s *Scene) GIF(w io.Writer) error {
	p, frames := newPainter(1), min(s.Steps, maxFrames)
	colours := commonColours(p.paint(s, 0), p.paint(s, s.Steps/2), p.paint(s, s.Steps-1))
	nearest := map[color.RGBA]uint8{}
	var animation gif.GIF
	var before *image.Paletted
	for frame := range frames {
		m := p.paint(s, (s.Steps-1)*frame/max(frames-1, 1))
		now, changed := image.NewPaletted(m.Rect, colours), image.Rect(0, 0, 1, 1)
		for i := range now.Pix {
			c := color.RGBA{R: m.Pix[4*i], G: m.Pix[4*i+1], B: m.Pix[4*i+2], A: 0xff}
			if i > 0 && [4]byte(m.Pix[4*i:]) == [4]byte(m.Pix[4*i-4:]) {
				now.Pix[i] = now.Pix[i-1]
			} else if index, known := nearest[c]; known {
				now.Pix[i] = index
			} else {
				now.Pix[i] = uint8(colours.Index(c))
				nearest[c] = now.Pix[i]
			}
			if before == nil || now.Pix[i] != before.Pix[i] {
				changed.Max = image.Pt(max(changed.Max.X, i%now.Stride+1), i/now.Stride+1)
			}
		}
		animation.Image = append(animation.Image, now.SubImage(changed).(*image.Paletted))
		animation.Delay = append(animation.Delay, min(max(1200/frames, 6), 70))
		before = now
	}
	animation.Delay[frames-1] = 300
	return gif.EncodeAll(w, &animation)
}

// commonColours returns up to 256 colours: the commonest of each small cube of
// colour space, commonest first.
func commonColours(images ...*image.RGBA) (palette color.Palette) {
	counts := map[[4]byte]int{}
	for _, m := range images {
		for pixel := range slices.Chunk(m.Pix, 4) {
			counts[[4]byte(pixel)]++
		}
	}
	taken := map[[3]byte]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b [4]byte) int {
		return cmp.Or(counts[b]-counts[a], slices.Compare(a[:], b[:]))
	}) {
		if cube := [3]byte{c[0] / 12, c[1] / 12, c[2] / 12}; !taken[cube] && len(palette) < 256 {
			taken[cube], palette = true, append(palette, color.RGBA{R: c[0], G: c[1], B: c[2], A: 0xff})
		}
	}
	return palette
}
