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

const labelLost = "it was cropped into its cells, turned, or lost its label, and no part of it can be restored"

// A labelled mosaic is one that has been found in a file.
type labelled struct {
	Location
	header header.Header // as far as the label tells it
}

// readLabel searches a file once. If it finds no label, its error wraps header.ErrNone.
func readLabel(f *mode.File) (labelled, error) {
	if found, ok := f.Mark.(labelled); ok {
		return found, nil
	}
	m, err := f.Image()
	if err != nil {
		return labelled{}, err
	}
	location, err := Find(m)
	if err != nil {
		return labelled{}, err
	}
	if location.Version > header.NewestFormat {
		return labelled{}, header.NeedsNewer("its label has format %d, and this version reads up to format %d",
			location.Version, header.NewestFormat)
	}
	scheme, err := mosaicScheme(location.Cells)
	if err != nil {
		return labelled{}, ErrNoLabel
	}
	size := location.Label.Size
	h := header.Header{Version: location.Version, Scheme: scheme, Width: size.X, Height: size.Y}
	h.Frames, h.Type = len(m.Frames), m.Type()
	found := labelled{Location: location, header: h}
	f.Mark = found
	return found, nil
}

func isAskedFor(c *mode.Call) bool { return c.Scheme.Stages()[0] == name }

// asksForAnother reports whether the options are meant for a file that is no mosaic.
func asksForAnother(c *mode.Call) bool {
	return !isAskedFor(c) && (c.Scheme != permute.Scheme{} || len(c.Regions) > 0)
}

// recognise yields to the options, since a mosaic keeps its label when a part of it is scrambled again.
func recognise(c *mode.Call, f *mode.File) (header.Header, error) {
	found, err := readLabel(f)
	if err == nil && asksForAnother(c) {
		c.Note(mode.NoteHasLabel, "the image has a mosaic's label")
		return header.Header{}, header.ErrNone
	}
	return found.header, err
}

// suspect restores nothing, since the label is lost. Other scrambled pictures may look
// like the remains of a mosaic, so their modes get their turn first.
func suspect(_ context.Context, c *mode.Call, f *mode.File) (mode.Restored, error) {
	if isAskedFor(c) {
		return mode.Restored{}, fmt.Errorf("the image is no mosaic, or has %w: %s", mode.ErrEdited, labelLost)
	}
	m, err := f.Image()
	if err != nil {
		return mode.Restored{}, err
	}
	if !asksForAnother(c) && (errors.Is(f.Unknown, ErrCutLabel) || HasCells(m)) {
		f.Suspicion = fmt.Errorf("the image looks like a mosaic that has %w: %s", mode.ErrEdited, labelLost)
	}
	return mode.Restored{}, mode.ErrOtherMode
}

// unlock checks the key against the header, if there is one, and against the label.
func unlock(c *mode.Call, f *mode.File) (secrets mode.Secrets, err error) {
	secrets.Key = c.Key
	if f.Signed != nil {
		secrets, err = mode.OpenHeader(c, f)
		if err != nil {
			return mode.Secrets{}, err
		}
	}
	found, err := readLabel(f)
	if errors.Is(err, header.ErrNone) {
		return mode.Secrets{}, fmt.Errorf("the mosaic has %w: %s", mode.ErrEdited, labelLost)
	} else if err != nil {
		return mode.Secrets{}, err
	}
	if _, seeded := c.Key.Seed(); !seeded || labelCheck(secrets.Key, found.Label) != found.Check {
		return mode.Secrets{}, header.ErrWrongKey
	}
	return secrets, nil
}

func restore(ctx context.Context, c *mode.Call, f *mode.File, secrets mode.Secrets) (mode.Restored, error) {
	m, err := f.Image()
	if err != nil {
		return mode.Restored{}, err
	}
	found, err := readLabel(f)
	if err != nil {
		return mode.Restored{}, err
	}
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

	verified := f.Header.Checksum != "" && header.Checksum(m, c.Jobs) == f.Header.Checksum
	if !verified {
		noteInexact(c, found.Location, m.Lossy, f.Header.Checksum != "")
	}
	if f.Signed != nil {
		// An editor may have changed the type.
		if converted, exact := m.Convert(f.Signed.Layout); exact {
			m = converted
		}
	}
	pieces, err := dealPieces(ctx, secrets.Key, found.Layout, len(m.Frames))
	if err != nil {
		return mode.Restored{}, err
	}
	m = found.Restore(m.Expand(), pieces, c.Jobs)

	// With no header there are no header.Records, and the chat app's own metadata is dropped.
	return mode.Restored{Header: f.Header, Image: secrets.Hidden.Restore(m), Verified: verified}, nil
}

func noteInexact(c *mode.Call, l Location, lossy, hasChecksum bool) {
	size := l.RestoredSize()
	switch {
	case l.Cropped:
		c.Note(imgio.NoteInexact, "the mosaic was cropped into its cells, so parts of the picture are missing")
	case !l.Unscaled():
		c.Note(imgio.NoteInexact, "the mosaic arrived at %.0f%% of its size, so the picture is %d×%d and not exact",
			math.Round(100*l.Scale()), size.X, size.Y)
	case lossy:
		c.Note(imgio.NoteInexact, "the mosaic went through lossy compression, "+
			"so the result is close to the original and not exact")
	case hasChecksum:
		c.Note(imgio.NoteInexact, "the mosaic was edited or given a border, so the result may not be exact")
	default:
		c.Note(mode.NoteUnverified, "the mosaic has no checksum, so the seed is right but the pixels are unverified")
	}
}
