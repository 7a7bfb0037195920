package gif

import (
	"bytes"
	"image"
	"image/color"
	"iter"
	"slices"

	"example.com/scramble/imgio/raster"
)

// This file decides how a GIF stores each frame. It reads the pixels and copies none.

const (
	maxColours = 256

	lossOfColours       = "more than 256 colours a frame, 16 bits or partial transparency"
	lossOfHiddenColours = "several colours under wholly transparent pixels, which do not show"
)

// A patch is the plan for one frame.
type patch struct {
	image   *raster.Image   // the frame, as a still picture
	bounds  image.Rectangle // the part of it that is stored
	palette []color.NRGBA   // nil if the colours do not fit one
	method  byte            // of disposal

	// If below is set, it holds the frame before, which shows through where the two agree.
	below []byte
}

// plan returns a patch for each frame, and what they lose.
func plan(m *raster.Image) (patches []patch, losses []string) {
	ownPalette := m.Color == raster.Paletted && suitsTable(m.Palette)
	if !ownPalette && len(m.Frames) > 1 {
		if patches, ok := planChanges(m); ok {
			return patches, nil
		}
	}
	for i := range m.Frames {
		p := patch{image: m.Still(i), bounds: m.Bounds(), palette: m.Palette, method: methodBackground}
		if !ownPalette {
			if loss := p.choosePalette(); loss != "" {
				losses = append(losses, loss)
			}
		}
		patches = append(patches, p)
	}
	if slices.ContainsFunc(patches, patch.hasTransparent) {
		for i := range patches {
			patches[i].leaveScreenEmpty()
		}
	}
	return patches, losses
}

// hasTransparent reports whether the patch declares a transparent colour. A dithered one does.
func (p patch) hasTransparent() bool { return p.palette == nil || p.transparentIndex() >= 0 }

// transparentIndex returns the place of the transparent colour in the palette, or -1.
func (p patch) transparentIndex() int {
	return slices.IndexFunc(p.palette, func(c color.NRGBA) bool { return c.A == 0 })
}

// leaveScreenEmpty makes sure that the screen is transparent once a whole frame is gone.
//
// After a frame that declares no transparent colour, many readers fill the screen with an
// opaque background, and Pillow shows no transparency at all unless the first frame declares
// one. So each frame does, used or not. One that has no room brings back the empty screen
// that it was drawn on.
func (p *patch) leaveScreenEmpty() {
	switch {
	case p.hasTransparent():
	case len(p.palette) < maxColours:
		p.palette = append(slices.Clip(p.palette), color.NRGBA{})
	default:
		p.method = methodPrevious
	}
}

// suitsTable reports whether a palette is opaque, but for one colour that is wholly transparent.
func suitsTable(palette []color.NRGBA) bool {
	others := slices.DeleteFunc(slices.Clone(palette), func(c color.NRGBA) bool { return c.A == raster.Opaque8 })
	return len(others) == 0 || (len(others) == 1 && others[0].A == 0)
}

// planChanges stores only what each frame changes, as most GIFs do. Whole frames would
// be many times larger, and could have too many colours. It fails unless it is exact.
func planChanges(m *raster.Image) (patches []patch, ok bool) {
	if m.Transparent() && !onlyAddsPaint(m) {
		return nil, false
	}
	for i := range m.Frames {
		p := patch{image: m.Still(i), bounds: m.Bounds(), method: methodKeep}
		if i > 0 {
			p.below = m.Frames[i-1].Pix
			p.bounds = p.changedArea()
		}
		loss := p.choosePalette()
		if loss != "" && p.below != nil { // there may be no room for the transparent colour
			p.below = nil
			loss = p.choosePalette()
		}
		if loss != "" {
			return nil, false
		}
		patches = append(patches, p)
	}
	return patches, true
}

// onlyAddsPaint reports whether every transparent pixel is a part of the empty screen,
// which is black, that no frame has covered yet.
func onlyAddsPaint(m *raster.Image) bool {
	var empty color.NRGBA64
	for n, f := range m.Frames {
		for i := range m.Width * m.Height {
			c := m.ColorAt(f.Pix, i)
			if c.A == 0 && (c != empty || n > 0 && m.ColorAt(m.Frames[n-1].Pix, i) != empty) {
				return false
			}
		}
	}
	return true
}

// showsThrough reports whether pixel i is left to the frame below.
func (p *patch) showsThrough(i, size int) bool {
	return p.below != nil && bytes.Equal(p.image.Pix()[i*size:][:size], p.below[i*size:][:size])
}

// changedArea returns the bounds of what differs from the frame below, or one pixel if nothing does.
func (p *patch) changedArea() image.Rectangle {
	m := p.image
	size := m.PixelSize()
	var area image.Rectangle
	for y := range m.Height {
		left, right := 0, m.Width
		for left < right && p.showsThrough(y*m.Width+left, size) {
			left++
		}
		for left < right && p.showsThrough(y*m.Width+right-1, size) {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	if area.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return area
}

// colours yields every colour that the patch stores. Runs are passed over for speed.
func (p *patch) colours() iter.Seq[color.NRGBA64] {
	m := p.image
	size := m.PixelSize()
	return func(yield func(color.NRGBA64) bool) {
		var last []byte
		for y := p.bounds.Min.Y; y < p.bounds.Max.Y; y++ {
			for x := p.bounds.Min.X; x < p.bounds.Max.X; x++ {
				i := y*m.Width + x
				pixel := m.Pix()[i*size:][:size]
				if bytes.Equal(pixel, last) || p.showsThrough(i, size) {
					continue
				}
				last = pixel
				if !yield(m.ColorAt(pixel, 0)) {
					return
				}
			}
		}
	}
}

// choosePalette lists the patch's colours, any transparent one first. It returns what
// the palette loses, or "".
func (p *patch) choosePalette() (loss string) {
	p.palette = nil
	var transparent, visible []color.NRGBA
	if p.below != nil {
		transparent = []color.NRGBA{{}}
	}
	seen := map[color.NRGBA64]bool{}
	for c := range p.colours() {
		entry := color.NRGBA{R: uint8(c.R), G: uint8(c.G), B: uint8(c.B), A: uint8(c.A)}
		switch {
		case seen[c]:
			continue
		case c.A == 0 && transparent != nil: // the first stands for them all
			if c != raster.Widen(transparent[0]) {
				loss = lossOfHiddenColours
			}
			continue
		case !raster.FitsBytes(c) || (c.A != 0 && c.A != raster.Opaque):
			return lossOfColours
		case c.A == 0:
			transparent = append(transparent, entry)
		default:
			visible = append(visible, entry)
		}
		seen[c] = true
		if len(transparent)+len(visible) > maxColours {
			return lossOfColours
		}
	}
	p.palette = slices.Concat(transparent, visible)
	return loss
}
