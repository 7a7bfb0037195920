// Frozen: this file writes "The header" of docs/format.md. A later format may
// add fields, and those that are here never change.

package envelope

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

const (
	headerPrefix = "scramble/"
	checkField   = " check="

	// digestSize is how many bytes of a hash the fields sum and check keep.
	digestSize = 16

	// The values of the field key.
	seedKey  = "seed"
	toursKey = "tours"
)

// A Header describes a scrambled or sealed image. It never holds the seed.
type Header struct {
	Version       int  // of the format or, for a sealed image, of the seal
	Sealed        bool // the pixels hold an encrypted file, and have no scheme
	Scheme        permute.Scheme
	Width, Height int
	Frames        int
	Type          string // of the pixels, as in "rgb8"
	Tours         bool   // the key is a list of tours and not a seed
	Checksum      string // of the scrambled pixels or blocks; empty for tiles in a JPEG
	Metadata      bool   // encrypted metadata travels with the image
	Regions       string // those scrambled, each as "X,Y,WxH", joined by ";"; empty for the whole picture
}

// describe returns the header of a scrambled image, without its checksum.
func describe(m *imgio.Image, key permute.Key, scheme permute.Scheme, regions regionList) Header {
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
	h.Version = h.lowestVersion()
	return h
}

// sign returns the header as a line, with the records encrypted in it.
func (h Header) sign(key permute.Key, hidden records) (string, error) {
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
	if h.Regions != "" {
		fields = append(fields, "regions="+h.Regions)
	}
	if h.Checksum != "" {
		fields = append(fields, "sum="+h.Checksum)
	}
	if len(hidden) > 0 {
		data, err := hidden.encrypt(key)
		if err != nil {
			return "", err
		}
		fields = append(fields, "data="+base64.StdEncoding.EncodeToString(data))
	}
	text := strings.Join(fields, " ")

	// The header is metadata itself, and has to be read back within that limit.
	const roomForTheRest = 1024
	if len(text) > imgio.MaxMetadata-roomForTheRest {
		return "", fmt.Errorf("the metadata would take more than %d MiB in the scrambled file; strip it",
			imgio.MaxMetadata>>20)
	}
	return text + checkField + keyedCheck(key, text), nil
}

func keyedCheck(key permute.Key, text string) string {
	secret := key.Subkey("header")
	mac := hmac.New(sha256.New, secret[:])
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:digestSize])
}

// A signedHeader is a header as it was read, not yet checked against a key.
type signedHeader struct {
	Header
	layout  imgio.Layout // what Type names
	regions regionList   // what Regions names
	data    []byte       // the encrypted records
	text    string       // all that precedes the check
	check   string
}

// open checks the key and returns what the header hides.
func (h signedHeader) open(key permute.Key) (records, error) {
	if hmac.Equal([]byte(h.check), []byte(keyedCheck(key, h.text))) {
		return decryptRecords(key, h.data)
	}
	_, seeded := key.Seed()
	switch {
	case h.Tours && seeded:
		return nil, fmt.Errorf("%w: the image was scrambled with a file of tours", ErrWrongKey)
	case h.Tours:
		return nil, fmt.Errorf("%w: these are not the tours that scrambled the image", ErrWrongKey)
	case !seeded:
		return nil, fmt.Errorf("%w: the image was scrambled with a seed and not with tours", ErrWrongKey)
	}
	return nil, ErrWrongKey
}
