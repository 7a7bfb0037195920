package mosaic

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

const name = "mosaic"

// version is the format in which mosaics are written. Those with a short label have the one before.
const version = 3

// Mode is the row for the table of modes.
var Mode = mode.Mode{
	Name:    name,
	Writes:  []imgio.Format{imgio.PNG, imgio.JPEG},
	Resizes: true,
	Refuses: map[mode.Option]string{
		mode.OptionRegions: "lays out the whole picture anew",
		mode.OptionTours:   "needs a seed",
	},
	Scramble: scramble,
	Open:     func(k mode.Known) mode.Opened { return headed{k} },
	Find:     find,
}

// mosaicScheme returns the scheme with so many cells, and no other option.
func mosaicScheme(cells int) (permute.Scheme, error) {
	return permute.ParseScheme(fmt.Sprintf("%s,cells=%d", name, cells))
}

func scramble(ctx context.Context, j mode.Job, key *mode.Key, dst io.Writer, f *mode.File) (header.Header, error) {
	scheme, err := mosaicScheme(j.Scheme.Cells())
	if err != nil {
		return header.Header{}, err
	}
	m, err := f.Image()
	if err != nil {
		return header.Header{}, err
	}
	if max(m.Width, m.Height) > MaxSide {
		return header.Header{}, fmt.Errorf("a mosaic takes sides of up to %d pixels; use the default scheme", MaxSide)
	}
	m, spaceNumber := settleColours(j, m)
	label := Label{Version: version, Size: m.Size(), Cells: scheme.Cells(), Space: spaceNumber}
	hidden := j.Hide(m, j.KeepAll)
	m = m.Expand()
	if j.Format.Lossy() && len(m.Frames) == 1 {
		m = fitForChat(j, m, label)
		label.Size = m.Size()
	}
	// What is written must be read back under the same limit.
	if err := j.CheckSize("mosaic", label.Layout().Size(), len(m.Frames)); err != nil {
		return header.Header{}, err
	}

	label.Salt = header.SaltOf(m, j.Jobs)
	own := key.Stretch(label.Salt)
	label.Check = labelCheck(own, label)
	h := header.Describe(m, own, scheme, nil).Salted(label.Salt)
	pieces, err := dealPieces(ctx, own, label, len(m.Frames))
	if err != nil {
		return header.Header{}, err
	}
	const fewCells = 16
	if l := label.Layout(); l.columns*l.rows <= fewCells {
		j.Note(mode.NoteLittleHidden, "the mosaic has only %d cells, so moving them hides little", l.columns*l.rows)
	}
	m = Draw(m, label, pieces, j.Jobs)

	if !j.Format.Lossy() {
		h.Checksum = header.Checksum(m, j.Jobs)
	}
	line, err := h.Sign(own, hidden)
	if err != nil {
		return header.Header{}, err
	}
	return h, writeMosaic(j, dst, m, line)
}

// settleColours sees to it that a stripped mosaic comes back in the colours that were seen. It
// returns the picture, converted if the mosaic is lossy, and the label's number for its space.
func settleColours(j mode.Job, m *imgio.Image) (_ *imgio.Image, spaceNumber int) {
	own, isRead := spaceOf(m.Meta)
	switch {
	case j.Strip, isRead && own.isLike(sRGB):
		return m, 0
	case isRead && j.Format.Lossy(): // Converting afterwards would magnify what JPEG loses.
		m = own.inSRGB(m.Expand(), j.Jobs)
		m.Meta = mode.WithoutColours(m.Meta)
		return m, 0
	case isRead && slices.ContainsFunc(spaces, own.isLike):
		return m, slices.IndexFunc(spaces, own.isLike) + 1
	}
	j.Note(imgio.NoteLeftOut, "the colour profile is an unusual one, so colours will shift if the mosaic is stripped")
	return m, 0
}

// fitForChat prepares a picture whose mosaic will be a JPEG. It puts white behind
// it, and scales it so that no app refuses the mosaic for its size.
func fitForChat(j mode.Job, m *imgio.Image, label Label) *imgio.Image {
	const mostSide = 4096
	for side := label.Layout().frame.X; side > mostSide; side = label.Layout().frame.X {
		// Rounding down makes the loop end.
		scaled := func(n int) int { return max(int(int64(n)*mostSide/int64(side)), 1) }
		label.Size = image.Pt(scaled(label.Size.X), scaled(label.Size.Y))
	}
	if label.Size == m.Size() && !m.Color.HasAlpha() {
		return m
	}

	picture := m.Std(0)
	if label.Size != m.Size() {
		j.Note(imgio.NoteInexact, "the picture was scaled to %d×%d, so that its mosaic is at most %d pixels a side",
			label.Size.X, label.Size.Y, mostSide)
		picture = imaging.Resize(picture, label.Size.X, label.Size.Y, imaging.Lanczos)
	}
	if m.Color.HasAlpha() {
		j.Note(imgio.NoteInexact, "JPEG has no transparency, so the picture was put on white")
		picture = imaging.Overlay(imaging.New(label.Size.X, label.Size.Y, color.White), picture, image.Point{}, 1)
	}
	return imgio.FromStd(picture).Narrow()
}

func writeMosaic(j mode.Job, dst io.Writer, m *imgio.Image, line string) error {
	if !j.Format.HoldsComment() && len(m.Meta) > 0 && !j.Strip {
		j.Note(imgio.NoteLeftOut, "%s has no room for the metadata, so it is left out", j.Format.Name())
	}
	m.Meta = header.Carrier(j.Format, line)
	encoding := j.Encoding(j.Format.Lossy())
	encoding.Note = func(note imgio.Note) {
		if note.Kind != imgio.NoteCompressed { // that goes without saying here
			j.Tell(note)
		}
	}
	return imgio.Encode(dst, m, encoding)
}
