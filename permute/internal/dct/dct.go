// Package dct is the mode in which a JPEG stays a JPEG: its coefficients
// move, and nothing is turned into pixels or lost.
package dct

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"golang.org/x/sync/errgroup"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/modeword"
)

const name = "dct"

// ErrNotJPEG is wrapped by the error for any other file.
var ErrNotJPEG = errors.New("the scheme dct takes only a JPEG")

// Mode is the row for the table of modes.
var Mode = mode.Mode{
	Name: name,
	Word: &modeword.Word{
		Summary: "moves a JPEG's own coefficients, and gives back the very file; the default for a JPEG",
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
	Guesses:  guesses,
	Intact:   jpegfile.Intact,
}

func scramble(ctx context.Context, c *mode.Call, dst io.Writer, src io.Reader) (header.Header, error) {
	f, err := jpegfile.Read(c, src)
	if err != nil {
		return header.Header{}, err
	}
	plain, err := f.Coefficients(c.Jobs)
	if err != nil {
		return header.Header{}, err
	}
	const fewBlocks = 16
	if blocks := len(plain.Planes[0].DC); blocks <= fewBlocks {
		c.Note(mode.NoteLittleHidden, "the JPEG has only %d of its 8×8 blocks, so moving them hides little", blocks)
	}

	// Finding the recipe codes the original again, mostly on one core. Another
	// meanwhile derives the key.
	var hidden header.Records
	var hiding errgroup.Group
	hiding.Go(func() (err error) {
		hidden, err = f.Hide(c, plain)
		return err
	})
	salt := saltOf(plain, c.Jobs)
	key := c.Stretch(salt)
	scrambled, err := part(ctx, plain, key, c.Jobs)
	if err := errors.Join(err, hiding.Wait()); err != nil {
		return header.Header{}, err
	}

	h := f.Describe(mode.SchemeNamed(name), nil).Salted(salt)
	h.Checksum = jpegfile.Checksum(scrambled)
	line, err := h.Sign(key, hidden)
	if err != nil {
		return header.Header{}, err
	}
	return h, f.WriteScrambled(c, dst, scrambled.Encode(c.Jobs), line, nil)
}

func saltOf(blocks *jpeg.Coefficients, jobs int) header.Salt {
	sum := blocks.Histograms(jobs)
	return header.Salt(sum[:])
}

// restore restores a JPEG by its header.
func restore(ctx context.Context, c *mode.Call, file *mode.File, secrets mode.Secrets) (mode.Restored, error) {
	h := file.Signed
	if file.Format != imgio.JPEG {
		return mode.Restored{}, mode.Edited("converted from JPEG, and no part of it can be restored")
	}
	f, err := jpegfile.In(file)
	if err != nil {
		return mode.Restored{}, err
	}
	if image.Pt(f.Width, f.Height) != h.Size() {
		return mode.Restored{}, mode.Edited(fmt.Sprintf("resized, cropped or turned from %d×%d to %d×%d, "+
			"and no part of it can be restored", h.Width, h.Height, f.Width, f.Height))
	}
	regions, err := regionsIn(f, h.Rects, secrets.Hidden)
	if err != nil {
		return mode.Restored{}, err
	}
	c.NoteOtherScheme(h.Header)
	c.NoteOtherRegions(h.Header, regions.orientation.UprightSize(f))

	scrambled, err := f.Coefficients(c.Jobs)
	if err != nil {
		return mode.Restored{}, err
	}
	intact := jpegfile.Checksum(scrambled) == h.Checksum
	if !intact {
		if err := c.Accept("compressed again, edited or damaged"); err != nil {
			return mode.Restored{}, err
		}
	}
	var plain *jpeg.Coefficients
	if h.Salt != "" {
		plain, err = join(ctx, scrambled, secrets.Key, c.Jobs)
	} else {
		plain, err = regions.undoFormat2(ctx, f, scrambled, secrets.Key, c.Jobs)
	}
	if err != nil {
		return mode.Restored{}, err
	}
	if intact {
		return f.Original(c, h.Header, plain, secrets.Hidden)
	}
	restored := f.PictureOnly(c, h.Header, plain, regions.orientation)
	restored.LooksScrambled = judge(plain, regions.grids(f)).Verdict == looks.Noise
	return restored, nil
}
