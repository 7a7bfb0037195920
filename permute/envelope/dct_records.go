// Frozen: this file defines the records of "dct" in docs/format.md.

package envelope

import (
	"bytes"
	"crypto/sha256"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/jpeg"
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
	return sum[:digestSize]
}

// hideJPEG returns the records from which a JPEG's blocks give the file again.
func (o Options) hideJPEG(file []byte, f *jpeg.File, c *jpeg.Coefficients) (records, error) {
	if o.Strip {
		return segmentRecords(essentialSegments(f)), nil
	}
	recipe, verbatim, err := f.Recipe(c, o.Jobs)
	if err != nil {
		return nil, imgio.JPEGError(err)
	}
	if len(recipe) > maxRecipe || len(file) > maxRebuilt/2 {
		o.note("the JPEG holds too much besides its picture to come back byte for byte: the picture will be "+
			"exact, and all else is left out; --seal takes a file with more than %d MiB of such data", maxRecipe>>20)
		return segmentRecords(essentialSegments(f)), nil
	}
	const noticeable = 10 // a tenth
	if verbatim > len(file)/noticeable {
		o.note("the JPEG was written in an unusual way, so the scrambled file needs %d kB more "+
			"to give it back byte for byte", verbatim/1000+1)
	}
	return records{{Type: fileRecord, Data: slices.Concat(fileHash(file), recipe)}}, nil
}

// rebuild returns the original file, or nil if the records and the blocks do not
// give one with the right hash.
func (list records) rebuild(c *jpeg.Coefficients, jobs int) []byte {
	for _, record := range list {
		if record.Type != fileRecord || len(record.Data) < digestSize {
			continue
		}
		hash, recipe := record.Data[:digestSize], record.Data[digestSize:]
		file, err := c.Rebuild(recipe, maxRebuilt, jobs)
		if err == nil && bytes.Equal(fileHash(file), hash) {
			return file
		}
	}
	return nil
}

func (list records) promisesFile() bool {
	return slices.ContainsFunc(list, func(record imgio.Chunk) bool { return record.Type == fileRecord })
}

// essentialSegments returns what stripping must leave of a JPEG's metadata: which
// way up it is, and the header of a picture that was scrambled before.
func essentialSegments(f *jpeg.File) []jpeg.Segment {
	meta := imgio.JPEGMetadata(f)
	segments := orientationSegment(meta.Orientation())
	if line := findHeader(meta); line != "" {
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

func segmentRecords(segments []jpeg.Segment) records {
	var list records
	for _, s := range segments {
		list = append(list, imgio.Chunk{Type: segmentRecord, Data: append([]byte{s.Marker}, s.Data...)})
	}
	return list
}

func (list records) segments() []jpeg.Segment {
	var segments []jpeg.Segment
	for _, record := range list {
		if record.Type == segmentRecord && len(record.Data) > 0 {
			segments = append(segments, jpeg.Segment{Marker: record.Data[0], Data: record.Data[1:]})
		}
	}
	return segments
}
