// Package dct is the mode in which a JPEG stays a JPEG: its coefficients
// move, and nothing is turned into pixels or lost.
package dct

import (
	"context"
	"errors"
	"io"

	"golang.org/x/sync/errgroup"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
)

const name = "dct"

// Mode is the row for the table of modes.
var Mode = mode.Mode{
	Name:   name,
	Writes: []imgio.Format{imgio.JPEG},
	Native: imgio.JPEG,
	Refuses: map[mode.Option]string{
		mode.OptionQuality: "keeps the JPEG's own quality",
		mode.OptionFrame:   "takes the whole file",
		mode.OptionTours:   "needs a seed",
	},
	Scramble: scramble,
	Open:     func(k mode.Known) mode.Opened { return opened{k} },
}

func scramble(ctx context.Context, j mode.Job, key *mode.Key, dst io.Writer, file *mode.File) (header.Header, error) {
	f, err := jpegfile.In(file)
	if err != nil {
		return header.Header{}, err
	}
	const fewBlocks = 16
	if blocks := len(f.Blocks.Planes[0].DC); blocks <= fewBlocks {
		j.Note(mode.NoteLittleHidden, "the JPEG has only %d of its 8×8 blocks, so moving them hides little", blocks)
	}

	// Finding the recipe codes the original again, mostly on one core. Another
	// meanwhile derives the key.
	var hidden header.Records
	var hiding errgroup.Group
	hiding.Go(func() (err error) {
		hidden, err = f.Hide(j)
		return err
	})
	salt := saltOf(f.Blocks, j.Jobs)
	own := key.Stretch(salt)
	scrambled, err := part(ctx, f.Blocks, own, j.Jobs)
	if err := errors.Join(err, hiding.Wait()); err != nil {
		return header.Header{}, err
	}

	h := f.Describe(mode.SchemeNamed(name), nil).Salted(salt)
	h.Checksum = header.BlockChecksum(scrambled)
	encoded := scrambled.Encode(j.Jobs)
	j.Origin.Written = jpegfile.DigestOf(encoded)
	line, err := j.Sign(&h, own, hidden)
	if err != nil {
		return header.Header{}, err
	}
	return h, f.WriteScrambled(j, dst, encoded, line, nil)
}

func saltOf(blocks *jpeg.Coefficients, jobs int) header.Salt {
	sum := blocks.Histograms(jobs)
	return header.Salt(sum[:])
}
