// Frozen: this file defines "What a panel holds" in docs/format.md.

package chat

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/panel"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

const version = 4

// A panel's bytes are the version, a random salt, and the rest in AES-256-GCM with its nonce and tag.
const (
	prefixSize = 1 + len(header.Salt{})
	aeadSize   = 12 + 16
	purpose    = "chat"
)

// The kinds of file in a panel.
const (
	theOriginal = iota // byte for byte
	aPicture           // made to fit
	thePatches         // of a picture that lies above the panel
	thePatchesTransposed
)

// The plaintext is a preamble, its covers, its file, and zeros.
type preamble struct {
	Kind      uint8
	Extension [10]byte // padded with zeros
	Original  [2]uint32
	Fitted    [2]uint16
	Covers    uint16
	Length    uint32
}

// A storedCover has the left, top, right and bottom edges.
type storedCover [4]uint16

// contents are what a panel holds.
type contents struct {
	kind      uint8
	extension string
	file      []byte

	// These are zero for the original. With patches, they are as the picture lies above the panel.
	original, fitted image.Point
	covers           rects.List
}

var errContents = fmt.Errorf("what the panel holds is %w", imgio.ErrMalformed)

// roomIn returns the length of the longest file that a panel holds beside so many covers.
func roomIn(size image.Point, covers int) int {
	return panel.Capacity(size) - prefixSize - aeadSize - binary.Size(preamble{}) - covers*binary.Size(storedCover{})
}

// seal returns the bytes for a panel of some size, which has room for the contents.
func (c contents) seal(key *mode.Key, size image.Point) ([]byte, header.Salt) {
	p := preamble{
		Kind:     c.kind,
		Original: [2]uint32{uint32(c.original.X), uint32(c.original.Y)},
		Fitted:   [2]uint16{uint16(c.fitted.X), uint16(c.fitted.Y)},
		Covers:   uint16(len(c.covers)),
		Length:   uint32(len(c.file)),
	}
	copy(p.Extension[:], c.extension)

	// Neither type can fail to be written.
	plain, _ := binary.Append(nil, binary.BigEndian, p)
	for _, r := range c.covers {
		cover := storedCover{uint16(r.Min.X), uint16(r.Min.Y), uint16(r.Max.X), uint16(r.Max.Y)}
		plain, _ = binary.Append(plain, binary.BigEndian, cover)
	}
	plain = append(plain, c.file...)
	plain = append(plain, make([]byte, roomIn(size, len(c.covers))-len(c.file))...)

	var salt header.Salt
	_, _ = rand.Read(salt[:]) // It never fails.
	prefix := append([]byte{version}, salt[:]...)
	return append(prefix, header.AEAD(key.Stretch(salt), purpose).Seal(nil, nil, plain, prefix)...), salt
}

// saltIn returns that of a panel's bytes.
func saltIn(data []byte) (header.Salt, error) {
	if data[0] != version {
		return header.Salt{}, header.NeedsNewer("its panel has format %d, and this version reads %d", data[0], version)
	}
	return header.Salt(data[1:prefixSize]), nil
}

// unseal takes bytes that have passed the panel's own check, so only the key can be wrong.
func unseal(key *mode.Key, salt header.Salt, data []byte) (contents, error) {
	plain, err := header.AEAD(key.Stretch(salt), purpose).Open(nil, nil, data[prefixSize:], data[:prefixSize])
	if err != nil {
		return contents{}, header.ErrWrongKey
	}
	return parse(plain)
}

func parse(plain []byte) (contents, error) {
	rest := bytes.NewBuffer(plain)
	var p preamble
	if binary.Read(rest, binary.BigEndian, &p) != nil || p.Covers > rects.Most {
		return contents{}, errContents
	}
	if p.Kind > thePatchesTransposed {
		return contents{}, header.NeedsNewer("its panel holds something of kind %d", p.Kind)
	}
	stored := make([]storedCover, p.Covers)
	if binary.Read(rest, binary.BigEndian, stored) != nil || int64(p.Length) > int64(rest.Len()) {
		return contents{}, errContents
	}

	c := contents{
		kind:      p.Kind,
		extension: mode.SafeExtension(string(bytes.TrimRight(p.Extension[:], "\x00"))),
		file:      rest.Next(int(p.Length)),
		original:  image.Pt(int(p.Original[0]), int(p.Original[1])),
		fitted:    image.Pt(int(p.Fitted[0]), int(p.Fitted[1])),
	}
	for _, s := range stored {
		c.covers = append(c.covers, image.Rect(int(s[0]), int(s[1]), int(s[2]), int(s[3])))
	}
	hasCovers := len(c.covers) > 0 && !slices.ContainsFunc(c.covers, image.Rectangle.Empty)
	fitsAbove := hasCovers && c.covers.Within(c.fitted) && max(c.fitted.X, c.fitted.Y) <= panel.MostSide
	if c.hasPatches() && !fitsAbove {
		return contents{}, errContents
	}
	return c, nil
}

func (c contents) hasPatches() bool { return c.kind >= thePatches }
