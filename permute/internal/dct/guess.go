package dct

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// This file restores a JPEG that was scrambled by dct and has lost its header.

// guesses tries the picture's own key, and then format 2. Only that has regions with no marks.
func guesses(c *mode.Call, file *mode.File) ([]mode.Guess, error) {
	switch asked := c.Scheme.Named(); {
	case asked && file.Format != imgio.JPEG:
		return nil, fmt.Errorf("%w, and this file is none; get the JPEG as it was written", ErrNotJPEG)
	case !asked && (file.Format != imgio.JPEG || c.OriginalSize != image.Point{} || c.IsStudy()):
		return nil, nil
	}
	f, err := jpegfile.In(file)
	if err != nil {
		return nil, err
	}
	scrambled, err := file.Blocks()
	if err != nil {
		return nil, err
	}
	b := blind{call: c, file: f, scrambled: scrambled}
	whole := b.inFormat2([]regionSet{{orientation: f.Orientation()}})
	switch {
	case len(c.Regions) > 0:
		placings, err := likelyPlacings(c, f)
		return []mode.Guess{b.inFormat2(placings)}, err
	case c.OldFormat:
		return []mode.Guess{whole}, nil
	}
	return []mode.Guess{b.byOwnKey, whole}, nil
}

// A blind is a JPEG without a header.
type blind struct {
	call      *mode.Call
	file      jpegfile.File
	scrambled *jpeg.Coefficients
}

func (b blind) byOwnKey(ctx context.Context) (looks.Judgement, func() mode.Restored, error) {
	salt := saltOf(b.scrambled, b.call.Jobs)
	plain, err := join(ctx, b.scrambled, b.call.Stretch(salt), b.call.Jobs)
	if err != nil {
		return looks.Judgement{}, nil, err
	}
	finish := func() mode.Restored {
		h := b.file.Describe(mode.SchemeNamed(name), nil).Salted(salt)
		return b.file.PictureOnly(b.call, h, plain, b.file.Orientation())
	}
	return judge(plain, nil), finish, nil
}

// inFormat2 returns the guess that takes the best of several placings of the regions.
func (b blind) inFormat2(placings []regionSet) mode.Guess {
	return func(ctx context.Context) (best looks.Judgement, finish func() mode.Restored, _ error) {
		tied := false
		for _, regions := range placings {
			plain, err := regions.undoFormat2(ctx, b.file, b.scrambled, b.call.Key, b.call.Jobs)
			if err != nil {
				return looks.Judgement{}, nil, err
			}
			next := judge(plain, regions.grids(b.file))
			if finish != nil && !next.Beats(best) {
				tied = tied || next == best
				continue
			}
			best, tied = next, false
			finish = func() mode.Restored {
				if tied {
					b.call.Note(mode.NoteUnverified, "the regions fit more than one orientation, so the result may be turned")
				}
				// A picture's own key would not have fitted after that. This one does.
				b.call.Note(imgio.NoteInexact, "if the JPEG was compressed again, the result is not exact")
				h := b.file.Describe(mode.SchemeNamed(name), regions.list)
				return b.file.PictureOnly(b.call, h, plain, regions.orientation)
			}
		}
		return best, finish, nil
	}
}

// likelyPlacings returns where the given regions may lie in a JPEG. One that seems
// upright may have lost its orientation with its header, so then all eight are
// tried, the common ones first.
func likelyPlacings(c *mode.Call, f jpegfile.File) ([]regionSet, error) {
	orientations := []jpegfile.Orientation{f.Orientation()}
	if f.Orientation() == jpegfile.Upright {
		orientations = append(orientations, jpegfile.TurnRight, jpegfile.TurnLeft, jpegfile.TurnHalf,
			jpegfile.MirrorAcross, jpegfile.MirrorDown, jpegfile.Transpose, jpegfile.Transverse)
	}
	var placings []regionSet
	for _, o := range orientations {
		if regions, err := placeRegions(c.Regions, f, o); err == nil {
			placings = append(placings, regions)
		}
	}
	if len(placings) == 0 {
		_, err := placeRegions(c.Regions, f, f.Orientation())
		return nil, err
	}
	return placings, nil
}

// judge looks at the small picture that the means of the first component's blocks make: at some
// regions of it, or with none at all of it. Each region has a rectangle for each component.
func judge(blocks *jpeg.Coefficients, regions [][]image.Rectangle) (j looks.Judgement) {
	plane := blocks.Planes[0]
	means := imgio.New(plane.Columns, plane.Rows, header.LayoutNamed("gray16"))
	for i, dc := range plane.DC {
		binary.BigEndian.PutUint16(means.Pix()[2*i:], uint16(dc)+1<<15) // so that its sign is the highest bit
	}
	var list rects.List
	for _, grids := range regions {
		list = append(list, grids[0])
	}
	for _, part := range list.Parts(means) {
		null := looks.NullOf(permute.Scheme{}, part.Size())
		null.MaskPitch = 1
		j = j.And(looks.Against(part, null))
	}
	return j
}
