// Package chat is the mode that is secret and also survives a chat app. A file is encrypted, and
// travels as the grey squares of package panel. With regions, the panel holds only those, and lies
// beside the rest of the picture.
package chat

import (
	"context"
	"errors"
	"image"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/panel"
	"example.com/scramble/permute/internal/fit"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

const name = "chat"

// Mode is the row for the table of modes, and for a picture that has to be made to fit.
var Mode = mode.Mode{
	Name:    name,
	Writes:  []imgio.Format{imgio.PNG},
	Resizes: true,
	Shrinks: true,
	Refuses: map[mode.Option]string{
		mode.OptionQuality: "sets the quality that its panel needs",
		mode.OptionTours:   "needs a seed",
	},
	Scramble: sendPicture,
	Open:     func(k mode.Known) mode.Opened { return headed{k} },
	Find:     find,
}

// File is the row for a file of at most Room bytes, which travels as it is.
var File = mode.Mode{Name: name, Writes: Mode.Writes, TakesAnyFile: true, Scramble: sendFile}

// Regions is the row for a picture of which only parts are hidden.
var Regions = mode.Mode{Name: name, Writes: []imgio.Format{imgio.PNG, imgio.JPEG}, Shrinks: true, Scramble: sendRegions}

// square is the size of every panel without regions, so that its size says nothing.
var square = image.Pt(panel.MostSide, panel.MostSide)

// Room is the length of the longest file that comes back byte for byte.
var Room = roomIn(square, 0)

// The errors of this mode. Package envelope describes them.
var (
	ErrNoRoom     = errors.New("the file is too long for a chat")
	ErrUnreadable = panel.ErrDamaged
)

func sendFile(ctx context.Context, j mode.Job, key *mode.Key, dst io.Writer, f *mode.File) (header.Header, error) {
	file, err := f.Bytes()
	if err != nil {
		return header.Header{}, err
	}
	if len(file) > Room { // It has grown since it was measured.
		return header.Header{}, ErrNoRoom
	}
	whole := contents{kind: theOriginal, extension: mode.SafeExtension(f.Extension), file: file}
	return sendSquare(ctx, j, key, dst, whole)
}

func sendPicture(ctx context.Context, j mode.Job, key *mode.Key, dst io.Writer, f *mode.File) (header.Header, error) {
	m, err := stillOf(j, f)
	if err != nil {
		return header.Header{}, err
	}
	m = keepingProfile(j, m)

	budget := fit.Budget{Bytes: Room, Jobs: j.Jobs}
	var file fit.File
	isExact := false
	if !m.Lossy { // The noise of a JPEG never fits.
		file, isExact = budget.Exactly(m)
	}
	if !isExact {
		file, err = budget.Picture(ctx, flattened(j, m, nil))
		if err != nil {
			return header.Header{}, err
		}
	}
	c := contents{
		kind:      aPicture,
		extension: string(file.Format),
		file:      file.Bytes,
		original:  m.Size(),
		fitted:    file.Size,
	}
	return sendSquare(ctx, j, key, dst, c)
}

func sendSquare(ctx context.Context, j mode.Job, key *mode.Key, dst io.Writer, c contents) (header.Header, error) {
	data, salt := c.seal(key, square)
	m, err := panel.Draw(ctx, square, data)
	if err != nil {
		return header.Header{}, err
	}
	return c.describe(headerOf(square).Salted(salt)), write(j, dst, m)
}

// write gives the picture no metadata. A chat app would drop it, and so nothing may depend on it.
func write(j mode.Job, dst io.Writer, m *imgio.Image) error {
	if err := j.CheckSize("picture to send", m.Size(), 1); err != nil { // It must be read back under the same limit.
		return err
	}
	const quality = 95 // leaves nearly all of the code's strength for the app's own JPEG
	encoding := &imgio.EncodeOptions{Format: j.Format, Quality: quality, Jobs: j.Jobs, Lossy: j.Format.Lossy()}
	return imgio.Encode(dst, m, encoding)
}

// headerOf returns what anyone can tell of a panel.
func headerOf(size image.Point) header.Header {
	return header.Header{
		Version: version, Scheme: mode.SchemeNamed(name), Width: size.X, Height: size.Y, Frames: 1, Type: "gray8",
	}
}

// describe adds what the seed shows.
func (c contents) describe(h header.Header) header.Header {
	if c.kind == thePatchesTransposed {
		c = c.transposed()
	}
	h.Original, h.Fitted, h.Regions = c.original, c.fitted, c.covers.String()
	return h
}
