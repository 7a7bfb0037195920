// Frozen: this file writes "The header" of docs/format.md. A later format may
// add fields, and those that are here never change.

// Package header writes and reads what a scrambled file says of itself: the line of
// text, the records that are encrypted in it, and the checksum of the pixels.
package header

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/rects"
)

const (
	headerPrefix = "scramble/"
	checkField   = " check="

	// DigestSize is how many bytes of a hash the fields sum and check keep.
	DigestSize = 16

	// The values of the field key.
	seedKey  = "seed"
	toursKey = "tours"
)

// The errors of a header, which package envelope exports.
var (
	ErrNone       = errors.New("the image has no scramble header")
	ErrVersion    = errors.New("a newer version of scramble wrote this file")
	ErrWrongKey   = errors.New("wrong seed")
	ErrNeedsTours = fmt.Errorf("%w: the image was scrambled with a file of tours", ErrWrongKey)
	ErrWrongTours = fmt.Errorf("%w: these are not the tours that scrambled the image", ErrWrongKey)
	ErrTooMuch    = fmt.Errorf("the file holds too much besides its picture: "+
		"a scrambled file has room for %d MiB of that", imgio.MaxMetadata/4*3>>20)
)

// A Header is envelope.Header, which describes the fields.
type Header struct {
	Version       int
	Sealed        bool
	Scheme        permute.Scheme
	Width, Height int
	Frames        int
	Type          string
	Tours         bool
	Checksum      string
	Metadata      bool
	Regions       string
	Salt          string
	Whole         bool
	HasOrigin     bool

	Original, Fitted image.Point
}

// Size returns the width and the height.
func (h Header) Size() image.Point { return image.Pt(h.Width, h.Height) }

// Describe returns the header of a scrambled image, without its checksum.
func Describe(m *imgio.Image, key permute.Key, scheme permute.Scheme, regions rects.List) Header {
	_, seeded := key.Seed()
	h := Header{
		Scheme:  scheme,
		Width:   m.Width,
		Height:  m.Height,
		Frames:  len(m.Frames),
		Type:    m.Type(),
		Tours:   !seeded,
		Regions: regions.String(),
	}
	h.Version = h.LowestVersion()
	return h
}

// Salted returns the header for a file whose key is its own.
func (h Header) Salted(salt Salt) Header {
	h.Salt = salt.String()
	h.Version = h.LowestVersion()
	return h
}

// OwnSalt returns the salt, if there is one.
func (h Header) OwnSalt() (salt Salt, found bool) {
	n, _ := hex.Decode(salt[:], []byte(h.Salt)) // it is empty, or has been checked
	return salt, n > 0
}

// Sign returns the header as a line, with the records and any origin encrypted in it. It sets the
// fields that tell of those.
func (h *Header) Sign(key permute.Key, hidden Records, origin Origin) (string, error) {
	h.Metadata = len(hidden) > 0
	if origin.IsKnown {
		h.HasOrigin = true
		h.Version = h.LowestVersion()
	}
	kindOfKey := seedKey
	if h.Tours {
		kindOfKey = toursKey
	}
	fields := []string{
		fmt.Sprintf("%s%d", headerPrefix, h.Version),
		fmt.Sprintf("scheme=%v", h.Scheme),
		fmt.Sprintf("size=%dx%d", h.Width, h.Height),
		fmt.Sprintf("frames=%d", h.Frames),
		"type=" + h.Type,
		"key=" + kindOfKey,
	}
	if h.Salt != "" {
		fields = append(fields, "salt="+h.Salt)
	}
	if h.Regions != "" {
		fields = append(fields, "regions="+h.Regions)
	}
	if h.Whole {
		fields = append(fields, "whole=1")
	}
	if h.Checksum != "" {
		fields = append(fields, "sum="+h.Checksum)
	}
	if origin.IsKnown {
		fields = append(fields, "origin="+base64.StdEncoding.EncodeToString(origin.encrypt(key)))
	}
	if len(hidden) > 0 {
		fields = append(fields, "data="+base64.StdEncoding.EncodeToString(hidden.encrypt(key)))
	}
	text := strings.Join(fields, " ")

	// The header is metadata itself, and has to be read back within that limit.
	const roomForTheRest = 1024
	if len(text) > imgio.MaxMetadata-roomForTheRest {
		return "", ErrTooMuch
	}
	return text + checkField + keyedCheck(key, text), nil
}

func keyedCheck(key permute.Key, text string) string {
	secret := key.Subkey("header")
	mac := hmac.New(sha256.New, secret[:])
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:DigestSize])
}

// A Signed is a header as it was read, not yet checked against a key.
type Signed struct {
	Header
	Layout imgio.Layout // what Type names
	Rects  rects.List   // what Regions names
	data   []byte       // the encrypted records
	origin []byte       // encrypted too
	text   string       // all that precedes the check
	check  string
}

// Fits reports whether the header was signed with a key.
func (h *Signed) Fits(key permute.Key) bool {
	return hmac.Equal([]byte(h.check), []byte(keyedCheck(key, h.text)))
}

// Open checks the key and returns what the header hides.
func (h *Signed) Open(key permute.Key) (Records, error) {
	if err := h.checkKey(key); err != nil {
		return nil, err
	}
	return decryptRecords(key, h.data)
}

func (h *Signed) checkKey(key permute.Key) error {
	_, seeded := key.Seed()
	switch {
	case h.Fits(key):
		return nil
	case h.Tours && seeded:
		return ErrNeedsTours
	case h.Tours:
		return ErrWrongTours
	case !seeded:
		return fmt.Errorf("%w: the image was scrambled with a seed and not with tours", ErrWrongKey)
	}
	return ErrWrongKey
}
