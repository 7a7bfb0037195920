// Package dct is the mode in which a JPEG stays a JPEG: its blocks of
// coefficients move, and nothing is turned into pixels or lost.
package dct

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"io"

	"golang.org/x/sync/errgroup"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/modeword"
	"example.com/scramble/permute/internal/rects"
)

const name = "dct"

// ErrNotJPEG is wrapped by the error for any other file.
var ErrNotJPEG = errors.New("the scheme dct takes only a JPEG")

// Mode is the row for the table of modes.
var Mode = mode.Mode{
	Name: name,
	Word: &modeword.Word{
		Summary: "moves a JPEG's own blocks, and gives back the very file; stands alone",
		Version: 2,
	},
	Writes: []imgio.Format{imgio.JPEG},
	Native: imgio.JPEG,
	Refuses: map[mode.Option]string{
		mode.OptionQuality: "keeps the JPEG's own quality",
		mode.OptionFrame:   "takes the whole file",
		mode.OptionTours:   "needs a seed",
	},
	Scramble: scramble,
	Unlock:   mode.OpenHeader,
	Restore:  restore,
	Guess:    restoreBlind,
	Intact:   intact,
}

// A picture is a JPEG whose markers have been read.
type picture struct {
	*jpeg.File
	bytes []byte
	meta  imgio.Metadata
}

// read holds a JPEG to the call's limits.
func read(c *mode.Call, file []byte) (picture, error) {
	meta, err := imgio.DecodeMetadata(bytes.NewReader(file), c.Decoding())
	if err != nil {
		return picture{}, err
	}
	f, err := jpeg.Parse(file)
	return picture{File: f, bytes: file, meta: meta}, err
}

// pictureIn takes a file that has been identified, and so is within the limits.
func pictureIn(f *mode.File) (picture, error) {
	parsed, err := jpeg.Parse(f.Bytes)
	return picture{File: parsed, bytes: f.Bytes, meta: f.Meta}, err
}

func scramble(ctx context.Context, c *mode.Call, dst io.Writer, src io.Reader) (header.Header, error) {
	if c.SourceFormat != imgio.JPEG {
		return header.Header{}, ErrNotJPEG
	}
	file, err := mode.ReadAll(src)
	if err != nil {
		return header.Header{}, err
	}
	f, err := read(c, file)
	if err != nil {
		return header.Header{}, err
	}
	key := c.Key
	for _, warning := range f.Warnings {
		c.Note(imgio.NoteFlaw, "%s", warning)
	}
	c.NoteIdleOptions(c.Scheme)

	regions, err := placeRegions(c.Regions, f, orientationOf(f))
	if err != nil {
		return header.Header{}, err
	}
	plain, how, err := blocksAndPlan(ctx, c, f, key, regions, false)
	if err != nil {
		return header.Header{}, err
	}
	noteFewBlocks(c, f, regions)

	// Finding the recipe codes the original again, mostly on one core. The others
	// meanwhile code the scrambled picture.
	var hidden header.Records
	var hiding errgroup.Group
	hiding.Go(func() (err error) {
		hidden, err = hide(c, f, plain)
		return err
	})
	scrambled, err := plain.Rearranged(how, c.Jobs)
	if err != nil {
		return header.Header{}, errors.Join(err, hiding.Wait())
	}
	h := describe(f, regions)
	h.Checksum = blockChecksum(scrambled)
	encoded := scrambled.Encode(c.Jobs)
	if err := hiding.Wait(); err != nil {
		return header.Header{}, err
	}

	hidden = append(hidden, regions.records()...)
	line, err := h.Sign(key, hidden)
	if err != nil {
		return header.Header{}, err
	}
	if err := ctx.Err(); err != nil {
		return header.Header{}, err
	}
	segments := append(regions.visibleSegments(f), jpeg.Segment{Marker: markerComment, Data: []byte(line)})
	out := bufio.NewWriter(dst)
	if err := encoded.Write(out, segments...); err != nil {
		return header.Header{}, err
	}
	return h, out.Flush()
}

func noteFewBlocks(c *mode.Call, f picture, regions regionSet) {
	const fewBlocks = 16
	if blocks := rects.Area(allBlocks(f)[0]); blocks <= fewBlocks && len(regions.list) == 0 {
		c.Note(mode.NoteLittleHidden, "the JPEG has only %d of its 8×8 blocks, so moving them hides little", blocks)
	}
	for i, grids := range regions.grids(f) {
		if blocks := rects.Area(grids[0]); blocks <= fewBlocks {
			c.Note(mode.NoteLittleHidden, "the region %s covers only %d of the JPEG's 8×8 blocks, so moving them hides little",
				rects.Format(regions.list[i]), blocks)
		}
	}
}

// blocksAndPlan decodes a JPEG, and meanwhile plans how its blocks move.
func blocksAndPlan(
	ctx context.Context, c *mode.Call, f picture, key permute.Key, regions regionSet, restoring bool,
) (*jpeg.Coefficients, []jpeg.Arrangement, error) {
	planned := planArrangements(ctx, key, f, regions, restoring)
	blocks, err := f.Coefficients(c.Jobs)
	if err != nil {
		return nil, nil, err
	}
	how, err := planned()
	return blocks, how, err
}

func describe(f picture, regions regionSet) header.Header {
	h := header.Header{Scheme: mode.SchemeNamed(name), Width: f.Width, Height: f.Height, Frames: 1, Type: "rgb8"}
	if f.Colour == jpeg.Gray {
		h.Type = "gray8"
	}
	h.Regions = regions.list.String()
	h.Version = h.LowestVersion()
	return h
}

func blockChecksum(c *jpeg.Coefficients) string {
	sum := c.Checksum()
	return hex.EncodeToString(sum[:header.DigestSize])
}

func intact(c *mode.Call, file *mode.File) (bool, error) {
	if file.Format != imgio.JPEG {
		return false, nil
	}
	f, err := pictureIn(file)
	if err != nil {
		return false, err
	}
	blocks, err := f.Coefficients(c.Jobs)
	if err != nil {
		return false, err
	}
	return blockChecksum(blocks) == file.Header.Checksum, nil
}
