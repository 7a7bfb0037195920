package envelope

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/otherkeys"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/blind"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// Decrypt reads a scrambled image from src and writes the restored one to dst.
// From a sealed image, and from a JPEG that stayed a JPEG, it writes the original file,
// unless that is a picture that can be read and another format is asked for. Any
// other picture comes back in its own format where that is exact, and otherwise as a PNG.
// Nothing is written before the key and the pixels have been checked.
//
// Panels, mosaics and sealed regions are restored by the marks in their pixels. Any other image
// that has lost its header is restored unverified, if the result looks like a picture.
func Decrypt(ctx context.Context, dst io.Writer, src io.Reader, key permute.Key, opts *Options) (Result, error) {
	result, _, err := decryptTo(ctx, dst, src, key, opts)
	return result, err
}

func decryptTo(
	ctx context.Context, dst io.Writer, src io.Reader, key permute.Key, opts *Options,
) (Result, header.Origin, error) {
	ctx, stopPlanning := context.WithCancel(ctx) // in case the file proves unreadable
	defer stopPlanning()

	j, err := opts.begin(Restoring, key)
	if err != nil {
		return Result{}, header.Origin{}, err
	}
	f, err := scrambledFile(j, src)
	if err != nil {
		return Result{}, header.Origin{}, err
	}
	first := mode.NewKey(key)
	f.OnSized(func(width, height int, meta imgio.Metadata) {
		h, err := header.Parse(header.Find(meta))
		if err != nil || j.Jobs == 1 {
			return
		}
		if prepare := Header(h.Header).mode().Prepare; prepare != nil {
			go prepare(ctx, j, first, h, image.Pt(width, height))
		}
	})
	restored, err := restore(ctx, j, first, f)
	if err != nil {
		return Result{}, header.Origin{}, err
	}
	noteOtherScheme(j, restored.Header)
	result, err := write(j, dst, restored)
	return result, restored.Origin, err
}

// restore restores a file by its mode, or else by guessing.
func restore(ctx context.Context, j mode.Job, key *mode.Key, f *mode.File) (mode.Restored, error) {
	opened, err := open(j, f)
	if errors.Is(err, ErrNoHeader) {
		return blind.Restore(ctx, j, append([]*mode.Key{key}, otherKeys(ctx)...), f)
	} else if err != nil {
		return mode.Restored{}, err
	}

	restored, err := opened.Restore(ctx, key)
	if err == nil && opened.Header().HasOrigin {
		restored.Origin, err = opened.Origin(key)
	}
	if errors.Is(err, ErrWrongKey) {
		for _, other := range otherKeys(ctx) {
			if restored, err := opened.Restore(ctx, other); !errors.Is(err, ErrWrongKey) {
				return restored, err
			}
		}
	}
	return restored, err
}

func otherKeys(ctx context.Context) (keys []*mode.Key) {
	for _, key := range otherkeys.From[permute.Key](ctx) {
		keys = append(keys, mode.NewKey(key))
	}
	return keys
}

// noteOtherScheme says so if the scheme that was given, or an option in it, was not used.
func noteOtherScheme(j mode.Job, h header.Header) {
	differs := j.Scheme.Named() && j.Scheme.String() != h.Scheme.String()

	// A mode's word alone leaves its options to the file.
	namesOnlyItsMode := j.Names(Header(h).mode()) && j.Scheme.Cells() == permute.Scheme{}.Cells()
	switch {
	case h.Sealed: // Its mode has said that no scheme applies.
	case differs && !namesOnlyItsMode && !h.Tours:
		j.Note(NoteIgnored, "used the header's scheme, %v, and not the one given", h.Scheme)
	default:
		noteIdleOptions(j, j.Scheme, h.Scheme)
	}
}

// write writes what a mode has restored, as the options ask.
func write(j mode.Job, dst io.Writer, restored mode.Restored) (Result, error) {
	extension := cmp.Or(restored.Extension, string(restored.Format))
	m, err := pictureToWrite(j, restored)
	switch {
	case err != nil:
	case m == nil:
		_, err = dst.Write(restored.File)
	default:
		extension, err = writeImage(j, dst, m, restored.Format)
	}
	if err != nil {
		return Result{}, err
	}
	result := resultOf(j, restored.Header, extension)
	result.Verified = restored.Verified
	result.Identical = restored.Identical && m == nil
	result.Origin = restoredOrigin(restored, extension, m != nil)
	result.LooksScrambled = restored.LooksScrambled
	return result, nil
}

// pictureToWrite returns nil for a file that is to be written as it is.
func pictureToWrite(j mode.Job, restored mode.Restored) (*imgio.Image, error) {
	if restored.Image != nil {
		return restored.Image, keepFrame(restored.Image, j.Frame)
	}
	if restored.Extension != "" {
		return sealedPicture(j, restored)
	}
	// A JPEG's mode has stripped it already, which needs no decoding.
	isChanged := (j.Strip || j.Frame != 0) && !restored.Format.Lossy()
	if j.Allows(restored.Format) && !isChanged {
		return nil, nil
	}
	return imgio.Decode(bytes.NewReader(restored.File), j.Decoding())
}

// sealedPicture returns the picture in a file that was encrypted whole, if another format is asked for
// and it can be read.
func sealedPicture(j mode.Job, restored mode.Restored) (*imgio.Image, error) {
	asked, unknown := imgio.ParseFormat(string(j.Format))
	named, _ := imgio.ParseFormat(restored.Extension)
	head := restored.File[:min(len(restored.File), imgio.HeadSize)]
	if unknown == nil && asked != named && asked != imgio.FormatOf(head) {
		m, err := imgio.Decode(bytes.NewReader(restored.File), j.Decoding())
		if !errors.Is(err, imgio.ErrUnsupported) && !errors.Is(err, imgio.ErrMalformed) {
			return m, err
		}
		j.Note(NoteIgnored, "the .%s file inside is no picture that can be read, so it was not converted to %s",
			restored.Extension, asked.Name())
	}
	j.Ignore("the file inside comes back byte for byte", OptionQuality, OptionStrip, OptionFrame)
	return nil, nil
}

func writeImage(j mode.Job, dst io.Writer, m *imgio.Image, own imgio.Format) (extension string, err error) {
	if j.Strip {
		m.Meta = header.Only(m.Meta)
	}
	encoding := j.Encoding(true)
	encoding.Format = cmp.Or(j.Format, exactFormat(m, own))
	ignoreQuality(j, encoding.Format)
	return string(encoding.Format), imgio.Encode(dst, m, encoding)
}

// exactFormat returns the original's format, unless that is unknown or would change the image.
func exactFormat(m *imgio.Image, own imgio.Format) imgio.Format {
	if _, _, err := own.Keep(m); own == "" || err != nil {
		return imgio.PNG
	}
	return own
}

// keepFrame drops all frames but the one of the given number, from 1, unless that is 0.
func keepFrame(m *imgio.Image, number int) error {
	if number > len(m.Frames) {
		return fmt.Errorf("%w: there is no frame %d, as the file has %d", imgio.ErrFrame, number, len(m.Frames))
	}
	if number > 0 {
		m.Frames = m.Frames[number-1 : number]
	}
	return nil
}
