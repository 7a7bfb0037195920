package envelope

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// A Hash is a SHA-256.
type Hash = [sha256.Size]byte

// A Fingerprint is enough of a file to tell whether another holds all of it. It is small, so
// that those of a whole folder can be kept.
type Fingerprint struct {
	Bytes Hash

	// Frames has a hash of the colours of each frame. It is empty for a file that has not been
	// decoded, or cannot be.
	Frames []Hash

	metadata []Hash // of each chunk, and of the depth, the palette and the timing
	isLossy  bool   // decoding has left something out
}

// FingerprintOf reads a file twice. It decodes it only if isWorthDecoding says so of its hash.
func FingerprintOf(src io.ReadSeeker, opts *Options, isWorthDecoding func(Hash) bool) (f Fingerprint, err error) {
	f.Bytes, err = hashFromStart(src)
	if err != nil || !isWorthDecoding(f.Bytes) {
		return f, err
	}
	if _, err := src.Seek(0, io.SeekStart); err != nil {
		return f, err
	}
	o := opts.orDefault()
	decoding := &imgio.DecodeOptions{MaxPixels: o.MaxPixels, Jobs: o.Jobs}
	decoding.Note = func(imgio.Note) { f.isLossy = true }
	decoding.Lose = func(string) { f.isLossy = true }
	m, err := imgio.Decode(src, decoding)
	if errors.Is(err, imgio.ErrUnsupported) || errors.Is(err, imgio.ErrMalformed) || errors.Is(err, imgio.ErrFrame) {
		return f, nil // Only its bytes will do.
	} else if err != nil {
		return f, err
	}
	f.addPicture(m)
	return f, nil
}

func hashFromStart(src io.ReadSeeker) (Hash, error) {
	if _, err := src.Seek(0, io.SeekStart); err != nil {
		return Hash{}, err
	}
	return mode.Hash(src)
}

func (f *Fingerprint) addPicture(m *imgio.Image) {
	form := fmt.Append(nil, m.Layout, m.Plays, m.Poster)
	for i, frame := range m.Frames {
		colours := m.Still(i).Narrow()
		hash := sha256.New()
		_, _ = fmt.Fprintln(hash, colours.Size(), colours.Type()) // A hash takes everything.
		hash.Write(colours.Pix())
		f.Frames = append(f.Frames, Hash(hash.Sum(nil)))

		form = fmt.Append(form, frame.Delay)
		if m.Color == imgio.Paletted { // Two entries may have one colour.
			form = fmt.Append(form, sha256.Sum256(frame.Pix))
		}
	}
	f.metadata = append(f.metadata, sha256.Sum256(form))
	for _, chunk := range m.Meta {
		f.metadata = append(f.metadata, sha256.Sum256(append([]byte(chunk.Type), chunk.Data...)))
	}
}

// A Copy is a scrambled file that has been restored in memory.
type Copy struct {
	Result
	Fingerprint // of what Decrypt writes

	// Source is the hash of the file that it was made from, or zero if it does not say.
	Source Hash

	// Lack says what the copy is known to lack even without its original, or is empty.
	Lack string

	origin header.Origin
}

// Verify is [Decrypt] with nothing written.
func Verify(ctx context.Context, src io.Reader, key permute.Key, opts *Options) (Copy, error) {
	var out bytes.Buffer
	result, origin, err := decryptTo(ctx, &out, src, key, opts)
	if err != nil {
		return Copy{}, err
	}
	c := Copy{Result: result, Source: origin.Source, origin: origin}
	c.Fingerprint, err = FingerprintOf(bytes.NewReader(out.Bytes()), opts, func(Hash) bool { return !result.Identical })
	switch {
	case result.Identical:
		c.Source, c.origin.Source = c.Bytes, c.Bytes // A seal has no need to keep that.
	case origin.IsPartial:
		c.Lack = "it was made without some of its original's samples or metadata"
	case result.IsPanel():
		c.Lack = "it was made to fit a chat"
	case !result.Verified || result.Checksum == "":
		c.Lack = "it was compressed, or has no header to vouch for all of it"
	}
	return c, err
}

// A Likeness is how much of an original a copy holds.
type Likeness int

// The degrees of likeness, from the least.
const (
	Unlike Likeness = iota
	Partly          // it was made from that file, or has one of its frames, and lacks something
	Wholly          // it has its bytes, or else its samples and its metadata
)

// Holds compares a copy with an original. Only what Decrypt would write counts towards Wholly.
func (c Copy) Holds(original Fingerprint) Likeness {
	lacks := func(item Hash) bool { return !slices.Contains(c.metadata, item) }
	hasSamples := len(c.Frames) > 0 && slices.Equal(c.Frames, original.Frames)
	switch {
	case c.Bytes == original.Bytes:
		return Wholly
	case hasSamples && !original.isLossy && !slices.ContainsFunc(original.metadata, lacks):
		return Wholly
	case c.Source == original.Bytes, len(c.Frames) > 0 && slices.Contains(original.Frames, c.Frames[0]):
		return Partly
	}
	return Unlike
}
