package envelope

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/jpeg"
	"example.com/scramble/permute"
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
	r.noteOtherScheme(h.Header)

	scrambled, how, err := r.blocksAndPlan(ctx, f, r.key, true)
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
	if original == nil && h.hidden.promisesFile() {
		if intact && !r.Anyway {
			return Result{}, edited("changed so that the original file fails its hash")
		}
		r.note("only the picture could be restored, without its metadata or orientation")
	}
	verified, err := r.writeJPEG(dst, original, plain, h.hidden.segments())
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

// restoreBlindJPEG restores a JPEG without a header, if dct is asked for or if
// undoing it brings order into the blocks.
func (r *restorer) restoreBlindJPEG(ctx context.Context, dst io.Writer, f *jpeg.File) (Result, error) {
	_, seeded := r.key.Seed()
	asked := isDCT(r.Scheme)
	mayGuess := r.Scheme == permute.Scheme{} && r.OriginalSize == image.Point{} && seeded
	if !asked && !mayGuess {
		return Result{}, errNotDCT
	}
	scrambled, how, err := r.blocksAndPlan(ctx, f, r.key, true)
	if err != nil {
		return Result{}, err
	}
	before, steps := roughness(scrambled)
	plain, err := scrambled.Rearranged(how, r.Jobs)
	if err != nil {
		return Result{}, err
	}
	after, _ := roughness(plain)

	// Under a wrong key, the two differ by chance by about 1/√steps.
	smoother := after < before*max(0.5, 1-6/math.Sqrt(steps))
	if !smoother && !asked {
		return Result{}, errNotDCT
	}
	r.note("the JPEG has no header, so the result is unverified, and has lost its metadata and " +
		"orientation; used the scheme dct")
	if !smoother {
		r.note("the result still looks like noise: the seed is probably wrong, or the JPEG was compressed again")
	}

	_, err = r.writeJPEG(dst, nil, plain, nil)
	return r.jpegResult(describeJPEG(f), false), err
}

// roughness adds up the steps between the means of neighbouring blocks, and counts them.
func roughness(c *jpeg.Coefficients) (sum, steps float64) {
	var total mean
	step := func(a, b int16) { total.add(math.Abs(float64(a) - float64(b))) }
	for _, plane := range c.Planes {
		for i, b := range plane.DC {
			if i%plane.Columns > 0 {
				step(b, plane.DC[i-1])
			}
			if i >= plane.Columns {
				step(b, plane.DC[i-plane.Columns])
			}
		}
	}
	return total.sum, total.count
}
