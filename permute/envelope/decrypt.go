package envelope

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mosaic"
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

	r := newRestorer(key, opts.orDefault())
	file, src, err := readIfJPEG(src)
	if err != nil {
		return Result{}, err
	}
	if file != nil {
		result, err := r.restoreJPEG(ctx, dst, file)
		if !errors.Is(err, errNotDCT) {
			return result, err
		}
	}

	m, err := r.decode(ctx, src, file)
	if err != nil {
		return Result{}, err
	}
	if isSealed(m) {
		return unseal(dst, m, key)
	}
	m, result, err := r.restore(ctx, m)
	if err != nil {
		return Result{}, err
	}
	return result, r.write(dst, m)
}

// A restorer is one call of Decrypt.
type restorer struct {
	Options
	*permuter
	opened *openedHeader // the latest; nil before the first
}

func newRestorer(key permute.Key, o Options) *restorer {
	return &restorer{Options: o, permuter: o.permuter(key)}
}

// An openedHeader is what became of checking a header against the key.
type openedHeader struct {
	line string
	signedHeader
	hidden   records
	parseErr error // the line is no valid header
	keyErr   error // it is one, and the key does not open it
}

// open reads a header. The decoder mostly meets the header before the pixels,
// and then it is opened at that point and not again, since it may be megabytes long.
func (r *restorer) open(line string) *openedHeader {
	if r.opened != nil && r.opened.line == line {
		return r.opened
	}
	h := &openedHeader{line: line}
	h.signedHeader, h.parseErr = parseHeader(line)
	if h.parseErr == nil {
		h.hidden, h.keyErr = h.open(r.key)
	}
	r.opened = h
	return h
}

// decode reads the image in src. If that is a JPEG, file has its bytes.
func (r *restorer) decode(ctx context.Context, src io.Reader, file []byte) (*imgio.Image, error) {
	decoding := r.decoding()
	decoding.Salvage = r.Anyway
	decoding.Frame = 0 // the checksum covers all frames, so one is picked afterwards
	decoding.Sized = func(width, height int, meta imgio.Metadata) {
		h := r.open(findHeader(meta))
		if h.parseErr == nil && h.keyErr == nil && !h.Scheme.Alone() && h.Regions == "" {
			r.prepare(ctx, h.Scheme, image.Pt(width, height))
		}
	}

	// Colour is stored coarsely, and smoothed when it is decoded. That must stop at
	// the edges of tiles, and should not for a mosaic. Where no header says which
	// this is, the search for a label tells, and tiles are then decoded again.
	h := r.opened
	mayBeMosaic := file != nil && (h.line == "" || isMosaic(h.Scheme))
	decoding.Tiled = !mayBeMosaic
	m, err := imgio.Decode(src, decoding)
	if err != nil || !mayBeMosaic || h.line != "" {
		return m, err
	}
	if _, _, err := findMosaic(m); !hasNoLabel(err) {
		return m, nil
	}
	decoding.Tiled = true
	decoding.Note = nil // the first reading has said all
	return imgio.Decode(bytes.NewReader(file), decoding)
}

// restore overwrites m's pixels.
func (r *restorer) restore(ctx context.Context, m *imgio.Image) (*imgio.Image, Result, error) {
	line := findHeader(m.Meta)
	if line == "" && isDCT(r.Scheme) {
		return nil, Result{}, fmt.Errorf("%w, and this file is none; get the JPEG as it was written", ErrNotJPEG)
	}
	if line == "" {
		return r.restoreWithoutHeader(ctx, m)
	}
	h := r.open(line)
	switch {
	case errors.Is(h.parseErr, imgio.ErrMalformed) && r.Anyway:
		m.Meta = slices.DeleteFunc(m.Meta, isHeader)
		return r.restoreWithoutHeader(ctx, m)
	case h.parseErr != nil:
		return nil, Result{}, h.parseErr
	case h.keyErr != nil:
		return nil, Result{}, h.keyErr
	case isDCT(h.Scheme):
		return nil, Result{}, edited("converted from JPEG, and no part of it can be restored")
	case isMosaic(h.Scheme):
		restored, result, err := r.restoreMosaic(ctx, m, h)
		if hasNoLabel(err) {
			err = fmt.Errorf("the mosaic has %w: %s", ErrEdited, labelLost)
		}
		return restored, result, err
	}
	return r.restorePixels(ctx, m, h)
}

// restoreWithoutHeader goes by a mosaic's label, and failing that by guesses.
func (r *restorer) restoreWithoutHeader(ctx context.Context, m *imgio.Image) (*imgio.Image, Result, error) {
	asked := isMosaic(r.Scheme)
	if !asked && (r.Scheme != permute.Scheme{} || len(r.Regions) > 0) {
		if _, _, err := findMosaic(m); err == nil {
			r.note("the image has a mosaic's label; to restore that mosaic, leave out --scheme and --region")
		}
		return r.restoreBlind(ctx, m)
	}
	restored, result, err := r.restoreMosaic(ctx, m, nil)
	switch {
	case !hasNoLabel(err):
		return restored, result, err
	case asked:
		return nil, Result{}, fmt.Errorf("the image is no mosaic, or has %w: %s", ErrEdited, labelLost)
	case r.Anyway:
		return r.restoreBlind(ctx, m)
	}

	// Other scrambled pictures may look like the remains of a mosaic, so they get their turn.
	likeRemains := errors.Is(err, mosaic.ErrCutLabel) || mosaic.HasCells(m)
	restored, result, err = r.restoreBlind(ctx, m)
	if err == nil && likeRemains && measureTexture(restored).isScrambled() {
		return nil, Result{}, fmt.Errorf("the image looks like a mosaic that has %w: %s", ErrEdited, labelLost)
	}
	return restored, result, err
}

// write writes a restored image as the options ask.
func (r *restorer) write(dst io.Writer, m *imgio.Image) error {
	if r.Strip {
		m.Meta = innerHeaders(m.Meta)
	}
	if r.Frame > len(m.Frames) {
		return fmt.Errorf("%w: there is no frame %d, as the file has %d", imgio.ErrFrame, r.Frame, len(m.Frames))
	}
	if r.Frame > 0 {
		m.Frames = m.Frames[r.Frame-1 : r.Frame]
	}
	return imgio.Encode(dst, m, r.encoding(true))
}
