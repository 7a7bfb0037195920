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
// From a JPEG that stayed a JPEG it does too, unless another format is asked for. Any
// other picture comes back in its own format where that is exact, and otherwise as a PNG.
// Nothing is written before the key and the pixels have been checked.
//
// Mosaics and sealed regions are restored by the labels in their pixels. Any other image
// that has lost its header is restored unverified, if the result looks like a picture.
func Decrypt(ctx context.Context, dst io.Writer, src io.Reader, key permute.Key, opts *Options) (Result, error) {
	ctx, stopPlanning := context.WithCancel(ctx) // in case the file proves unreadable
	defer stopPlanning()

	c, err := opts.begin(Restoring, key)
	if err != nil {
		return Result{}, err
	}
	f, err := open(c, src, func(h *header.Signed, size image.Point) {
		if prepare := modeOf(h.Scheme).Prepare; prepare != nil && c.Jobs != 1 {
			go prepare(ctx, c, h, size)
		}
	})
	if err != nil {
		return Result{}, err
	}
	c, restored, err := restore(ctx, c, f)
	if err != nil {
		return Result{}, err
	}
	return write(c, dst, restored)
}

// restore identifies a file, derives its key, and restores it by its mode. It also returns the call
// whose key that took.
func restore(ctx context.Context, c *mode.Call, f *mode.File) (*mode.Call, mode.Restored, error) {
	m, err := identify(c, f)
	if errors.Is(err, ErrNoHeader) {
		c = likeliestKey(ctx, c, f)
		restored, err := guess(ctx, c, f)
		return c, restored, err
	} else if err != nil {
		return nil, mode.Restored{}, err
	}
	c, secrets, err := unlock(m, c, f)
	if err != nil {
		return nil, mode.Restored{}, err
	}
	restored, err := m.Restore(ctx, c, f, secrets)
	return c, restored, err
}

func unlock(m *mode.Mode, c *mode.Call, f *mode.File) (*mode.Call, mode.Secrets, error) {
	secrets, err := m.Unlock(c, f)
	if errors.Is(err, ErrWrongKey) {
		for _, other := range c.WithOtherKeys() {
			if secrets, err := m.Unlock(other, f); err == nil {
				return other, secrets, nil
			}
		}
	}
	return c, secrets, err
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
	result.Identical = restored.Identical && asItIs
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
	c.Format = cmp.Or(c.Format, exactFormat(m, restored.Format))
	ignoreQuality(c)
	return imgio.Encode(dst, m, c.Encoding(true))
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
