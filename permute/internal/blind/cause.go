package blind

import (
	"errors"
	"fmt"
	"image"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/mosaic"
)

// The errors for a file of which no guess makes a picture. Package envelope describes them.
var (
	ErrNoPicture        = errors.New("no picture comes of the image")
	ErrProbablyWrongKey = errors.Join(ErrNoPicture, header.ErrWrongKey)
	ErrWhichKey         = fault.New(ErrNoPicture, "too little to tell")
	ErrRuined           = fault.New(ErrNoPicture, "compressed or cropped")
	ErrConverted        = fault.New(ErrNoPicture, "no longer a JPEG")
	ErrResized          = fault.New(ErrNoPicture, "resized")
	ErrNotWhole         = fault.New(ErrNoPicture, "not scrambled as a whole")
)

// likeliestCause returns the error for a file of which no guess made a picture.
func likeliestCause(j mode.Job, f *mode.File, verdict looks.Verdict) error {
	m, err := f.TiledImage()
	if err != nil {
		return err
	}
	cause := func(kind error, text string) error {
		return fault.New(kind, "the image has no header, and no picture comes of it: %s", text)
	}
	// With no header, nothing can show that the seed is wrong, so it is never blamed alone.
	seedOr := func(other string) error { return cause(ErrProbablyWrongKey, "either the seed is wrong, or "+other) }
	texture := looks.TextureOf(m)

	// Other scrambled pictures may look like the remains of a mosaic, so this is asked only now.
	// A few specks fall on some grid by chance.
	namesNothing := !j.Scheme.Named() && len(j.Regions) == 0
	mayBeMosaic := namesNothing && texture != looks.Grainy && verdict != looks.CannotTell
	if mayBeMosaic && mosaic.LooksCropped(m, j.Jobs) {
		return fmt.Errorf("the image looks like a mosaic that has %w: %s", mode.ErrEdited, mosaic.LabelLost)
	}
	keepsBlocks := f.Format == imgio.JPEG && !j.Study
	switch {
	case len(j.Regions) > 0 && m.Lossy:
		return cause(ErrProbablyWrongKey, "either the seed or the regions are wrong, or "+regionsRuined)
	case len(j.Regions) > 0:
		return seedOr("the regions are")
	case j.OriginalSize != image.Point{} && looks.WasCut(m, nil, j.OriginalSize):
		return cause(ErrRuined, "it looks cropped and not resized")
	case j.OriginalSize != image.Point{}:
		return cause(ErrRuined, "only tiles survives resizing, and only with the right seed and size")
	case texture == looks.Grainy && m.Lossy:
		return cause(ErrRuined, "it is noise that was saved in a lossy format, as chat apps do")
	case verdict == looks.CannotTell:
		return fault.New(ErrWhichKey, "the image has no header, and is too small to judge, or too plain")
	case texture == looks.Blocky && keepsBlocks:
		return seedOr("the JPEG was turned or compressed again, as chat apps do")
	case texture == looks.Blocky && !j.Study:
		return cause(ErrConverted, "it looks like a scrambled JPEG that was pasted or converted")
	case texture == looks.Blurred:
		return cause(ErrResized, "it looks resized")
	case j.Study:
		return seedOr("the scheme is")
	case texture == looks.Plain && m.Lossy:
		return cause(ErrNotWhole, "either "+regionsRuined+", or it was never scrambled as a whole")
	case texture == looks.Plain:
		return cause(ErrNotWhole, "it may never have been scrambled, or only in parts, or by other stages")
	case m.Lossy:
		return seedOr("it was cropped or compressed again, as chat apps do")
	case hasTransparency(m):
		return seedOr("it was pasted, which changes the colours of transparent pixels")
	}
	// A picture's own key depends on all its pixels, in all its frames.
	return seedOr("it was edited, or is only one frame of an animation")
}

const regionsRuined = "a chat app or other compression has ruined its regions"

func hasTransparency(m *imgio.Image) bool {
	for y := range m.Height {
		row := m.Row(y)
		for x := range m.Width {
			if m.ColorAt(row, x).A < math.MaxUint16 {
				return true
			}
		}
	}
	return false
}
