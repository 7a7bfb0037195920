// This file is the mode that survives chat apps. Package mosaic has its geometry.

package envelope

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mosaic"
)

const mosaicName = "mosaic"

func isMosaic(s permute.Scheme) bool { return s.Stages()[0] == mosaicName }

// mosaicScheme returns the scheme with so many cells, and no other option.
func mosaicScheme(cells int) (permute.Scheme, error) {
	return permute.ParseScheme(fmt.Sprintf("%s,cells=%d", mosaicName, cells))
}

func (o Options) scrambleMosaic(ctx context.Context, dst io.Writer, src io.Reader, key permute.Key) (Result, error) {
	if _, seeded := key.Seed(); !seeded {
		return Result{}, errors.New("the scheme mosaic needs a seed, and cannot use a key of tours")
	}
	if len(o.Regions) > 0 {
		return Result{}, fmt.Errorf("%w: a mosaic is a new and larger image, "+
			"so it cannot leave a part as it was", ErrRegion)
	}
	o.noteIgnored(o.Scheme)
	scheme, err := mosaicScheme(o.Scheme.Cells())
	if err != nil {
		return Result{}, err
	}
	o.Scheme = scheme

	fromJPEG, src, err := sniffJPEG(src)
	if err != nil {
		return Result{}, err
	}
	var result Result
	if o.Format == "" {
		o.Format = imgio.PNG
		if fromJPEG {
			o.Format = imgio.JPEG
		}
		result.Extension = string(o.Format)
	}
	m, err := imgio.Decode(src, o.decoding())
	if err != nil {
		return Result{}, err
	}
	hidden := o.hide(m)
	m = m.Expand()
	result.Header = describe(m, key, scheme, nil)

	m, err = o.drawMosaic(ctx, m, key, result.Version)
	if err != nil {
		return Result{}, err
	}
	lossy := o.Format == imgio.JPEG
	if !lossy {
		result.Checksum = checksum(m, o.Jobs)
	}
	result.Metadata = len(hidden) > 0
	line, err := result.sign(key, hidden)
	if err != nil {
		return Result{}, err
	}
	return result, o.writeMosaic(dst, m, line)
}

func (o Options) drawMosaic(ctx context.Context, m *imgio.Image, key permute.Key, version int) (*imgio.Image, error) {
	if max(m.Width, m.Height) > mosaic.MaxSide {
		return nil, fmt.Errorf("a mosaic takes sides of up to %d pixels; use the default scheme", mosaic.MaxSide)
	}
	label := mosaic.Label{Version: version, Size: sizeOf(m), Cells: o.Scheme.Cells()}
	label.Check = labelCheck(key, label)
	layout := mosaic.NewLayout(label.Size, label.Cells)

	// What is written must be read back under the same limit.
	if err := o.checkSize("mosaic", layout.Size(), len(m.Frames)); err != nil {
		return nil, err
	}
	const fewCells = 16
	if cells := layout.Grid().X * layout.Grid().Y; cells <= fewCells {
		o.note("the mosaic has only %d cells, so moving them hides little", cells)
	}
	pieces, err := dealPieces(ctx, key, layout, len(m.Frames))
	if err != nil {
		return nil, err
	}
	return mosaic.Draw(m, label, pieces, o.Jobs), nil
}

func (o Options) writeMosaic(dst io.Writer, m *imgio.Image, header string) error {
	if o.holdsHeader() {
		m.Meta = o.headerChunk(header)
	} else {
		if len(m.Meta) > 0 && !o.Strip {
			o.note("BMP has no room for the metadata, so it is left out")
		}
		m.Meta = nil
	}
	encoding := o.encoding(o.Format == imgio.JPEG)
	encoding.Note = func(note string) {
		if !strings.Contains(note, "exact pixels") { // that goes without saying here
			o.note("%s", note)
		}
	}
	return imgio.Encode(dst, m, encoding)
}

// findMosaic returns mosaic.ErrNoLabel or mosaic.ErrCutLabel if it finds none.
func findMosaic(m *imgio.Image) (mosaic.Sighting, Header, error) {
	sighting, err := mosaic.Find(m)
	if err != nil {
		return sighting, Header{}, err
	}
	if sighting.Version > newestFormat {
		return sighting, Header{}, needsNewer("its label has format %d, and this version reads up to format %d",
			sighting.Version, newestFormat)
	}
	scheme, err := mosaicScheme(sighting.Cells)
	if err != nil {
		return sighting, Header{}, mosaic.ErrNoLabel
	}
	size := sighting.Label.Size
	h := Header{Version: sighting.Version, Scheme: scheme, Width: size.X, Height: size.Y, Frames: len(m.Frames)}
	h.Type = m.Type()
	return sighting, h, nil
}

func hasNoLabel(err error) bool {
	return errors.Is(err, mosaic.ErrNoLabel) || errors.Is(err, mosaic.ErrCutLabel)
}

const labelLost = "it was cropped into its cells, turned, or lost its label, and no part of it can be restored"

// restoreMosaic restores a mosaic by its label. h is its header, or nil if it has none.
func (r *restorer) restoreMosaic(ctx context.Context, m *imgio.Image, h *openedHeader) (*imgio.Image, Result, error) {
	sighting, labelled, err := findMosaic(m)
	if err != nil {
		return nil, Result{}, err
	}
	if _, seeded := r.key.Seed(); !seeded || labelCheck(r.key, sighting.Label) != sighting.Check {
		return nil, Result{}, ErrWrongKey
	}
	if !isMosaic(r.Scheme) || r.Scheme.Cells() != (permute.Scheme{}).Cells() {
		r.noteOtherScheme(labelled)
	}
	if r.OriginalSize != (image.Point{}) {
		r.note("a mosaic knows its own size, so the original size that was given is ignored")
	}
	if sighting.Cropped && !r.Anyway {
		return nil, Result{}, edited("cropped into its cells")
	}
	size := sighting.RestoredSize()
	if err := r.checkSize("restored picture", size, len(m.Frames)); err != nil {
		return nil, Result{}, err
	}

	result := Result{Header: labelled}
	if h != nil {
		result.Header = h.Header
		result.Verified = h.Checksum != "" && checksum(m, r.Jobs) == h.Checksum

		// An editor may have changed the type.
		if converted, exact := m.Convert(h.layout); exact {
			m = converted
		}
	}
	switch {
	case result.Verified:
	case sighting.Cropped:
		r.note("the mosaic was cropped into its cells, so parts of the picture are missing")
	case !sighting.Unscaled():
		r.note("the mosaic arrived at %.0f%% of its size, so the picture is %d×%d and not exact",
			math.Round(100*sighting.Scale()), size.X, size.Y)
	case m.Lossy:
		r.note("the mosaic went through lossy compression, so the result is close to the original and not exact")
	case result.Checksum != "":
		r.note("the mosaic was edited or given a border, so the result may not be exact")
	default:
		r.note("the mosaic has no checksum, so the seed is right but the pixels are unverified")
	}

	pieces, err := dealPieces(ctx, r.key, sighting.Layout, len(m.Frames))
	if err != nil {
		return nil, Result{}, err
	}
	m = sighting.Restore(m.Expand(), pieces, r.Jobs)
	if h == nil {
		m.Meta = nil // it is the chat app's, and not the picture's
		return m, result, nil
	}
	return h.hidden.restore(m), result, nil
}
