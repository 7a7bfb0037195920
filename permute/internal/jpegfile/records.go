// Frozen: this file defines the records of a JPEG in docs/format.md.

package jpegfile

import (
	"bytes"
	"crypto/sha256"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

const (
	fileRecord    = "FILE" // a hash of the original file, and its recipe
	segmentRecord = "jpSg" // the marker and body of a segment; used where there is no FILE
)

const (
	markerExif    = 0xe1
	markerComment = 0xfe

	// maxRebuilt bounds what a recipe unpacks to.
	maxRebuilt = 1 << 30
)

func fileHash(file []byte) []byte {
	sum := sha256.Sum256(file)
	return sum[:header.DigestSize]
}

// Hide returns the records from which the JPEG's blocks give the file again.
func (f File) Hide(j mode.Job) (header.Records, error) {
	if j.Strip {
		return segmentRecords(essentialSegments(f)), nil
	}
	if len(f.Bytes) > maxRebuilt/2 {
		return nil, header.ErrTooMuch
	}
	recipe, _, err := f.Recipe(f.Blocks, j.Jobs)
	return header.Records{{Type: fileRecord, Data: slices.Concat(fileHash(f.Bytes), recipe)}}, err
}

// rebuild returns the original file, or nil if the record and the blocks do not
// give one with the right hash.
func rebuild(record []byte, blocks *jpeg.Coefficients, jobs int) []byte {
	if len(record) < header.DigestSize {
		return nil
	}
	hash, recipe := record[:header.DigestSize], record[header.DigestSize:]
	file, err := blocks.Rebuild(recipe, maxRebuilt, jobs)
	if err != nil || !bytes.Equal(fileHash(file), hash) {
		return nil
	}
	return file
}

// essentialSegments returns what stripping must leave of a JPEG's metadata: which
// way up it is, and the header of a picture that was scrambled before.
func essentialSegments(f File) []jpeg.Segment {
	segments := f.Orientation().Segments()
	if line := header.Find(f.Meta); line != "" {
		segments = append(segments, jpeg.Segment{Marker: markerComment, Data: []byte(line)})
	}
	return segments
}

func segmentRecords(segments []jpeg.Segment) header.Records {
	var list header.Records
	for _, s := range segments {
		list = append(list, imgio.Chunk{Type: segmentRecord, Data: append([]byte{s.Marker}, s.Data...)})
	}
	return list
}

func segmentsIn(list header.Records) []jpeg.Segment {
	var segments []jpeg.Segment
	for _, record := range list {
		if record.Type == segmentRecord && len(record.Data) > 0 {
			segments = append(segments, jpeg.Segment{Marker: record.Data[0], Data: record.Data[1:]})
		}
	}
	return segments
}

// DigestOf returns that of a scrambled JPEG which shows no metadata, as it is without its header.
func DigestOf(e *jpeg.Encoded) header.Digest {
	hash := sha256.New()
	_ = e.Write(hash) // A hash takes everything.
	return header.Digest(hash.Sum(nil))
}

// HasDigest reports whether a file has one from [DigestOf], once its comments are left out.
func HasDigest(file []byte, digest header.Digest) bool {
	const markerAndLength = 4
	parsed, err := jpeg.Parse(file)
	if err != nil {
		return false
	}
	hash, from := sha256.New(), 0
	for _, s := range parsed.Segments {
		if s.Marker == markerComment {
			hash.Write(file[from : s.Offset-markerAndLength])
			from = s.Offset + len(s.Data)
		}
	}
	hash.Write(file[from:])
	return header.Digest(hash.Sum(nil)) == digest
}
