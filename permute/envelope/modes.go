package envelope

import (
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/dct"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/modeword"
	"example.com/scramble/permute/internal/mosaic"
	"example.com/scramble/permute/internal/pixels"
	"example.com/scramble/permute/internal/seal"
)

// modes is the table of modes. A file without a header is shown to them in this order.
var modes = []*mode.Mode{
	&seal.Mode,
	&dct.Mode,
	&mosaic.Mode,
	&pixels.Mode, // last, since it takes any picture
}

// init lets permute.ParseScheme read the names of the modes.
func init() {
	for _, m := range modes {
		if m.Word != nil {
			m.Word.Name = m.Name
			modeword.All = append(modeword.All, *m.Word)
		}
	}
}

// modeOf returns the mode that a scheme names. A list of stages is for pixels.
func modeOf(s permute.Scheme) *mode.Mode {
	for _, m := range modes {
		if m.Word != nil && m.Name == s.Stages()[0] {
			return m
		}
	}
	return &pixels.Mode
}

func (h Header) mode() *mode.Mode {
	if h.Sealed {
		return &seal.Mode
	}
	return modeOf(h.Scheme)
}

// Mode returns "pixels" for a list of stages, "seal", or a name such as "dct" that
// stands alone in the scheme.
func (h Header) Mode() string { return h.mode().Name }

// SurvivesResizing reports whether the image is a mosaic or its like: it has another size
// than the picture that the header describes, and comes back at whatever scale it arrives.
func (h Header) SurvivesResizing() bool { return h.mode().Resizes }
