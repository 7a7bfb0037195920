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
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// Decrypt reads a scrambled image from src and writes the restored one to dst.
// From a sealed image it writes the original file, whatever the format asked for.
// From one scrambled by dct it does too, unless a format other than JPEG is asked for.
// Nothing is written before the key and the pixels have been checked.
//
// A mosaic is restored by the label in its pixels, at the scale at which it arrived.
// Any other image that has lost its header is restored unverified, with a note.
func Decrypt(ctx context.Context, dst io.Writer, src io.Reader, key permute.Key, opts *Options) (Result, error) {
	ctx, stopPlanning := context.WithCancel(ctx) // in case the file proves unreadable
	defer stopPlanning()

	c, err := opts.begin(Restoring, key)
	if err != nil {
		return Result{}, err
	}
	f, err := open(c, src, func(h *header.Signed, size image.Point) {
		if prepare := modeOf(h.Scheme).Prepare; prepare != nil {
			prepare(ctx, c, h, size)
		}
	})
	if err != nil {
		return Result{}, err
	}
	restored, err := restore(ctx, c, f)
	if err != nil {
		return Result{}, err
	}
	return write(c, dst, restored)
}

// restore identifies a file, derives its key, and restores it by its mode.
func restore(ctx context.Context, c *mode.Call, f *mode.File) (mode.Restored, error) {
	m, err := identify(c, f)
	if errors.Is(err, ErrNoHeader) {
		return guess(ctx, c, f)
	} else if err != nil {
		return mode.Restored{}, err
	}
	secrets, err := m.Unlock(c, f)
	if err != nil {
		return mode.Restored{}, err
	}
	return m.Restore(ctx, c, f, secrets)
}

// guess gives a file that says nothing of itself to the mode that the options name, or
// else to each in turn.
func guess(ctx context.Context, c *mode.Call, f *mode.File) (mode.Restored, error) {
	candidates := modes
	if c.Scheme != (permute.Scheme{}) {
		candidates = []*mode.Mode{modeOf(c.Scheme)}
	}
	for _, m := range candidates {
		if m.Guess == nil {
			continue
		}
		restored, err := m.Guess(ctx, c, f)
		switch {
		case errors.Is(err, mode.ErrOtherMode):
		case restored.LooksScrambled && f.Suspicion != nil && !c.Anyway:
			return mode.Restored{}, f.Suspicion
		default:
			return restored, err
		}
	}
	return mode.Restored{}, f.Unknown
}

// write writes what a mode has restored, as the options ask.
func write(c *mode.Call, dst io.Writer, restored mode.Restored) (Result, error) {
	asItIs := restored.Image == nil && (restored.Format == "" || c.Allows(restored.Format))
	extension := cmp.Or(restored.Extension, string(restored.Format))
	var err error
	if asItIs {
		_, err = dst.Write(restored.File)
	} else {
		err = writeImage(c, dst, restored)
		extension = string(c.Format)
	}
	if err != nil {
		return Result{}, err
	}
	result := resultOf(c, restored.Header, extension)
	result.Verified = restored.Verified
	result.Identical = restored.Verified && asItIs
	result.LooksScrambled = restored.LooksScrambled
	return result, nil
}

func writeImage(c *mode.Call, dst io.Writer, restored mode.Restored) (err error) {
	m := restored.Image
	if m == nil {
		m, err = imgio.Decode(bytes.NewReader(restored.File), c.Decoding())
	} else {
		err = keepFrame(m, c.Frame)
	}
	if err != nil {
		return err
	}
	if c.Strip {
		m.Meta = header.Only(m.Meta)
	}
	c.Format = cmp.Or(c.Format, imgio.PNG)
	ignoreQuality(c)
	return imgio.Encode(dst, m, c.Encoding(true))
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
