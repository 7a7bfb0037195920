package envelope

import (
	"errors"
	"io"

	"example.com/scramble/imgio"
)

// Inspect returns the header of a scrambled or sealed image, and whether the
// pixels are still those that it was written for. It needs no key, so it cannot
// tell whether the header itself is genuine.
func Inspect(src io.Reader, opts *Options) (h Header, intact bool, err error) {
	o := opts.orDefault()
	m, err := imgio.Decode(src, o.decoding())
	if err != nil {
		return Header{}, false, err
	}
	if isSealed(m) {
		_, err := sealedPayload(m)
		if errors.Is(err, ErrVersion) {
			return Header{}, false, err
		}
		return sealedHeader(m), err == nil, nil
	}
	line := findHeader(m.Meta)
	if line == "" {
		return Header{}, false, ErrNoHeader
	}
	signed, err := parseHeader(line)
	return signed.Header, err == nil && signed.Checksum != "" && signed.changeIn(m, o.Jobs) == "", err
}
