package jpegfile

import (
	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// Original returns the file that was scrambled, from its blocks and from the records that
// f's header hides. The blocks have been checked against that header.
func (f File) Original(
	j mode.Job, h header.Header, plain *jpeg.Coefficients, hidden header.Records,
) (mode.Restored, error) {
	record, promisesFile := hidden.Find(fileRecord)
	if !promisesFile { // It was stripped when it was scrambled.
		segments := segmentsIn(hidden)
		if !j.Strip {
			segments = append(segments, f.profile()...)
		}
		restored := Restored(j, h, Encode(j, plain, segments))
		restored.Verified = true
		return restored, nil
	}

	data := rebuild(record, plain, j.Jobs)
	switch {
	case data == nil && !j.Anyway:
		return mode.Restored{}, mode.Edited("changed so that the original file fails its hash")
	case data == nil:
		return f.PictureOnly(j, h, plain, f.Orientation()), nil
	}
	return Verified(j, h, data)
}

// Verified returns a JPEG that is known to be the original, stripped if the job asks for that.
func Verified(j mode.Job, h header.Header, data []byte) (mode.Restored, error) {
	strips := j.Strip && j.Allows(imgio.JPEG)
	if strips {
		original, err := Read(j, data)
		if err != nil {
			return mode.Restored{}, err
		}
		data = Encode(j, original.Blocks, essentialSegments(original))
	}
	restored := Restored(j, h, data)
	restored.Verified, restored.Identical = true, !strips
	return restored, nil
}

// PictureOnly returns a new JPEG of some blocks, where the original cannot be had.
func (f File) PictureOnly(j mode.Job, h header.Header, plain *jpeg.Coefficients, o Orientation) mode.Restored {
	lost := "its metadata"
	if h.Regions == "" {
		lost += " or orientation"
	}
	j.Note(imgio.NoteLeftOut, "only the picture could be restored, without %s", lost)
	return Restored(j, h, Encode(j, plain, f.Appearance(o)))
}

// Restored returns a JPEG as a mode's result.
func Restored(j mode.Job, h header.Header, file []byte) mode.Restored {
	const reason = "the JPEG's own blocks come back"
	j.Ignore(reason, mode.OptionQuality, mode.OptionOriginalSize)
	if j.Allows(imgio.JPEG) {
		j.Ignore(reason, mode.OptionFrame)
	}
	return mode.Restored{Header: h, File: file, Format: imgio.JPEG}
}
