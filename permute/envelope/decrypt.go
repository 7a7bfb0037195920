package envelope

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// Decrypt reads a scrambled image from src and writes the restored one to dst.
// From a sealed image it writes the original file, whatever the format asked for.
// Nothing is written before the key and the pixels have been checked.
//
// An image that has lost its header is restored unverified, with a note.
func Decrypt(ctx context.Context, dst io.Writer, src io.Reader, key permute.Key, opts *Options) (Result, error) {
	o := opts.orDefault()
	decoding := o.decoding()
	decoding.Salvage, decoding.Tiled, decoding.Frame = o.Anyway, true, 0
	m, err := decodeAndPlan(src, decoding, key, func(_, _ int, meta imgio.Metadata) (permute.Scheme, error) {
		h, err := parseHeader(findHeader(meta))
		if err == nil {
			_, err = h.open(key)
		}
		return h.Scheme, err
	})
	if err != nil {
		return Result{}, err
	}
	if isSealed(m) {
		return unseal(dst, m, key)
	}
	var result Result
	switch line := findHeader(m.Meta); line {
	case "":
		m, result, err = o.restoreBlind(ctx, m, key)
	default:
		m, result, err = o.restore(ctx, m, key, line)
	}
	if err != nil {
		return Result{}, err
	}
	if o.Strip {
		m.Meta = innerHeaders(m.Meta)
	}
	if o.Frame > len(m.Frames) {
		return Result{}, fmt.Errorf("%w: there is no frame %d, as the file has %d", imgio.ErrFrame, o.Frame, len(m.Frames))
	} else if o.Frame > 0 {
		m.Frames = m.Frames[o.Frame-1 : o.Frame]
	}
	return result, imgio.Encode(dst, m, o.encoding(true))
}

func (o Options) restore(ctx context.Context, m *imgio.Image, key permute.Key, line string) (*imgio.Image, Result, error) {
	h, err := parseHeader(line)
	if err != nil && o.Anyway && !errors.Is(err, ErrVersion) {
		m.Meta = slices.DeleteFunc(m.Meta, isHeader)
		return o.restoreBlind(ctx, m, key)
	} else if err != nil {
		return nil, Result{}, err
	}
	hidden, err := h.open(key)
	if err != nil {
		return nil, Result{}, err
	}
	if o.Scheme != (permute.Scheme{}) && o.Scheme.String() != h.Scheme.String() && !h.Tours {
		o.note("used the header's scheme, %v, and not the one given", h.Scheme)
	}
	change := h.changeIn(m, o.Jobs)
	switch tolerant := h.Scheme.SurvivesJPEG() && (m.Lossy || h.Checksum == ""); {
	case change == "" && h.Checksum != "":
	case tolerant:
		o.note("the image went through lossy compression, so the result is close to the original and not exact")
	case o.Anyway || o.OriginalSize != image.Point{}:
		o.note("the scrambled image was %s, so the result is not exact", change)
	default:
		return nil, Result{}, fmt.Errorf("the scrambled image has %w: it was %s", ErrEdited, change)
	}
	arrived := image.Pt(m.Width, m.Height)
	if m, err = o.invert(ctx, m, key, h.Scheme, image.Pt(h.Width, h.Height), h.layout); err != nil {
		return nil, Result{}, err
	}
	mendSeams(m, h.Scheme, arrived)
	return hidden.restore(m), Result{Header: h.Header, Verified: change == "" && h.Checksum != ""}, nil
}

// changeIn says how m differs from the image that the header was written for.
func (h Header) changeIn(m *imgio.Image, jobs int) string {
	switch {
	case m.Width != h.Width || m.Height != h.Height:
		return fmt.Sprintf("resized or cropped from %d×%d to %d×%d", h.Width, h.Height, m.Width, m.Height)
	case len(m.Frames) != h.Frames:
		return fmt.Sprintf("cut from %d frames to %d", h.Frames, len(m.Frames))
	case h.Checksum != "" && checksum(m, jobs) != h.Checksum:
		return "edited or damaged"
	}
	return ""
}

// restoreBlind restores an image that has no header.
func (o Options) restoreBlind(ctx context.Context, m *imgio.Image, key permute.Key) (*imgio.Image, Result, error) {
	resized, size := o.OriginalSize != image.Point{}, cmp.Or(o.OriginalSize, image.Pt(m.Width, m.Height))
	given, err := key.Fit(o.Scheme, size.X, size.Y)
	if err != nil {
		return nil, Result{}, err
	}
	schemes := []permute.Scheme{given}
	if given == (permute.Scheme{}) && (resized || !measure(m).noise()) {
		tiles, _ := permute.ParseScheme("tiles")
		schemes = append(schemes, tiles)
	}
	var best *imgio.Image
	var result Result
	var looks texture
	for _, scheme := range schemes {
		candidate := m
		if len(schemes) > 1 {
			candidate = m.Clone()
		}
		if candidate, err = o.invert(ctx, candidate, key, scheme, size, imgio.Layout{}); err != nil {
			return nil, Result{}, err
		}
		if t := measure(candidate); best == nil || t.order() > looks.order() {
			best, looks, result.Header = candidate, t, describe(candidate, key, scheme)
		}
	}
	mendSeams(best, result.Scheme, image.Pt(m.Width, m.Height))
	o.note("the image has no header, so the seed and the result are unverified; used the scheme %v", result.Scheme)
	if size != image.Pt(m.Width, m.Height) {
		o.note("scaled the image from %d×%d back to %d×%d", m.Width, m.Height, size.X, size.Y)
	}
	if looks.noise() {
		o.note("the result still looks like noise: the seed, the scheme or the size is probably wrong")
	} else if looks.mosaic() {
		o.note("the result still looks scrambled: the seed, the scheme or the size is probably wrong")
	}
	return best, result, nil
}
