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
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

const (
	workFactor    = 18 // of scrypt, as age itself has it: 256 MiB and about a second
	maxWorkFactor = 20 // caps what a file can demand of its reader at 1 GiB and a few seconds
)

// Mode is the row for the table of modes. No scheme names it, since it takes any file.
var Mode = mode.Mode{
	Name:   "seal",
	Writes: []imgio.Format{imgio.PNG},
	Refuses: map[mode.Option]string{
		mode.OptionRegions: takesAll,
		mode.OptionScheme:  takesAll,
		mode.OptionStrip:   takesAll,
		mode.OptionFrame:   takesAll,
		mode.OptionTours:   "needs a seed",
	},
	Scramble:  seal,
	Recognise: recognise,
	Unlock:    unlock,
	Restore:   unseal,
	Intact:    intact,
}

const takesAll = "encrypts the whole file and not its pixels"

func seal(_ context.Context, c *mode.Call, dst io.Writer, src io.Reader) (header.Header, error) {
	seed, _ := c.Key.Seed()
	if seed == "" {
		return header.Header{}, errors.New("sealing needs a seed that is not empty")
	}
	recipient, err := age.NewScryptRecipient(seed)
	if err != nil {
		return header.Header{}, err
	}
	recipient.SetWorkFactor(keycost.Of(workFactor, 1))
	errTooLarge := fmt.Errorf("the file is %w to seal within the limit of %d pixels", imgio.ErrTooLarge, c.MaxPixels)
	room := sealCapacity(c.MaxPixels)
	size := mode.Remaining(src)
	if size > room {
		return header.Header{}, errTooLarge
	}

	if size == 0 {
		src, size, err = reckonSize(src, room)
		if err != nil {
			return header.Header{}, err
		}
	}

	// The spare hundredth holds age's tags and the padding.
	samples := bytes.NewBuffer(make([]byte, payloadAt, size+size/100+4096))
	encrypting, err := age.Encrypt(samples, recipient)
	if err != nil {
		return header.Header{}, err
	}
	if _, err := io.WriteString(encrypting, Extension(c.SourceExtension)+"\n"); err != nil {
		return header.Header{}, err
	}
	size, err = io.Copy(encrypting, io.LimitReader(src, room+1))
	if err != nil {
		return header.Header{}, err
	}
	if size > room {
		return header.Header{}, errTooLarge
	}
	if err := encrypting.Close(); err != nil {
		return header.Header{}, err
	}

	m := layOut(samples.Bytes())
	return sealedHeader(m), imgio.Encode(dst, m, c.Encoding(false))
}

// sealCapacity returns the size of the largest file that fits so many pixels.
func sealCapacity(maxPixels int64) int64 {
	const headers = 512 // ours and age's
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

func recognise(_ *mode.Call, f *mode.File) (header.Header, error) {
	m, err := f.Image()
	switch {
	case err != nil:
		return header.Header{}, err
	case !IsMarked(m):
		return header.Header{}, header.ErrNone
	}
	return sealedHeader(m), checkSealVersion(m)
}

func intact(_ *mode.Call, f *mode.File) (bool, error) {
	m, err := f.Image()
	if err != nil {
		return false, err
	}
	_, damage := sealedPayload(m)
	return damage == nil, nil
}

// unlock leaves the seed as it is, since age derives its own key.
func unlock(c *mode.Call, _ *mode.File) (mode.Secrets, error) {
	if seed, _ := c.Key.Seed(); seed == "" {
		return mode.Secrets{}, fmt.Errorf("%w: the image was sealed with a seed", header.ErrWrongKey)
	}
	return mode.Secrets{Key: c.Key}, nil
}

// unseal overwrites the file's pixels.
func unseal(_ context.Context, c *mode.Call, f *mode.File, secrets mode.Secrets) (mode.Restored, error) {
	m, err := f.Image()
	if err != nil {
		return mode.Restored{}, err
	}
	payload, err := sealedPayload(m)
	if err != nil {
		return mode.Restored{}, err
	}
	seed, _ := secrets.Key.Seed()
	identity, err := age.NewScryptIdentity(seed)
	if err != nil {
		return mode.Restored{}, err
	}
	identity.SetMaxWorkFactor(maxWorkFactor)

	decrypting, size, err := age.DecryptReaderAt(bytes.NewReader(payload), int64(len(payload)), identity)
	if _, wrongSeed := errors.AsType[*age.NoIdentityMatchError](err); wrongSeed {
		return mode.Restored{}, header.ErrWrongKey
	} else if err != nil {
		return mode.Restored{}, fmt.Errorf("the sealed image cannot be opened, and may have %w: %w", mode.ErrEdited, err)
	}

	// age checks each 64 KiB as it comes, so nothing is written until the last has passed.
	plain := payload[:size]
	if err := decryptInPlace(plain, decrypting); err != nil {
		return mode.Restored{}, errSealEdited
	}
	extension, file, found := bytes.Cut(plain, []byte("\n"))
	if !found {
		return mode.Restored{}, errSealEdited
	}

	c.Ignore("a sealed file comes back byte for byte", mode.OptionScheme, mode.OptionRegions, mode.OptionFormat,
		mode.OptionQuality, mode.OptionStrip, mode.OptionFrame, mode.OptionOriginalSize)
	restored := mode.Restored{Header: f.Header, File: file, Extension: Extension(string(extension))}
	restored.Verified, restored.Identical = true, true
	return restored, nil
}

// decryptInPlace fills plain, which is also the memory that age reads from. That
// is safe because each piece of plaintext lies before its own ciphertext. The
// pieces are large because every call into age leaves a buffer behind as garbage.
func decryptInPlace(plain []byte, decrypting io.ReaderAt) error {
	const pieceSize = 4 << 20 // a whole number of age's chunks
	piece := make([]byte, min(pieceSize, len(plain)))
	for at := 0; at < len(plain); at += pieceSize {
		piece = piece[:min(pieceSize, len(plain)-at)]
		if n, err := decrypting.ReadAt(piece, int64(at)); n < len(piece) {
			return err
		}
		copy(plain[at:], piece)
	}
	return nil
}
