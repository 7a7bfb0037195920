package mode

import (
	"bytes"
	"crypto/sha256"
	"io"
	"slices"
	"sync"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
)

// Sign returns the line of a header, with the records and the job's origin encrypted in it. A file
// for study has no origin, so that it stays in the oldest format.
func (j Job) Sign(h *header.Header, key permute.Key, hidden header.Records) (string, error) {
	if !j.Origin.IsKnown || j.Study {
		return h.Sign(key, hidden, header.Origin{})
	}
	source, err := j.SourceHash()
	if err != nil {
		return "", err
	}
	isLoss := func(note imgio.Note) bool {
		return slices.Contains([]imgio.NoteKind{imgio.NoteLeftOut, imgio.NoteInexact, NoteDecoded}, note.Kind)
	}
	isLossy := h.Checksum == ""

	origin := j.Origin
	origin.Source, origin.Format = source, j.Source
	origin.IsPartial = j.Strip || j.Frame != 0 || isLossy || slices.ContainsFunc(j.Notes, isLoss)
	return h.Sign(key, hidden, origin)
}

// Origin is that method of [Opened].
func (k Known) Origin(key *Key) (header.Origin, error) {
	if k.Signed == nil {
		return header.Origin{}, nil
	}
	return k.Signed.Origin(key.For(k.Says))
}

// Hasher returns a function that gives the SHA-256 of the file, which is worked out meanwhile if it can be.
func (f *File) Hasher() func() ([sha256.Size]byte, error) {
	inPlace, canShare := f.src.(io.ReaderAt)
	if !canShare || f.rewind == nil {
		return func() ([sha256.Size]byte, error) {
			data, err := f.Bytes()
			if err != nil {
				return [sha256.Size]byte{}, err
			}
			return Hash(bytes.NewReader(data))
		}
	}
	hash := sync.OnceValues(func() ([sha256.Size]byte, error) {
		return Hash(io.NewSectionReader(inPlace, f.start, f.size))
	})
	go hash() //nolint:errcheck // Its result is kept for the next call.
	return hash
}

// Hash returns the SHA-256 of all that a reader has.
func Hash(src io.Reader) ([sha256.Size]byte, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, src)
	return [sha256.Size]byte(hash.Sum(nil)), err
}
