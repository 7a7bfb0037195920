package envelope

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/jpeg"
)

// restoreJPEG returns errNotDCT, having written nothing, for a JPEG of another mode.
func (r *restorer) restoreJPEG(ctx context.Context, dst io.Writer, file []byte) (Result, error) {
	f, err := imgio.CheckJPEG(file, r.MaxPixels)
	if err != nil {
		return Result{}, err
	}
	line := findHeader(imgio.JPEGMetadata(f))
	h := r.open(line)
	switch {
	case line == "" || r.Anyway && errors.Is(h.parseErr, imgio.ErrMalformed):
		return r.restoreBlindJPEG(ctx, dst, f)
	case h.parseErr != nil || !isDCT(h.Scheme):
		return Result{}, errNotDCT
	case h.keyErr != nil:
		return Result{}, h.keyErr
	case image.Pt(f.Width, f.Height) != h.size():
		return Result{}, edited(fmt.Sprintf("resized, cropped or turned from %d×%d to %d×%d, "+
			"and no part of it can be restored", h.Width, h.Height, f.Width, f.Height))
	}
	regions, err := h.regionsIn(f)
	if err != nil {
		return Result{}, err
	}
	r.noteOtherScheme(h.Header)
	r.noteOtherRegions(h.Header, regions.orientation.uprightSize(f))

	scrambled, how, err := r.blocksAndPlan(ctx, f, r.key, regions, true)
	if err != nil {
		return Result{}, err
	}
	intact := blockChecksum(scrambled) == h.Checksum
	if !intact {
		if err := r.accept("compressed again, edited or damaged"); err != nil {
			return Result{}, err
		}
	}
	plain, err := scrambled.Rearranged(how, r.Jobs)
	if err != nil {
		return Result{}, err
	}

	var original []byte
	if intact {
		original = h.hidden.rebuild(plain, r.Jobs)
	}
	segments := h.hidden.segments()
	if len(regions.list) > 0 && !r.Strip {
		segments = append(segments, profileSegments(f)...)
	}
	if original == nil && h.hidden.promisesFile() {
		if intact && !r.Anyway {
			return Result{}, edited("changed so that the original file fails its hash")
		}
		if len(regions.list) > 0 {
			segments = regions.visibleSegments(f)
			r.note("only the picture could be restored, without its metadata")
		} else {
			r.note("only the picture could be restored, without its metadata or orientation")
		}
	}
	verified, err := r.writeJPEG(dst, original, plain, segments)
	return r.jpegResult(h.Header, verified), err
}

// writeJPEG writes the original file if there is one, and otherwise a new one of
// the blocks and segments. It reports whether the output is the original itself.
func (r *restorer) writeJPEG(
	dst io.Writer, original []byte, plain *jpeg.Coefficients, segments []jpeg.Segment,
) (isOriginal bool, err error) {
	if original != nil && r.Strip && r.allowsJPEG() {
		f, err := jpeg.Parse(original)
		if err != nil {
			return false, imgio.JPEGError(err)
		}
		original, segments = nil, essentialSegments(f)
	}
	file := original
	if file == nil {
		var fresh bytes.Buffer
		_ = plain.Encode(r.Jobs).Write(&fresh, segments...) // a Buffer takes everything
		file = fresh.Bytes()
	}
	if r.allowsJPEG() {
		_, err := dst.Write(file)
		return original != nil, err
	}

	m, err := imgio.Decode(bytes.NewReader(file), r.decoding())
	if err != nil {
		return false, err
	}
	r.Frame = 0 // the decoder has picked it
	return false, r.write(dst, m)
}

func (r *restorer) jpegResult(h Header, verified bool) Result {
	result := Result{Header: h, Verified: verified}
	if r.allowsJPEG() {
		result.Extension = string(imgio.JPEG)
	}
	return result
}
