package envelope

import (
	"errors"
	"fmt"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/mosaic"
)

// Inspect returns the header of a scrambled or sealed image, and whether the
// pixels are still those that it was written for. It needs no key, so it cannot
// tell whether the header itself is genuine. For a mosaic that has lost its header
// it returns what the label says.
func Inspect(src io.Reader, opts *Options) (h Header, intact bool, err error) {
	o := opts.orDefault()
	file, src, err := readIfJPEG(src)
	if err != nil {
		return Header{}, false, err
	}
	if file != nil {
		h, intact, err := o.inspectJPEG(file)
		if !errors.Is(err, errNotDCT) {
			return h, intact, err
		}
	}

	m, err := imgio.Decode(src, o.decoding())
	if err != nil {
		return Header{}, false, err
	}
	h, err = HeaderOf(m)
	if err != nil {
		return Header{}, false, err
	}
	if h.Sealed {
		_, damage := sealedPayload(m)
		return h, damage == nil, nil
	}
	if isMosaic(h.Scheme) { // its header has the size of the picture, and not its own
		return h, h.Checksum != "" && checksum(m, o.Jobs) == h.Checksum, nil
	}
	return h, h.Checksum != "" && h.changeIn(m, o.Jobs) == "", nil
}

// HeaderOf is [Inspect] for an image that is already decoded, without the check
// of its pixels.
func HeaderOf(m *imgio.Image) (Header, error) {
	if isSealed(m) {
		if err := checkSealVersion(m); err != nil {
			return Header{}, err
		}
		return sealedHeader(m), nil
	}
	line := findHeader(m.Meta)
	if line == "" {
		_, h, err := findMosaic(m)
		if errors.Is(err, mosaic.ErrCutLabel) {
			return Header{}, fmt.Errorf("%w, and looks like a mosaic that was cropped", ErrNoHeader)
		} else if hasNoLabel(err) {
			return Header{}, ErrNoHeader
		}
		return h, err
	}
	signed, err := parseHeader(line)
	return signed.Header, err
}
