package jpegfile

import (
	"bytes"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// Original returns the file that was scrambled, from its blocks and from the records that
// f's header hides. The blocks have been checked against that header.
func (f File) Original(
	c *mode.Call, h header.Header, plain *jpeg.Coefficients, hidden header.Records,
) (mode.Restored, error) {
	record, promisesFile := hidden.Find(fileRecord)
	if !promisesFile { // It was stripped when it was scrambled.
		segments := segmentsIn(hidden)
		if !c.Strip {
			segments = append(segments, f.profile()...)
		}
		restored := Restored(c, h, Encode(c, plain, segments))
		restored.Verified = true
		return restored, nil
	}

	data := rebuild(record, plain, c.Jobs)
	switch {
	case data == nil && !c.Anyway:
		return mode.Restored{}, mode.Edited("changed so that the original file fails its hash")
	case data == nil:
		return f.PictureOnly(c, h, plain, f.Orientation()), nil
	}

	strips := c.Strip && c.Allows(imgio.JPEG)
	if strips {
		original, err := Read(c, bytes.NewReader(data))
		if err != nil {
			return mode.Restored{}, err
		}
		data = Encode(c, plain, essentialSegments(original))
	}
	restored := Restored(c, h, data)
	restored.Verified, restored.Identical = true, !strips
	return restored, nil
}

// PictureOnly returns a new JPEG of some blocks, where the original cannot be had.
func (f File) PictureOnly(c *mode.Call, h header.Header, plain *jpeg.Coefficients, o Orientation) mode.Restored {
	lost := "its metadata"
	if h.Regions == "" {
		lost += " or orientation"
	}
	c.Note(imgio.NoteLeftOut, "only the picture could be restored, without %s", lost)
	return Restored(c, h, Encode(c, plain, f.Appearance(o)))
}

// Restored returns a JPEG as a mode's result.
func Restored(c *mode.Call, h header.Header, file []byte) mode.Restored {
	const reason = "the JPEG's own blocks come back"
	c.Ignore(reason, mode.OptionQuality, mode.OptionOriginalSize)
	if c.Allows(imgio.JPEG) {
		c.Ignore(reason, mode.OptionFrame)
	}
	return mode.Restored{Header: h, File: file, Format: imgio.JPEG}
}
