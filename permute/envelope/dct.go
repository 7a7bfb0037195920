// This file and dct_*.go are the mode in which a JPEG stays a JPEG: its blocks of
// coefficients move, and nothing is turned into pixels or lost.

package envelope

import (
	"bufio"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/jpeg"
	"example.com/scramble/permute"
)

const dctName = "dct"

func isDCT(s permute.Scheme) bool { return s.Stages()[0] == dctName }

// errNotDCT sends a JPEG on to the modes that work on pixels.
var errNotDCT = errors.New("the JPEG was not scrambled by dct")

func (o Options) scrambleJPEG(ctx context.Context, dst io.Writer, src io.Reader, key permute.Key) (Result, error) {
	if !o.allowsJPEG() {
		return Result{}, fmt.Errorf("%w: the scheme dct writes only a JPEG", imgio.ErrInexact)
	}
	if _, seeded := key.Seed(); !seeded {
		return Result{}, errors.New("the scheme dct needs a seed, and cannot use a key of tours")
	}
	file, _, err := readIfJPEG(src)
	if err != nil {
		return Result{}, err
	}
	if file == nil {
		return Result{}, ErrNotJPEG
	}
	f, err := imgio.CheckJPEG(file, o.MaxPixels)
	if err != nil {
		return Result{}, err
	}
	for _, warning := range f.Warnings {
		o.note("%s", warning)
	}
	o.noteIgnored(o.Scheme)

	regions, err := placeRegions(o.Regions, f, orientationOf(f))
	if err != nil {
		return Result{}, err
	}
	plain, how, err := o.blocksAndPlan(ctx, f, key, regions, false)
	if err != nil {
		return Result{}, err
	}
	o.noteFewBlocks(f, regions)

	// Finding the recipe codes the original again, mostly on one core. The others
	// meanwhile code the scrambled picture.
	var hidden records
	var hiding errgroup.Group
	hiding.Go(func() (err error) {
		hidden, err = o.hideJPEG(file, f, plain)
		return err
	})
	scrambled, err := plain.Rearranged(how, o.Jobs)
	if err != nil {
		return Result{}, errors.Join(err, hiding.Wait())
	}
	h := describeJPEG(f, regions)
	h.Checksum = blockChecksum(scrambled)
	encoded := scrambled.Encode(o.Jobs)
	if err := hiding.Wait(); err != nil {
		return Result{}, err
	}

	hidden = append(hidden, regions.records()...)
	h.Metadata = len(hidden) > 0
	line, err := h.sign(key, hidden)
	if err != nil {
		return Result{}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	segments := append(regions.visibleSegments(f), jpeg.Segment{Marker: markerComment, Data: []byte(line)})
	out := bufio.NewWriter(dst)
	if err := encoded.Write(out, segments...); err != nil {
		return Result{}, err
	}
	return Result{Header: h, Extension: string(imgio.JPEG)}, out.Flush()
}

func (o Options) noteFewBlocks(f *jpeg.File, regions jpegRegions) {
	const fewBlocks = 16
	if blocks := area(allBlocks(f)[0]); blocks <= fewBlocks && len(regions.list) == 0 {
		o.note("the JPEG has only %d of its 8×8 blocks, so moving them hides little", blocks)
	}
	for i, grids := range regions.grids(f) {
		if blocks := area(grids[0]); blocks <= fewBlocks {
			o.note("the region %s covers only %d of the JPEG's 8×8 blocks, so moving them hides little",
				formatRegion(regions.list[i]), blocks)
		}
	}
}

// allowsJPEG reports whether the options ask for a JPEG, or for no format at all.
func (o Options) allowsJPEG() bool {
	format, _ := imgio.ParseFormat(string(o.Format))
	return o.Format == "" || format == imgio.JPEG
}

// blocksAndPlan decodes a JPEG, and meanwhile plans how its blocks move.
func (o Options) blocksAndPlan(
	ctx context.Context, f *jpeg.File, key permute.Key, regions jpegRegions, restoring bool,
) (*jpeg.Coefficients, []jpeg.Arrangement, error) {
	planned := planArrangements(ctx, key, f, regions, restoring)
	c, err := f.Coefficients(o.Jobs)
	if err != nil {
		return nil, nil, imgio.JPEGError(err)
	}
	how, err := planned()
	return c, how, err
}

func describeJPEG(f *jpeg.File, regions jpegRegions) Header {
	h := Header{Scheme: schemeNamed(dctName), Width: f.Width, Height: f.Height, Frames: 1, Type: "rgb8"}
	if f.Colour == jpeg.Gray {
		h.Type = "gray8"
	}
	h.Regions = regions.list.String()
	h.Version = h.lowestVersion()
	return h
}

func blockChecksum(c *jpeg.Coefficients) string {
	sum := c.Checksum()
	return hex.EncodeToString(sum[:digestSize])
}

// inspectJPEG returns errNotDCT for a file that has no header of this mode.
func (o Options) inspectJPEG(file []byte) (_ Header, intact bool, _ error) {
	f, err := imgio.CheckJPEG(file, o.MaxPixels)
	if err != nil {
		return Header{}, false, err
	}
	h, err := parseHeader(findHeader(imgio.JPEGMetadata(f)))
	if err != nil || !isDCT(h.Scheme) {
		return Header{}, false, errNotDCT
	}
	c, err := f.Coefficients(o.Jobs)
	if err != nil {
		return Header{}, false, imgio.JPEGError(err)
	}
	return h.Header, blockChecksum(c) == h.Checksum, nil
}
