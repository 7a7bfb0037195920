package mosaic

import (
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// LabelLost says what has happened to a mosaic in which no label can be found.
const LabelLost = "it was cropped into its cells, or lost its label, and no part of it can be restored"

// A headed is a mosaic that is known by its header.
type headed struct{ mode.Known }

// Intact does not compare sizes, since the header has that of the picture and not the mosaic's.
func (h headed) Intact() (bool, error) {
	m, err := h.File.Image()
	return err == nil && h.isExact(m), err
}

func (h headed) isExact(m *imgio.Image) bool {
	return h.Says.Checksum != "" && header.Checksum(m, h.Jobs) == h.Says.Checksum
}

func (h headed) Restore(ctx context.Context, key *mode.Key) (mode.Restored, error) {
	_, hidden, err := h.Unlock(key)
	if err != nil {
		return mode.Restored{}, err
	}
	found, err := readLabel(h.Job, h.File)
	if errors.Is(err, header.ErrNone) {
		return mode.Restored{}, fmt.Errorf("the mosaic has %w: %s", mode.ErrEdited, LabelLost)
	} else if err != nil {
		return mode.Restored{}, err
	}
	found.headed, found.hidden = h, hidden
	return found.Restore(ctx, key)
}

// A labelled is a mosaic whose label has been found.
type labelled struct {
	headed
	location  Location
	labelSays header.Header
	hidden    header.Records // none without a header
}

// readLabel searches a file. If it finds no label, its error wraps header.ErrNone.
func readLabel(j mode.Job, f *mode.File) (labelled, error) {
	m, err := f.Image()
	if err != nil {
		return labelled{}, err
	}
	location, err := Find(m, j.Jobs)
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
		return labelled{}, header.ErrNone
	}
	h := header.Header{Version: label.Version, Scheme: scheme, Width: label.Size.X, Height: label.Size.Y}
	if !label.Short {
		h = h.Salted(label.Salt)
	}
	h.Frames, h.Type = len(m.Frames), m.Type()
	known := mode.Known{Job: j, File: f, Says: h}
	return labelled{headed: headed{known}, location: location, labelSays: h}, nil
}

// find yields to options that are meant for another mode, since a mosaic keeps its label when a
// part of it is scrambled again.
func find(j mode.Job, f *mode.File) (mode.Opened, error) {
	found, err := readLabel(j, f)
	asksForAnother := j.Scheme.Stages()[0] != name && (j.Scheme.Named() || len(j.Regions) > 0)
	if err == nil && asksForAnother {
		j.Note(mode.NoteHasLabel, "the image has a mosaic's label")
		return nil, header.ErrNone
	}
	return found, err
}

// LooksCropped reports whether an image without a label looks like what is left of a mosaic.
func LooksCropped(m *imgio.Image, jobs int) bool {
	_, err := Find(m, jobs)
	return errors.Is(err, errCutLabel) || HasCells(m)
}

func (l labelled) Restore(ctx context.Context, key *mode.Key) (mode.Restored, error) {
	at := l.location
	own := key.For(l.labelSays)
	if labelCheck(own, at.Label) != at.Label.Check {
		return mode.Restored{}, header.ErrWrongKey
	}
	m := at.Image
	l.Ignore("a mosaic knows its own size", mode.OptionOriginalSize)
	if at.Cropped && !l.Anyway {
		return mode.Restored{}, mode.Edited("cropped into its cells")
	}
	if err := l.CheckSize("restored picture", at.RestoredSize(), len(m.Frames)); err != nil {
		return mode.Restored{}, err
	}

	verified, lossy := l.isExact(m), m.Lossy
	if l.Signed != nil {
		// An editor may have changed the type.
		if converted, exact := m.Convert(l.Signed.Layout); exact {
			m = converted
		}
	}
	pieces, err := dealPieces(ctx, own, at.Label, len(m.Frames))
	if err != nil {
		return mode.Restored{}, err
	}
	m, joins := at.Restore(m.Expand(), pieces, l.Jobs)
	lacksABand := !verified && !joins && at.MayLackABand && !at.Cropped
	if lacksABand && !l.Anyway {
		return mode.Restored{}, mode.Edited("cut, so that a band of it is missing and its cells do not join")
	}
	if !verified {
		noteInexact(l.Job, at, joins, lossy, l.Says.Checksum != "")
	}
	if space := at.Label.Space; space > 0 && l.Signed == nil {
		m = spaces[space-1].InSRGB(m, l.Jobs)
	}

	// With no header there are no records, and the chat app's own metadata is dropped.
	restored := mode.Restored{Header: l.Says, Image: l.hidden.Restore(m), Format: l.hidden.Format()}
	if m.Size() != at.Label.Size {
		restored.Image.Meta = restored.Image.Meta.Resampled()
	}
	restored.Verified = verified
	restored.LooksScrambled = lacksABand || at.Cropped && !joins
	return restored, nil
}

func noteInexact(j mode.Job, l Location, joins, lossy, hasChecksum bool) {
	size := l.RestoredSize()
	switch {
	case l.Cropped:
		j.Note(imgio.NoteInexact, "the mosaic was cropped into its cells, so parts of the picture are missing")
	case !joins:
		j.Note(imgio.NoteInexact, "many cells do not join their neighbours, as happens if a mosaic is drawn on")
	case !l.Unscaled():
		j.Note(imgio.NoteInexact, "the mosaic arrived at %.0f%% of its size, so the picture is %d×%d and not exact",
			math.Round(100*l.Scale()), size.X, size.Y)
	case lossy:
		j.Note(imgio.NoteInexact, "the mosaic went through lossy compression, "+
			"so the result is close to the original and not exact")
	case hasChecksum:
		j.Note(imgio.NoteInexact, "the mosaic was edited, trimmed or given a border, so the result may not be exact")
	default:
		j.Note(mode.NoteUnverified, "the mosaic has no checksum, so the seed is right but the pixels are unverified")
	}
}
