package mosaic

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"io"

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
	isForChat := j.Format.Lossy() && len(m.Frames) == 1
	if isForChat {
		label.Size = sizeForChat(label)
	}
	if label.Size != m.Size() {
		m = m.WithMeta(m.Meta.Resampled())
	}
	hidden := j.Hide(m, j.KeepAll)
	m = m.Expand()
	if isForChat {
		m = fitForChat(j, m, label.Size)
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
	j.Note(mode.NoteCellsShow, "each cell of a mosaic can be seen, so faces and text may be legible")
	const fewCells = 16
	if l := label.Layout(); l.columns*l.rows <= fewCells {
		j.Note(mode.NoteLittleHidden, "the mosaic has only %d cells, so moving them hides little", l.columns*l.rows)
	}
	m = Draw(m, label, pieces, j.Jobs)

	if !j.Format.Lossy() {
		h.Checksum = header.Checksum(m, j.Jobs)
	}
	line, err := j.Sign(&h, own, hidden)
	if err != nil {
		return header.Header{}, err
	}
	return h, writeMosaic(j, dst, m, line)
}

// mostSide is that of a mosaic that will be a JPEG, so that no app refuses it for its size.
const mostSide = 4096

// sizeForChat returns the size of the picture in such a mosaic.
func sizeForChat(label Label) image.Point {
	for side := label.Layout().frame.X; side > mostSide; side = label.Layout().frame.X {
		// Rounding down makes the loop end.
		scaled := func(n int) int { return max(int(int64(n)*mostSide/int64(side)), 1) }
		label.Size = image.Pt(scaled(label.Size.X), scaled(label.Size.Y))
	}
	return label.Size
}

// fitForChat scales a picture to that size, and puts white behind it.
func fitForChat(j mode.Job, m *imgio.Image, size image.Point) *imgio.Image {
	if size == m.Size() && !m.Color.HasAlpha() {
		return m
	}

	picture := m.Std(0)
	if size != m.Size() {
		j.Note(imgio.NoteInexact, "the picture was scaled to %d×%d, so that its mosaic is at most %d pixels a side",
			size.X, size.Y, mostSide)
		picture = imaging.Resize(picture, size.X, size.Y, imaging.Lanczos)
	}
	if m.Color.HasAlpha() {
		j.Note(imgio.NoteInexact, "JPEG has no transparency, so the picture was put on white")
		picture = imaging.Overlay(imaging.New(size.X, size.Y, color.White), picture, image.Point{}, 1)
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
