package envelope

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"filippo.io/age"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// The samples of a sealed image are, in order: sealMagic, a version byte, a
// SHA-256 of all that follows it, the length of an age file, that file, and
// random padding. The hash is of ciphertext, so it says nothing of the seed; it
// tells damage from a wrong seed.
const (
	sealMagic = "scramble-sealed"
	sumAt     = len(sealMagic) + 1
	lengthAt  = sumAt + sha256.Size
	payloadAt = lengthAt + 8
	ageMagic  = "age-encryption.org/v1"

	// maxWorkFactor caps what a file can demand of its reader at 1 GiB and a few
	// seconds. age writes 18.
	maxWorkFactor = 20
)

var sealedLayout = imgio.Layout{Color: imgio.RGB, Depth: 8}

// Seal encrypts any file with age, under the key's seed as the passphrase, and
// writes the result as the pixels of an image of noise. [Decrypt] gives back the
// same bytes, and the extension, which may be empty.
//
// Do not use the same seed with [Encrypt]: a scrambled file lets a seed be
// guessed far faster than age does.
func Seal(dst io.Writer, src io.Reader, extension string, key permute.Key, opts *Options) (Result, error) {
	o := opts.orDefault()
	seed, _ := key.Seed()
	if seed == "" {
		return Result{}, errors.New("sealing needs a seed that is not empty")
	}
	recipient, err := age.NewScryptRecipient(seed)
	if err != nil {
		return Result{}, err
	}
	// Leave room for age's 16 bytes in 64 KiB, the headers, and a row of padding.
	room := 3 * min(o.maxPixels(), math.MaxInt32, math.MaxInt/8)
	room -= room/4000 + 3*int64(math.Sqrt(float64(room/3))) + 512
	tooLarge := fmt.Errorf("the file is %w to seal within the limit of %d pixels", imgio.ErrTooLarge, o.maxPixels())
	size := remaining(src)
	if size > room {
		return Result{}, tooLarge
	}

	samples := bytes.NewBuffer(make([]byte, payloadAt, size+size/100+4096))
	w, err := age.Encrypt(samples, recipient)
	if err != nil {
		return Result{}, err
	}
	extension = checkedExtension(strings.TrimPrefix(extension, "."))
	n, err := io.Copy(w, io.MultiReader(strings.NewReader(extension+"\n"), io.LimitReader(src, room+1)))
	if err := cmp.Or(err, w.Close()); err != nil {
		return Result{}, err
	}
	if n-int64(len(extension))-1 > room {
		return Result{}, tooLarge
	}
	m := layOut(samples.Bytes())
	return Result{Header: sealedHeader(m), Extension: extension}, imgio.Encode(dst, m, o.encoding(false))
}

// remaining returns the bytes left in r, or 0 if it cannot tell.
func remaining(r io.Reader) int64 {
	if s, ok := r.(io.Seeker); ok {
		at, err1 := s.Seek(0, io.SeekCurrent)
		end, err2 := s.Seek(0, io.SeekEnd)
		if _, err3 := s.Seek(at, io.SeekStart); cmp.Or(err1, err2, err3) == nil {
			return end - at
		}
	}
	return 0
}

// layOut pads the samples to a near square and fills in what precedes the payload.
func layOut(samples []byte) *imgio.Image {
	used, pixels := len(samples), (len(samples)+2)/3
	width := int(math.Ceil(math.Sqrt(float64(pixels))))
	height := (pixels + width - 1) / width
	samples = append(samples, make([]byte, 3*width*height-used)...)
	_, _ = rand.Read(samples[used:]) // never fails
	copy(samples, append([]byte(sealMagic), version))
	binary.BigEndian.PutUint64(samples[lengthAt:], uint64(used-payloadAt))
	sum := sha256.Sum256(samples[lengthAt:])
	copy(samples[sumAt:], sum[:])
	return &imgio.Image{Width: width, Height: height, Layout: sealedLayout, Frames: []imgio.Frame{{Pix: samples}}}
}

// checkedExtension lets nothing into a file's name but a few letters and digits.
func checkedExtension(extension string) string {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	if extension == "" || len(extension) > 10 || strings.Trim(extension, allowed) != "" {
		return "bin"
	}
	return extension
}

func sealedHeader(m *imgio.Image) Header {
	return Header{Version: version, Sealed: true, Width: m.Width, Height: m.Height, Frames: 1, Type: m.Type()}
}

// isSealed looks for two marks, so that damage to one is named as damage. An
// image with a header is a sealed one that was then scrambled.
func isSealed(m *imgio.Image) bool {
	const pixels = (payloadAt + len(ageMagic) + 2) / 3
	if m.Width*m.Height < pixels || findHeader(m.Meta) != "" {
		return false
	}
	head := &imgio.Image{Width: pixels, Height: 1, Layout: m.Layout, Frames: []imgio.Frame{{Pix: m.Pix()[:pixels*m.PixelSize()]}}}
	head, _ = head.Convert(sealedLayout)
	return bytes.HasPrefix(head.Pix(), []byte(sealMagic)) || bytes.HasPrefix(head.Pix()[payloadAt:], []byte(ageMagic))
}

var errSealEdited = fmt.Errorf("the sealed image has %w, and no part of it can be trusted", ErrEdited)

func sealedPayload(m *imgio.Image) ([]byte, error) {
	m, _ = m.Convert(sealedLayout)
	samples := m.Pix()
	marked, length := bytes.HasPrefix(samples, []byte(sealMagic)), binary.BigEndian.Uint64(samples[lengthAt:])
	if n := samples[sumAt-1]; marked && n > version {
		return nil, newerVersion(int(n))
	}
	if !marked || samples[sumAt-1] != version || [sha256.Size]byte(samples[sumAt:]) != sha256.Sum256(samples[lengthAt:]) || length > uint64(len(samples)-payloadAt) {
		return nil, errSealEdited
	}
	return samples[payloadAt:][:length], nil
}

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
	r, err := age.Decrypt(bytes.NewReader(payload), identity)
	if wrong := new(age.NoIdentityMatchError); errors.As(err, &wrong) {
		return Result{}, ErrWrongKey
	} else if err != nil {
		return Result{}, fmt.Errorf("the sealed image cannot be opened: %w", err)
	}
	// age checks each 64 KiB as it comes, so hold all back until the last has passed.
	plain := bytes.NewBuffer(make([]byte, 0, len(payload)+bytes.MinRead))
	if _, err := plain.ReadFrom(r); err != nil {
		return Result{}, errSealEdited
	}
	extension, file, ok := bytes.Cut(plain.Bytes(), []byte("\n"))
	if !ok {
		return Result{}, errSealEdited
	}
	_, err = dst.Write(file)
	return Result{Header: sealedHeader(m), Verified: true, Extension: checkedExtension(string(extension))}, err
}
