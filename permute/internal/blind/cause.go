package blind

import (
	"errors"
	"fmt"
	"image"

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
	texture := looks.TextureOf(m)

	// Other scrambled pictures may look like the remains of a mosaic, so this is asked only now.
	mayBeMosaic := !j.Scheme.Named() && len(j.Regions) == 0 && texture != looks.Grainy
	if mayBeMosaic && mosaic.LooksCropped(m, j.Jobs) {
		return fmt.Errorf("the image looks like a mosaic that has %w: %s", mode.ErrEdited, mosaic.LabelLost)
	}
	keepsBlocks := f.Format == imgio.JPEG && !j.Study
	switch {
	case len(j.Regions) > 0:
		return cause(ErrProbablyWrongKey, "the seed or the regions are probably wrong")
	case j.OriginalSize != image.Point{} && looks.WasCut(m, nil, j.OriginalSize):
		return cause(ErrRuined, "it looks cropped and not resized")
	case j.OriginalSize != image.Point{}:
		return cause(ErrRuined, "only tiles survives resizing, and only with the right seed and size")
	case texture == looks.Grainy && m.Lossy:
		return cause(ErrRuined, "it is noise that was saved in a lossy format, as chat apps do")
	case verdict == looks.CannotTell:
		return fault.New(ErrWhichKey, "the image has no header, and is too small or too plain to tell how it was scrambled")
	case texture == looks.Blocky && keepsBlocks:
		return cause(ErrProbablyWrongKey, "the seed is probably wrong, unless the JPEG was turned or compressed again")
	case texture == looks.Blocky && !j.Study:
		return cause(ErrConverted, "it looks like a scrambled JPEG that was pasted or converted")
	case texture == looks.Blurred:
		return cause(ErrResized, "it looks resized")
	case texture == looks.Plain && !j.Study:
		return cause(ErrNotWhole, "it may never have been scrambled, or only in parts, or by other stages")
	}
	return cause(ErrProbablyWrongKey, "the seed is probably wrong, or else the scheme")
}
