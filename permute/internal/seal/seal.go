// Package seal is the mode in which age encrypts a file and an image carries the result.
package seal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"filippo.io/age"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/keycost"
	"example.com/scramble/internal/memory"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// These are scrypt's work factors.
const (
	fullWork  = 18 // as age itself has it: 256 MiB and about a second
	quickWork = 15 // 32 MiB and about a tenth of a second, so that a folder of such files is not slow
	mostWork  = 20 // caps what a file can demand of its reader at 1 GiB and a few seconds
)

// Mode is the row for the table of modes. No scheme names it, since it takes any file.
var Mode = mode.Mode{
	Name:         "seal",
	Writes:       []imgio.Format{imgio.PNG},
	TakesAnyFile: true,
	Refuses: map[mode.Option]string{
		mode.OptionRegions: takesAll,
		mode.OptionScheme:  takesAll,
		mode.OptionFrame:   takesAll,
		mode.OptionTours:   "needs a seed",
	},
	Scramble: sealer(fullWork).seal,
	Find:     find,
}

// Quick is the row for a picture that is sealed only because scrambling would lose a part of it.
var Quick = mode.Mode{Name: Mode.Name, Writes: Mode.Writes, TakesAnyFile: true, Scramble: sealer(quickWork).seal}

const takesAll = "encrypts the whole file and not its pixels"

// A sealer is a work factor.
type sealer int

func (work sealer) seal(
	_ context.Context, j mode.Job, key *mode.Key, dst io.Writer, f *mode.File,
) (header.Header, error) {
	seed, _ := key.Given.Seed()
	if seed == "" {
		return header.Header{}, errors.New("sealing needs a seed that is not empty")
	}
	recipient, err := age.NewScryptRecipient(seed)
	if err != nil {
		return header.Header{}, err
	}
	recipient.SetWorkFactor(keycost.Of(int(work), 1))
	errTooLarge := fmt.Errorf("the file is %w to seal within the limit of %d pixels", imgio.ErrTooLarge, j.MaxPixels)
	room := sealCapacity(j.MaxPixels)
	src, err := f.Reader()
	if err != nil {
		return header.Header{}, err
	}
	size := memory.Remaining(src)
	if size > room {
		return header.Header{}, errTooLarge
	}

	if size == 0 {
		src, size, err = reckonSize(src, room)
		if err != nil {
			return header.Header{}, err
		}
	}

	if j.Strip {
		j.Note(mode.NoteIgnored, "a sealed file keeps all its metadata; only its name and its time are left out")
	}
	most := int64(longestName + len(j.Origin.Pack())) // before and after the file

	// The spare hundredth holds age's tags, and fills the last row.
	samples := bytes.NewBuffer(make([]byte, payloadAt, min(classOf(size+most), room+most)+size/100+4096))
	encrypting, err := age.Encrypt(samples, recipient)
	if err != nil {
		return header.Header{}, err
	}
	name := preamble(mode.SafeExtension(f.Extension), j.Origin)
	if _, err := io.WriteString(encrypting, name); err != nil {
		return header.Header{}, err
	}
	size, err = io.Copy(encrypting, io.LimitReader(src, room+1))
	if err != nil {
		return header.Header{}, err
	}
	if size > room {
		return header.Header{}, errTooLarge
	}
	// The extension counts towards the class, or its length would show.
	used := int64(len(name)) + size
	if err := pad(encrypting, min(classOf(size+most), room+most)-used); err != nil {
		return header.Header{}, err
	}
	if err := encrypting.Close(); err != nil {
		return header.Header{}, err
	}

	m := layOut(samples.Bytes())
	return sealedHeader(m), imgio.Encode(dst, m, j.Encoding(false))
}

// sealCapacity returns the size of the largest file that fits so many pixels.
func sealCapacity(maxPixels int64) int64 {
	const headers = 512 + 3*header.OriginUnit // ours and age's, and an origin with a name as long as any system allows
	pixels := min(maxPixels, math.MaxInt32, math.MaxInt/8)
	samples := samplesPerPixel * pixels
	tags := samples / 4000 // age adds 16 bytes to each 64 KiB
	rowOfPadding := samplesPerPixel * int64(math.Sqrt(float64(pixels)))
	return samples - tags - rowOfPadding - headers
}

// reckonSize returns a size to make room for, and a reader to use in place of one
// that cannot tell its own, such as a pipe. Growing a buffer step by step would hold
// a large file three times over. So once a file proves large, room is made for the
// largest that is allowed by default: pages that are never written take no memory.
func reckonSize(src io.Reader, room int64) (io.Reader, int64, error) {
	const small = 16 << 20
	start, err := io.ReadAll(io.LimitReader(src, small))
	if len(start) < small {
		return bytes.NewReader(start), int64(len(start)), err
	}
	whole := io.MultiReader(bytes.NewReader(start), src)
	return whole, min(room, sealCapacity(imgio.DefaultMaxPixels)), err
}
