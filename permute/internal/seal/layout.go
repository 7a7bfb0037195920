// Frozen: this file defines "Sealed images" in docs/format.md.

package seal

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

const (
	sealMagic = "scramble-sealed"
	ageMagic  = "age-encryption.org/v1" // the first bytes of an age file
)

// These are the offsets of the fields among a sealed image's samples. Random
// padding follows the payload. The hash is of ciphertext, so it says nothing of
// the seed; it tells damage from a wrong seed.
const (
	versionAt = len(sealMagic)      // one byte
	sumAt     = versionAt + 1       // a SHA-256 of all that follows it
	lengthAt  = sumAt + sha256.Size // of the payload, in 64 bits
	payloadAt = lengthAt + 8        // an age file
)

// newestSeal is the version of the seal, which is counted apart from that of the header.
const newestSeal = 2

const samplesPerPixel = 3

var errSealEdited = fmt.Errorf("the sealed image has %w, and no part of it can be restored", mode.ErrEdited)

// layOut makes a nearly square image of samples that hold a payload at its
// offset. It fills in the fields before the payload, and the padding after it.
func layOut(samples []byte) *imgio.Image {
	used := len(samples)
	pixels := (used + samplesPerPixel - 1) / samplesPerPixel
	width := int(math.Ceil(math.Sqrt(float64(pixels))))
	height := (pixels + width - 1) / width

	padding := make([]byte, samplesPerPixel*width*height-used)
	_, _ = rand.Read(padding) // it never fails
	samples = append(samples, padding...)

	copy(samples, sealMagic)
	samples[versionAt] = newestSeal
	binary.BigEndian.PutUint64(samples[lengthAt:], uint64(used-payloadAt))
	sum := sha256.Sum256(samples[lengthAt:])
	copy(samples[sumAt:], sum[:])
	return raster.Of(width, height, raster.RGB8, samples)
}

func sealedHeader(m *imgio.Image) header.Header {
	return header.Header{
		Version: min(max(int(firstSamples(m)[versionAt]), 1), newestSeal), // it may be damaged
		Sealed:  true,
		Width:   m.Width,
		Height:  m.Height,
		Frames:  1,
		Type:    m.Type(),
	}
}

// firstSamples returns enough of an image's samples to hold the two marks of a
// seal, whatever type an editor has given it. It returns nil if there are too few.
func firstSamples(m *imgio.Image) []byte {
	const pixels = (payloadAt + len(ageMagic) + samplesPerPixel - 1) / samplesPerPixel
	if m.Width*m.Height < pixels {
		return nil
	}
	first, _ := raster.Of(pixels, 1, m.Layout, m.Pix()[:pixels*m.PixelSize()]).Convert(raster.RGB8)
	return first.Pix()
}

// IsMarked reports whether an image begins as a sealed one does. It looks for two
// marks, so that damage to one is named as damage.
func IsMarked(m *imgio.Image) bool {
	samples := firstSamples(m)
	if samples == nil {
		return false
	}
	hasOurMark := bytes.HasPrefix(samples, []byte(sealMagic))
	hasAgesMark := bytes.HasPrefix(samples[payloadAt:], []byte(ageMagic))
	return hasOurMark || hasAgesMark
}

// checkSealVersion refuses a sealed image that a later release wrote.
func checkSealVersion(m *imgio.Image) error {
	samples := firstSamples(m)
	if bytes.HasPrefix(samples, []byte(sealMagic)) && samples[versionAt] > newestSeal {
		return header.NeedsNewer("it has seal %d, and this version reads seal %d", samples[versionAt], newestSeal)
	}
	return nil
}

// sealedPayload returns the age file in a sealed image, if the image is intact.
func sealedPayload(m *imgio.Image) ([]byte, error) {
	if err := checkSealVersion(m); err != nil {
		return nil, err
	}
	m, _ = m.Convert(raster.RGB8)
	samples := m.Pix()

	marked := bytes.HasPrefix(samples, []byte(sealMagic)) && samples[versionAt] > 0
	sum := sha256.Sum256(samples[lengthAt:])
	if !marked || !bytes.Equal(sum[:], samples[sumAt:lengthAt]) {
		return nil, errSealEdited
	}
	length := binary.BigEndian.Uint64(samples[lengthAt:])
	if length > uint64(len(samples)-payloadAt) {
		return nil, errSealEdited
	}
	return samples[payloadAt:][:length], nil
}
