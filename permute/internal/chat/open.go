package chat

import (
	"bytes"
	"context"
	"errors"
	"image"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
	"example.com/scramble/internal/panel"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// A headed is a file whose header names this mode, which writes no header.
type headed struct{ mode.Known }

func (headed) Restore(context.Context, *mode.Key) (mode.Restored, error) {
	return mode.Restored{}, header.NeedsNewer("it has a header of the scheme %s", name)
}

// An opened is a picture in which a panel has been found.
type opened struct {
	mode.Known
	panel *panel.Found
}

func find(j mode.Job, f *mode.File) (mode.Opened, error) {
	m, err := f.Image()
	if err != nil {
		return nil, err
	}
	found, err := panel.Find(context.Background(), m)
	if errors.Is(err, panel.ErrNone) {
		return nil, header.ErrNone
	} else if err != nil {
		return nil, err
	}
	return opened{Known: mode.Known{Job: j, File: f, Says: headerOf(found.Size())}, panel: found}, nil
}

// Intact reports whether all that the panel holds can still be read.
func (o opened) Intact() (bool, error) {
	_, err := o.panel.Read(context.Background(), o.Jobs)
	return err == nil, nil
}

func (o opened) Restore(ctx context.Context, key *mode.Key) (mode.Restored, error) {
	data, err := o.panel.Read(ctx, o.Jobs)
	if errors.Is(err, panel.ErrDamaged) {
		return mode.Restored{}, o.whyUnreadable()
	} else if err != nil {
		return mode.Restored{}, err
	}
	salt, err := saltIn(data)
	if err != nil {
		return mode.Restored{}, err
	}
	c, err := unseal(key, salt, data)
	if err != nil {
		return mode.Restored{}, err
	}

	o.Ignore("a panel needs only its seed", mode.OptionRegions, mode.OptionOriginalSize)
	restored := mode.Restored{Header: c.describe(o.Says.Salted(salt))}
	if c.hasPatches() {
		restored.Image, err = o.patched(c)
		return restored, err
	}
	restored.File, restored.Extension = c.file, c.extension
	restored.Verified, restored.Identical = true, c.kind == theOriginal
	return restored, nil
}

func (o opened) whyUnreadable() error {
	size := o.panel.Size()
	arrived := int(math.Round(o.panel.Scale() * float64(size.X)))
	needed := int(panel.LeastScale * float64(size.X))
	switch {
	case arrived < needed:
		return fault.New(ErrUnreadable, "its panel is too small to read: it arrived at %d pixels, and needs %d",
			arrived, needed)
	case o.panel.Lacks(image.Rectangle{Max: size}):
		return fault.New(ErrUnreadable, "its panel is too damaged to read: a part of it was cropped off")
	}
	return fault.New(ErrUnreadable, "its panel is too damaged to read: it was compressed too hard, or drawn over")
}

// patched returns the picture beside the panel, at the size at which it was sent, with its regions back.
func (o opened) patched(c contents) (*imgio.Image, error) {
	corners := patchesOf(c.covers, c.fitted)
	size := sheetSize(len(corners))
	decoding := &imgio.DecodeOptions{MaxPixels: int64(size.X * size.Y), Jobs: o.Jobs, Tiled: true}
	sheet, err := imgio.Decode(bytes.NewReader(c.file), decoding)
	if err != nil || sheet.Size() != size {
		return nil, errContents
	}
	sheet, _ = sheet.Convert(raster.RGB8)

	above := image.Pt(0, -panelTop(c.fitted.Y))
	inPatches := image.Rect(0, 0, roundUp(c.fitted.X, patchSide), roundUp(c.fitted.Y, patchSide))
	picture := o.panel.Beside(inPatches.Add(above), o.Jobs)
	scatter(picture, sheet, corners)

	whole := image.Rectangle{Max: c.fitted}
	o.Note(mode.NoteUnverified, "the regions are verified, and the picture around them is as it arrived")
	if o.panel.Lacks(whole.Add(above)) {
		o.Note(imgio.NoteInexact, "a part of that picture was cropped off, and shows as streaks")
	}
	picture = rects.CutOut(picture, whole).Narrow()
	if c.kind == thePatchesTransposed {
		picture = picture.Turned(raster.Transposed, o.Jobs)
	}
	return picture, nil
}
