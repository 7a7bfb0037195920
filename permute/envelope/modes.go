package envelope

import (
	"cmp"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/dct"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/modeword"
	"example.com/scramble/permute/internal/mosaic"
	"example.com/scramble/permute/internal/pixels"
	"example.com/scramble/permute/internal/region"
	"example.com/scramble/permute/internal/seal"
)

// modes is the table of modes. A file without a header is shown to them in this order.
var modes = []*mode.Mode{
	&seal.Mode,
	&region.Mode,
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

// choose returns the mode for a call, and the format that it will write. The call's
// options have been checked, and its source's format is known.
func choose(c *mode.Call) (m *mode.Mode, format imgio.Format) {
	staysAsItIs := c.Frame == 0 && c.Allows(c.SourceFormat)
	switch {
	case c.IsStudy():
		m = &pixels.Mode
	case len(c.Regions) > 0:
		m = &region.Mode
	case !c.Scheme.Named() && c.SourceFormat == dct.Mode.Native && staysAsItIs:
		m = &dct.Mode
	default:
		m = modeOf(c.Scheme)
	}
	if slices.Contains(m.Writes, c.SourceFormat) && (staysAsItIs || m.Native != c.SourceFormat) {
		return m, cmp.Or(c.Format, c.SourceFormat)
	}
	return m, cmp.Or(c.Format, m.Writes[0])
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

// SealsRegions reports whether the image's regions are really encrypted.
func (h Header) SealsRegions() bool { return h.mode() == &region.Mode }
