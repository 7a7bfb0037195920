// This file is the mode in which age encrypts a file and an image carries the result.

package envelope

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"filippo.io/age"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// maxWorkFactor caps what a file can demand of its reader at 1 GiB and a few
// seconds. age writes 18.
const maxWorkFactor = 20

// Seal encrypts any file with age, under the key's seed as the passphrase, and
// writes the result as the pixels of an image of noise. [Decrypt] gives back the
// same bytes, and the extension, which may be empty.
//
// Do not use the same seed with [Encrypt]: a scrambled file lets a seed be
// guessed far faster than age does.
func Seal(dst io.Writer, src io.Reader, extension string, key permute.Key, opts *Options) (Result, error) {
	o := opts.orDefault()
	if len(o.Regions) > 0 {
		return Result{}, fmt.Errorf("%w: a seal encrypts the whole file, and leaves no picture around it", ErrRegion)
	}
	seed, _ := key.Seed()
	if seed == "" {
		return Result{}, errors.New("sealing needs a seed that is not empty")
	}
	recipient, err := age.NewScryptRecipient(seed)
	if err != nil {
		return Result{}, err
	}
	errTooLarge := fmt.Errorf("the file is %w to seal within the limit of %d pixels", imgio.ErrTooLarge, o.maxPixels())
	room := sealCapacity(o.maxPixels())
	size := remaining(src)
	if size > room {
		return Result{}, errTooLarge
	}

	if size == 0 {
		src, size, err = reckonSize(src, room)
		if err != nil {
			return Result{}, err
		}
	}

	// The spare hundredth holds age's tags and the padding.
	samples := bytes.NewBuffer(make([]byte, payloadAt, size+size/100+4096))
	encrypting, err := age.Encrypt(samples, recipient)
	if err != nil {
		return Result{}, err
	}
	extension = checkedExtension(strings.TrimPrefix(extension, "."))
	if _, err := io.WriteString(encrypting, extension+"\n"); err != nil {
		return Result{}, err
	}
	size, err = io.Copy(encrypting, io.LimitReader(src, room+1))
	if err != nil {
		return Result{}, err
	}
	if size > room {
		return Result{}, errTooLarge
	}
	if err := encrypting.Close(); err != nil {
		return Result{}, err
	}

	m := layOut(samples.Bytes())
	return Result{Header: sealedHeader(m), Extension: extension}, imgio.Encode(dst, m, o.encoding(false))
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

// remaining returns the bytes left in r, or 0 if it cannot tell.
func remaining(r io.Reader) int64 {
	seeker, ok := r.(io.Seeker)
	if !ok {
		return 0
	}
	at, err := seeker.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0
	}
	end, err := seeker.Seek(0, io.SeekEnd)
	if err != nil {
		return 0
	}
	if _, err := seeker.Seek(at, io.SeekStart); err != nil {
		return 0
	}
	return end - at
}

// unseal overwrites m's pixels.
func unseal(dst io.Writer, m *imgio.Image, key permute.Key) (Result, error) {
	payload, err := sealedPayload(m)
	if err != nil {
		return Result{}, err
	}
	seed, _ := key.Seed()
	identity, err := age.NewScryptIdentity(seed)
	if err != nil {
		return Result{}, fmt.Errorf("%w: the image was sealed with a seed", ErrWrongKey)
	}
	identity.SetMaxWorkFactor(maxWorkFactor)

	decrypting, size, err := age.DecryptReaderAt(bytes.NewReader(payload), int64(len(payload)), identity)
	if _, wrongSeed := errors.AsType[*age.NoIdentityMatchError](err); wrongSeed {
		return Result{}, ErrWrongKey
	} else if err != nil {
		return Result{}, fmt.Errorf("the sealed image cannot be opened, and may have %w: %w", ErrEdited, err)
	}

	// age checks each 64 KiB as it comes, so nothing is written until the last has passed.
	plain := payload[:size]
	if err := decryptInPlace(plain, decrypting); err != nil {
		return Result{}, errSealEdited
	}
	extension, file, found := bytes.Cut(plain, []byte("\n"))
	if !found {
		return Result{}, errSealEdited
	}

	result := Result{Header: sealedHeader(m), Verified: true, Extension: checkedExtension(string(extension))}
	_, err = dst.Write(file)
	return result, err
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
