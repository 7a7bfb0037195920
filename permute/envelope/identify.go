package envelope

import (
	"errors"
	"image"
	"io"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// open reads a scrambled file as far as its metadata. If headerSeen is set, it is told
// of a valid header that the decoder meets before the pixels.
func open(c *mode.Call, src io.Reader, headerSeen func(*header.Signed, image.Point)) (*mode.File, error) {
	format, src, err := mode.Sniff(src)
	if err != nil {
		return nil, err
	}
	decoding := c.Decoding()
	decoding.Salvage = c.Anyway
	decoding.Frame = 0 // the checksum covers all frames, so one is picked afterwards
	decoding.Sized = func(width, height int, meta imgio.Metadata) {
		if h, err := header.Parse(header.Find(meta)); err == nil && headerSeen != nil {
			headerSeen(h, image.Pt(width, height))
		}
	}

	// A mode that works on this format's own bytes has no use for pixels.
	isNative := func(m *mode.Mode) bool { return m.Native != "" && m.Native == format }
	if slices.ContainsFunc(modes, isNative) {
		data, err := mode.ReadAll(src)
		if err != nil {
			return nil, err
		}
		return mode.LazyFile(data, *decoding)
	}
	decoding.Tiled = true // for a TIFF that holds JPEGs
	m, err := imgio.Decode(src, decoding)
	if err != nil {
		return nil, err
	}
	return mode.FileOf(m), nil
}

// identify returns a file's mode, and fills in its header. It goes by the header's line,
// and failing that by the marks that a mode leaves in the pixels. If there are neither,
// its error wraps ErrNoHeader.
func identify(c *mode.Call, f *mode.File) (*mode.Mode, error) {
	if line := header.Find(f.Meta); line != "" {
		signed, err := header.Parse(line)
		if err == nil {
			f.Signed, f.Header = signed, signed.Header
			return modeOf(signed.Scheme), nil
		}
		if !c.Anyway || !errors.Is(err, imgio.ErrMalformed) {
			return nil, err
		}
		m, err := f.Image()
		if err != nil {
			return nil, err
		}
		m.Meta = header.Without(m.Meta)
	}

	for _, m := range modes {
		if m.Recognise == nil {
			continue
		}
		f.Header, f.Unknown = m.Recognise(c, f)
		if !errors.Is(f.Unknown, ErrNoHeader) {
			return m, f.Unknown
		}
	}
	return nil, f.Unknown
}
