// Frozen: this file defines the records of "dct" in docs/format.md.

package dct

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

	// maxRecipe fits the limit on metadata as base64. maxRebuilt bounds what it unpacks to.
	maxRecipe  = imgio.MaxMetadata/4*3 - 1<<16
	maxRebuilt = 1 << 30
)

func fileHash(file []byte) []byte {
	sum := sha256.Sum256(file)
	return sum[:header.DigestSize]
}

// hide returns the records from which a JPEG's blocks give the file again.
func hide(c *mode.Call, f picture, blocks *jpeg.Coefficients) (header.Records, error) {
	if c.Strip {
		return segmentRecords(essentialSegments(f)), nil
	}
	recipe, verbatim, err := f.Recipe(blocks, c.Jobs)
	if err != nil {
		return nil, err
	}
	if len(recipe) > maxRecipe || len(f.bytes) > maxRebuilt/2 {
		c.Note(mode.NoteTooMuchToKeep, "the JPEG holds too much besides its picture, more than %d MiB, to come back "+
			"byte for byte: the picture will be exact, and all else is left out", maxRecipe>>20)
		return segmentRecords(essentialSegments(f)), nil
	}
	const noticeable = 10 // a tenth
	if verbatim > len(f.bytes)/noticeable {
		c.Note(mode.NoteLarger, "the JPEG was written in an unusual way, so the scrambled file needs %d kB more "+
			"to give it back byte for byte", verbatim/1000+1)
	}
	return header.Records{{Type: fileRecord, Data: slices.Concat(fileHash(f.bytes), recipe)}}, nil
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
func essentialSegments(f picture) []jpeg.Segment {
	segments := orientationSegment(f.meta.Orientation())
	if line := header.Find(f.meta); line != "" {
		segments = append(segments, jpeg.Segment{Marker: markerComment, Data: []byte(line)})
	}
	return segments
}

// orientationSegment returns EXIF with one tag, or nothing for an upright picture.
func orientationSegment(orientation int) []jpeg.Segment {
	if orientation == 1 {
		return nil
	}
	exif := slices.Concat(
		[]byte("Exif\x00\x00"),
		[]byte("MM\x00\x2a\x00\x00\x00\x08"),       // big-endian TIFF, with its directory next
		[]byte("\x00\x01"),                         // one entry:
		[]byte("\x01\x12\x00\x03\x00\x00\x00\x01"), // the orientation, one number of 16 bits
		[]byte{0, byte(orientation), 0, 0},
		[]byte("\x00\x00\x00\x00"), // no further directory
	)
	return []jpeg.Segment{{Marker: markerExif, Data: exif}}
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
