// Frozen: this file defines "The origin" of docs/format.md.

package header

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// An Origin says which file a scrambled one was made from, and how. The zero Origin says nothing.
type Origin struct {
	IsKnown   bool
	IsPartial bool // something of the source will not come back

	Name     string    // "" if it was stripped
	Modified time.Time // is kept only with a name
	Format   imgio.Format

	Source  [sha256.Size]byte // the hash of its bytes
	Options Digest            // means something only to the writer, which can tell that it was asked the same before
	Written Digest            // of a scrambled JPEG without its comments; zero for any other file
}

// A Digest is the start of a SHA-256.
type Digest [DigestSize]byte

// DigestOf returns that of some bytes.
func DigestOf(data []byte) Digest {
	sum := sha256.Sum256(data)
	return Digest(sum[:])
}

// storedOrigin is followed by the name, and by zeros.
type storedOrigin struct {
	Flags       uint8
	Source      [sha256.Size]byte
	Options     Digest
	Written     Digest
	Seconds     int64
	Nanoseconds uint32
	Format      [4]byte
	NameLength  uint16
}

const (
	isKnownFlag = 1 << iota
	isPartialFlag
)

// OriginUnit pads an origin. One unit holds any name that Linux allows, so that its length does not show.
const OriginUnit = 384

const originPurpose = "origin"

func paddedOrigin(size int) int { return (size + OriginUnit - 1) / OriginUnit * OriginUnit }

// Pack returns the origin's bytes, with their padding.
func (o Origin) Pack() []byte {
	stored := storedOrigin{Source: o.Source, Options: o.Options, Written: o.Written}
	if o.IsKnown {
		stored.Flags |= isKnownFlag
	}
	if o.IsPartial {
		stored.Flags |= isPartialFlag
	}
	copy(stored.Format[:], o.Format)
	if o.Name != "" && len(o.Name) <= math.MaxUint16 {
		stored.NameLength = uint16(len(o.Name))
		stored.Seconds, stored.Nanoseconds = o.Modified.Unix(), uint32(o.Modified.Nanosecond())
	}
	packed, _ := binary.Append(nil, binary.BigEndian, stored) // Its type cannot fail to be written.
	packed = append(packed, o.Name[:stored.NameLength]...)
	return append(packed, make([]byte, paddedOrigin(len(packed))-len(packed))...)
}

// CutOrigin undoes Pack at the start of some bytes, and returns those after it.
func CutOrigin(data []byte) (_ Origin, rest []byte, ok bool) {
	var stored storedOrigin
	nameAt, err := binary.Decode(data, binary.BigEndian, &stored)
	end := paddedOrigin(nameAt + int(stored.NameLength))
	if err != nil || end > len(data) {
		return Origin{}, nil, false
	}
	o := Origin{
		IsKnown:   stored.Flags&isKnownFlag != 0,
		IsPartial: stored.Flags&isPartialFlag != 0,
		Name:      string(data[nameAt:][:stored.NameLength]),
		Format:    imgio.Format(bytes.TrimRight(stored.Format[:], "\x00")),
		Source:    stored.Source,
		Options:   stored.Options,
		Written:   stored.Written,
	}
	if o.Name != "" {
		o.Modified = time.Unix(stored.Seconds, int64(stored.Nanoseconds))
	}
	return o, data[end:], true
}

// encrypt takes a keyed hash of the origin for its nonce, as SIV does (RFC 5297). Two origins never share
// one, and a file that is scrambled twice has the same bytes if it has no other records.
func (o Origin) encrypt(key permute.Key) []byte {
	packed := o.Pack()
	nonceKey, secret := key.Subkey("origin nonce"), key.Subkey(originPurpose)
	mac := hmac.New(sha256.New, nonceKey[:])
	mac.Write(packed)

	// Neither step can fail, since the key has a size that AES takes.
	block, _ := aes.NewCipher(secret[:])
	aead, _ := cipher.NewGCM(block)
	nonce := mac.Sum(nil)[:aead.NonceSize()]
	return aead.Seal(slices.Clone(nonce), nonce, packed, nil)
}

// Origin checks the key, and returns what the header has.
func (h *Signed) Origin(key permute.Key) (Origin, error) {
	if err := h.checkKey(key); err != nil || !h.HasOrigin {
		return Origin{}, err
	}
	packed, err := AEAD(key, originPurpose).Open(nil, nil, h.origin, nil)
	origin, _, ok := CutOrigin(packed)
	if err != nil || !ok {
		return Origin{}, damagedHeader("its origin is not valid")
	}
	return origin, nil
}
