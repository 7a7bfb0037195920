package chat

import (
	"image"
	"math"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/permute/internal/colour"
	"example.com/scramble/permute/internal/fit"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// This file brings a picture of any kind into a form that can be shrunk and saved as a JPEG.

func stillOf(j mode.Job, f *mode.File) (*imgio.Image, error) {
	m, err := f.Image()
	if err != nil || len(m.Frames) == 1 {
		return m, err
	}
	j.Note(imgio.NoteLeftOut, "only the first of its %d frames will arrive", len(m.Frames))
	return m.Still(0), nil
}

// keepingProfile drops all metadata but a colour profile that a JPEG can have, and has room for.
func keepingProfile(j mode.Job, m *imgio.Image) *imgio.Image {
	profile := m.Meta.Profile()
	isObeyed := m.Meta.Find("cICP") == nil // That chunk comes first for a viewer.
	if !j.Strip && isObeyed && m.Color.HasColor() && colour.IsForRGB(profile) && len(profile) <= fit.MostProfile {
		return m.WithMeta(m.Meta.Only("iCCP"))
	}
	return inSRGB(j, m)
}

// inSRGB returns a picture that needs no metadata to look as m does. It may overwrite m.
func inSRGB(j mode.Job, m *imgio.Image) *imgio.Image {
	own, isRead := colour.SpaceOf(m.Meta)
	switch {
	case !isRead:
		j.Note(imgio.NoteLeftOut, "its HDR tag or unusual colour profile cannot go along, so its colours will shift")
	case !own.IsLike(colour.SRGB):
		m = own.InSRGB(m.Expand(), j.Jobs)
	}
	return m.WithMeta(nil)
}

// flattened returns a picture that is grey or RGB, of 8 bits. The choice of a ground for its
// transparent parts shows, so it depends on nothing in the regions.
func flattened(j mode.Job, m *imgio.Image, regions rects.List) *imgio.Image {
	metadata := m.Meta
	m = m.Expand()
	m, _ = m.Convert(imgio.Layout{Color: m.Color, Depth: 8})
	opaque := raster.Direct(m.Color.HasColor(), false, 8)
	if m.Fits(opaque) {
		m, _ = m.Convert(opaque)
		return m.WithMeta(metadata)
	}

	ground, groundName := groundFor(m, regions)
	j.Note(imgio.NoteInexact, "its transparent parts will arrive %s", groundName)
	colours := opaque.PixelSize()
	return m.MapFrames(opaque, func(dst, src []byte) {
		for pixel := range slices.Chunk(src, colours+1) {
			alpha := int(pixel[colours])
			for channel, value := range pixel[:colours] {
				dst[channel] = byte((alpha*int(value) + (math.MaxUint8-alpha)*ground + 127) / math.MaxUint8)
			}
			dst = dst[colours:]
		}
	}).WithMeta(metadata)
}

// groundFor returns white, unless the ink would vanish on that.
func groundFor(m *imgio.Image, regions rects.List) (grey int, name string) {
	const nearlyWhite = 215
	var ink, darkInk int64
	for y := range m.Height {
		x := 0
		for pixel := range slices.Chunk(m.Row(y), m.PixelSize()) {
			alpha := int64(pixel[len(pixel)-1])
			if alpha > 0 && !slices.ContainsFunc(regions, image.Pt(x, y).In) {
				ink += alpha
				if slices.Min(pixel[:len(pixel)-1]) < nearlyWhite {
					darkInk += alpha
				}
			}
			x++
		}
	}
	// A window with a shadow is mostly white too, and has its own dark text. On grey, that and any ink stay visible.
	if darkInk > ink/2 {
		return math.MaxUint8, "white"
	}
	return 128, "grey"
}
