package dct

import (
	"bytes"
	"context"
	"fmt"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// restore restores a JPEG by its header.
func restore(ctx context.Context, c *mode.Call, file *mode.File, secrets mode.Secrets) (mode.Restored, error) {
	h := file.Signed
	if file.Format != imgio.JPEG {
		return mode.Restored{}, mode.Edited("converted from JPEG, and no part of it can be restored")
	}
	f, err := pictureIn(file)
	if err != nil {
		return mode.Restored{}, err
	}
	if image.Pt(f.Width, f.Height) != h.Size() {
		return mode.Restored{}, mode.Edited(fmt.Sprintf("resized, cropped or turned from %d×%d to %d×%d, "+
			"and no part of it can be restored", h.Width, h.Height, f.Width, f.Height))
	}
	regions, err := regionsIn(f, h.Rects, secrets.Hidden)
	if err != nil {
		return mode.Restored{}, err
	}
	c.NoteOtherScheme(h.Header)
	c.NoteOtherRegions(h.Header, regions.orientation.uprightSize(f))

	scrambled, how, err := blocksAndPlan(ctx, c, f, secrets.Key, regions, true)
	if err != nil {
		return mode.Restored{}, err
	}
	intact := blockChecksum(scrambled) == h.Checksum
	if !intact {
		if err := c.Accept("compressed again, edited or damaged"); err != nil {
			return mode.Restored{}, err
		}
	}
	plain, err := scrambled.Rearranged(how, c.Jobs)
	if err != nil {
		return mode.Restored{}, err
	}

	record, promisesFile := secrets.Hidden.Find(fileRecord)
	if !promisesFile {
		segments := segmentsIn(secrets.Hidden)
		if len(regions.list) > 0 && !c.Strip {
			segments = append(segments, profileSegments(f)...)
		}
		return asJPEG(c, h.Header, encode(c, plain, segments)), nil
	}
	if intact {
		if original := rebuild(record, plain, c.Jobs); original != nil {
			return asOriginal(c, h.Header, original, plain)
		}
		if !c.Anyway {
			return mode.Restored{}, mode.Edited("changed so that the original file fails its hash")
		}
	}
	lost := "its metadata"
	if len(regions.list) == 0 {
		lost += " or orientation"
	}
	c.Note(imgio.NoteLeftOut, "only the picture could be restored, without %s", lost)
	return asJPEG(c, h.Header, encode(c, plain, regions.visibleSegments(f))), nil
}

// asOriginal returns the very file that was scrambled, unless it is to be stripped.
func asOriginal(c *mode.Call, h header.Header, original []byte, plain *jpeg.Coefficients) (mode.Restored, error) {
	if !c.Strip || !c.Allows(imgio.JPEG) {
		restored := asJPEG(c, h, original)
		restored.Verified = c.Allows(imgio.JPEG)
		return restored, nil
	}
	f, err := read(c, original)
	if err != nil {
		return mode.Restored{}, err
	}
	return asJPEG(c, h, encode(c, plain, essentialSegments(f))), nil
}

func asJPEG(c *mode.Call, h header.Header, file []byte) mode.Restored {
	const reason = "the scheme dct gives back the JPEG's own blocks"
	c.Ignore(reason, mode.OptionQuality, mode.OptionOriginalSize)
	if c.Allows(imgio.JPEG) {
		c.Ignore(reason, mode.OptionFrame)
	}
	return mode.Restored{Header: h, File: file, Format: imgio.JPEG}
}

// encode returns a new file of some blocks and segments.
func encode(c *mode.Call, blocks *jpeg.Coefficients, segments []jpeg.Segment) []byte {
	var file bytes.Buffer
	_ = blocks.Encode(c.Jobs).Write(&file, segments...) // a Buffer takes everything
	return file.Bytes()
}
