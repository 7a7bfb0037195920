package mosaic

import (
	"context"
	"fmt"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/modeword"
)

const name = "mosaic"

// Mode is the row for the table of modes.
var Mode = mode.Mode{
	Name: name,
	Word: &modeword.Word{
		Summary:      "moves, turns and inverts large cells; survives chat apps; stands alone",
		Version:      2,
		SurvivesJPEG: true,
		HasCells:     true,
	},
	Writes:  []imgio.Format{imgio.PNG, imgio.JPEG},
	Resizes: true,
	Refuses: map[mode.Option]string{
		mode.OptionRegions: "lays out the whole picture anew",
		mode.OptionTours:   "needs a seed",
	},
	Scramble:  scramble,
	Recognise: recognise,
	Unlock:    unlock,
	Restore:   restore,
	Guess:     suspect,
	Intact:    intact,
}

// mosaicScheme returns the scheme with so many cells, and no other option.
func mosaicScheme(cells int) (permute.Scheme, error) {
	return permute.ParseScheme(fmt.Sprintf("%s,cells=%d", name, cells))
}

func scramble(ctx context.Context, c *mode.Call, dst io.Writer, src io.Reader) (header.Header, error) {
	c.NoteIdleOptions(c.Scheme)
	scheme, err := mosaicScheme(c.Scheme.Cells())
	if err != nil {
		return header.Header{}, err
	}
	m, err := imgio.Decode(src, c.Decoding())
	if err != nil {
		return header.Header{}, err
	}
	hidden := c.Hide(m)
	m = m.Expand()
	h := header.Describe(m, c.Key, scheme, nil)

	m, err = drawMosaic(ctx, c, m, c.Key, h.Version)
	if err != nil {
		return header.Header{}, err
	}
	if !c.Format.Lossy() {
		h.Checksum = header.Checksum(m, c.Jobs)
	}
	line, err := h.Sign(c.Key, hidden)
	if err != nil {
		return header.Header{}, err
	}
	return h, writeMosaic(c, dst, m, line)
}

func drawMosaic(ctx context.Context, c *mode.Call, m *imgio.Image, key permute.Key, version int) (*imgio.Image, error) {
	if max(m.Width, m.Height) > MaxSide {
		return nil, fmt.Errorf("a mosaic takes sides of up to %d pixels; use the default scheme", MaxSide)
	}
	label := Label{Version: version, Size: m.Size(), Cells: c.Scheme.Cells()}
	label.Check = labelCheck(key, label)
	layout := NewLayout(label.Size, label.Cells)

	// What is written must be read back under the same limit.
	if err := c.CheckSize("mosaic", layout.Size(), len(m.Frames)); err != nil {
		return nil, err
	}
	const fewCells = 16
	if cells := layout.Grid().X * layout.Grid().Y; cells <= fewCells {
		c.Note(mode.NoteLittleHidden, "the mosaic has only %d cells, so moving them hides little", cells)
	}
	pieces, err := dealPieces(ctx, key, layout, len(m.Frames))
	if err != nil {
		return nil, err
	}
	return Draw(m, label, pieces, c.Jobs), nil
}

func writeMosaic(c *mode.Call, dst io.Writer, m *imgio.Image, line string) error {
	if !c.Format.HoldsComment() && len(m.Meta) > 0 && !c.Strip {
		c.Note(imgio.NoteLeftOut, "%s has no room for the metadata, so it is left out", c.Format.Name())
	}
	m.Meta = header.Carrier(c.Format, line)
	encoding := c.Encoding(c.Format.Lossy())
	encoding.Note = func(note imgio.Note) {
		if note.Kind != imgio.NoteCompressed { // that goes without saying here
			c.Tell(note)
		}
	}
	return imgio.Encode(dst, m, encoding)
}

// intact does not compare sizes, since the header has that of the picture and not the mosaic's.
func intact(c *mode.Call, f *mode.File) (bool, error) {
	m, err := f.Image()
	if err != nil {
		return false, err
	}
	return f.Header.Checksum != "" && header.Checksum(m, c.Jobs) == f.Header.Checksum, nil
}
