package codec

import (
	"bytes"
	"cmp"
	"slices"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
)

// This file has the ways in which a reader says what writing a picture again would lose.

// LossOfTiming is lost by an animation of one frame, which is written as a still picture.
const LossOfTiming = "its timing as an animation"

// Loses tells the caller of one such thing.
func (d *Decoder) Loses(what string) {
	if d.Lose != nil {
		d.Lose(what)
	}
}

// CheckText tells of zeros inside a text, which metadata does not keep.
func (d *Decoder) CheckText(text []byte) {
	if bytes.IndexByte(bytes.TrimRight(text, "\x00"), 0) >= 0 {
		d.Loses("the zero bytes inside a text")
	}
}

// CheckUnused tells of the file's bytes outside the spans that a reader used. It sorts them.
func (d *Decoder) CheckUnused(used []raw.Span) error {
	if d.Lose == nil {
		return nil
	}
	fileSize := d.File.Size()
	used = append(used, raw.Span{Start: fileSize})
	slices.SortFunc(used, func(a, b raw.Span) int { return cmp.Compare(a.Start, b.Start) })

	var unused, covered int64
	for _, span := range used {
		gap := raw.Span{Start: covered, Size: min(span.Start, fileSize) - covered}
		isPadding, err := d.isPadding(gap)
		if err != nil {
			return err
		}
		if !isPadding {
			unused += gap.Size
		}
		covered = max(covered, span.End())
	}
	if unused > 0 {
		d.Loses("data that is no part of its picture (" + meta.SizeName(unused) + ")")
	}
	return nil
}

// isPadding reports whether a gap is all zeros, or only aligns what follows it.
func (d *Decoder) isPadding(gap raw.Span) (bool, error) {
	const alignment = 4 // writers leave any bytes before such a boundary
	aligns := gap.Size < alignment && gap.End()%2 == 0 && gap.End() < d.File.Size()
	if aligns {
		return true, nil
	}
	for offset := gap.Start; offset < gap.End(); offset += raw.PieceSize {
		piece, err := d.Bytes(offset, min(raw.PieceSize, gap.End()-offset))
		if err != nil || len(bytes.TrimLeft(piece, "\x00")) > 0 {
			return false, err
		}
	}
	return true, nil
}
