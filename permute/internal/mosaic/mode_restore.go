package mosaic

import (
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

const labelLost = "it was cropped into its cells, or lost its label, and no part of it can be restored"

// A labelled mosaic is one that has been found in a file.
type labelled struct {
	Location
	header header.Header // as far as the label tells it
}

// readLabel searches a file once. If it finds no label, its error wraps header.ErrNone.
func readLabel(c *mode.Call, f *mode.File) (labelled, error) {
	if found, ok := f.Mark.(labelled); ok {
		return found, nil
	}
	m, err := f.Image()
	if err != nil {
		return labelled{}, err
	}
	location, err := Find(m, c.Jobs)
	if err != nil {
		return labelled{}, err
	}
	label := location.Label
	if label.Version > version || label.Short && label.Version == version || label.Space > len(spaces) {
		return labelled{}, header.NeedsNewer("its label is of a kind that this version does not read, in format %d",
			label.Version)
	}
	scheme, err := mosaicScheme(label.Cells)
	if err != nil {
		return labelled{}, ErrNoLabel
	}
	h := header.Header{Version: label.Version, Scheme: scheme, Width: label.Size.X, Height: label.Size.Y}
	if !label.Short {
		h = h.Salted(label.Salt)
	}
	h.Frames, h.Type = len(m.Frames), m.Type()
	found := labelled{Location: location, header: h}
	f.Mark = found
	return found, nil
}

func isAskedFor(c *mode.Call) bool { return c.Scheme.Stages()[0] == name }

// asksForAnother reports whether the options are meant for a file that is no mosaic.
func asksForAnother(c *mode.Call) bool {
	return !isAskedFor(c) && (c.Scheme.Named() || len(c.Regions) > 0)
}

// recognise yields to the options, since a mosaic keeps its label when a part of it is scrambled again.
func recognise(c *mode.Call, f *mode.File) (header.Header, error) {
	found, err := readLabel(c, f)
	if err == nil && asksForAnother(c) {
		c.Note(mode.NoteHasLabel, "the image has a mosaic's label")
		return header.Header{}, header.ErrNone
	}
	return found.header, err
}

// suspect has no guess, since the label is lost. Other scrambled pictures may look
// like the remains of a mosaic, so it speaks only if their modes fail.
func suspect(c *mode.Call, f *mode.File) ([]mode.Guess, error) {
	if isAskedFor(c) {
		return nil, fmt.Errorf("the image is no mosaic, or has %w: %s", mode.ErrEdited, labelLost)
	}
	f.Suspicion = func() error {
		m, err := f.Image()
		if err == nil && !asksForAnother(c) && (errors.Is(f.Unknown, ErrCutLabel) || HasCells(m)) {
			return fmt.Errorf("the image looks like a mosaic that has %w: %s", mode.ErrEdited, labelLost)
		}
		return err
	}
	return nil, nil
}

// unlock checks the key against the header, if there is one, and against the label.
func unlock(c *mode.Call, f *mode.File) (secrets mode.Secrets, err error) {
	if f.Signed != nil {
		secrets, err = mode.OpenHeader(c, f)
		if err != nil {
			return mode.Secrets{}, err
		}
	}
	found, err := readLabel(c, f)
	if errors.Is(err, header.ErrNone) {
		return mode.Secrets{}, fmt.Errorf("the mosaic has %w: %s", mode.ErrEdited, labelLost)
	} else if err != nil {
		return mode.Secrets{}, err
	}
	secrets.Key = c.KeyOf(found.header)
	if c.Tours || labelCheck(secrets.Key, found.Label) != found.Label.Check {
		return mode.Secrets{}, header.ErrWrongKey
	}
	return secrets, nil
}

func restore(ctx context.Context, c *mode.Call, f *mode.File, secrets mode.Secrets) (mode.Restored, error) {
	found, err := readLabel(c, f)
	if err != nil {
		return mode.Restored{}, err
	}
	m := found.Image
	if !isAskedFor(c) || c.Scheme.Cells() != (permute.Scheme{}).Cells() {
		c.NoteOtherScheme(found.header)
	}
	c.Ignore("a mosaic knows its own size", mode.OptionOriginalSize)
	if found.Cropped && !c.Anyway {
		return mode.Restored{}, mode.Edited("cropped into its cells")
	}
	if err := c.CheckSize("restored picture", found.RestoredSize(), len(m.Frames)); err != nil {
		return mode.Restored{}, err
	}

	verified, lossy := isExact(c, f, m), m.Lossy
	if f.Signed != nil {
		// An editor may have changed the type.
		if converted, exact := m.Convert(f.Signed.Layout); exact {
			m = converted
		}
	}
	pieces, err := dealPieces(ctx, secrets.Key, found.Label, len(m.Frames))
	if err != nil {
		return mode.Restored{}, err
	}
	m, joins := found.Restore(m.Expand(), pieces, c.Jobs)
	lacksABand := !verified && !joins && found.MayLackABand && !found.Cropped
	if lacksABand && !c.Anyway {
		return mode.Restored{}, mode.Edited("cut, so that a band of it is missing and its cells do not join")
	}
	if !verified {
		noteInexact(c, found.Location, joins, lossy, f.Header.Checksum != "")
	}
	if space := found.Label.Space; space > 0 && f.Signed == nil {
		m = spaces[space-1].inSRGB(m, c.Jobs)
	}

	// With no header there are no records, and the chat app's own metadata is dropped.
	restored := mode.Restored{Header: f.Header, Image: secrets.Hidden.Restore(m), Format: secrets.Hidden.Format()}
	restored.Verified, restored.LooksScrambled = verified, lacksABand
	return restored, nil
}

func noteInexact(c *mode.Call, l Location, joins, lossy, hasChecksum bool) {
	size := l.RestoredSize()
	switch {
	case l.Cropped:
		c.Note(imgio.NoteInexact, "the mosaic was cropped into its cells, so parts of the picture are missing")
	case !joins:
		c.Note(imgio.NoteInexact, "many cells do not join, so the mosaic may have been drawn on or retouched")
	case !l.Unscaled():
		c.Note(imgio.NoteInexact, "the mosaic arrived at %.0f%% of its size, so the picture is %d×%d and not exact",
			math.Round(100*l.Scale()), size.X, size.Y)
	case lossy:
		c.Note(imgio.NoteInexact, "the mosaic went through lossy compression, "+
			"so the result is close to the original and not exact")
	case hasChecksum:
		c.Note(imgio.NoteInexact, "the mosaic was edited, trimmed or given a border, so the result may not be exact")
	default:
		c.Note(mode.NoteUnverified, "the mosaic has no checksum, so the seed is right but the pixels are unverified")
	}
}
