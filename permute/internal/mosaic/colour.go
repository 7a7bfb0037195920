package mosaic

import (
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/colour"
	"example.com/scramble/permute/internal/mode"
)

// A chat app drops a picture's colour profile, with or without converting its colours first.
// A mosaic shows no profile, so that neither changes its values. One that is a JPEG is converted
// to sRGB at once. A lossless one must stay exact, so its label names the colour space, and a copy
// that has lost its header is converted when it is restored.

// spaces are numbered from 1 in a label, so their order never changes.
var spaces = []colour.Space{colour.DisplayP3, colour.AdobeRGB, colour.ProPhoto}

// settleColours sees to it that a stripped mosaic comes back in the colours that were seen. It
// returns the picture, converted if the mosaic is lossy, and the label's number for its space.
func settleColours(j mode.Job, m *imgio.Image) (_ *imgio.Image, spaceNumber int) {
	own, isRead := colour.SpaceOf(m.Meta)
	switch {
	case j.Strip, isRead && own.IsLike(colour.SRGB):
		return m, 0
	case isRead && j.Format.Lossy(): // Converting afterwards would magnify what JPEG loses.
		m = own.InSRGB(m.Expand(), j.Jobs)
		m.Meta = mode.WithoutColours(m.Meta)
		return m, 0
	case isRead && slices.ContainsFunc(spaces, own.IsLike):
		return m, slices.IndexFunc(spaces, own.IsLike) + 1
	}
	j.Note(imgio.NoteLeftOut, "it has an HDR tag or an unusual profile, so its colours will shift if it is stripped")
	return m, 0
}
