package meta

import (
	"bytes"
	"crypto/md5"
	"slices"

	"example.com/scramble/imgio/internal/raw"
)

// IPTC holds captions, keywords and copyright. Photoshop keeps it in a block of
// resources, among such things as clipping paths. The formats store them so:
//
//	JPEG  the block, spread over APP13 segments
//	TIFF  IPTC in one tag, and the rest of the block in another
//	PNG   either or both as hexadecimal text, as ImageMagick and ExifTool do
//
// On the way between formats they are one block. These are the keywords of PNG's texts.
const (
	IPTCKeyword      = "Raw profile type iptc"
	ResourcesKeyword = "Raw profile type 8bim"
)

// A resource is a signature, an ID, a name after its length, and a value after
// its length. The name and the value are each padded to an even size (Adobe
// Photoshop File Formats Specification, "Image Resource Blocks").
const (
	ResourceSignature  = "8BIM"
	resourceNameOffset = 6
	resourceLengthSize = 4

	ResourceIPTC   = 0x0404
	resourceDigest = 0x0425 // the MD5 of IPTC, as it was when XMP last agreed with it
)

// NewResource returns a resource that has no name.
func NewResource(id uint16, value []byte) []byte {
	const noName = "\x00\x00"
	out := be.AppendUint16([]byte(ResourceSignature), id)
	out = append(out, noName...)
	out = be.AppendUint32(out, uint32(len(value)))
	return raw.Padded(append(out, value...), WordSize)
}

// CutResource returns the value of the first resource with an ID, and the block
// without that resource. The search ends where the block is damaged.
func CutResource(block []byte, id uint16) (value, others []byte) {
	rest := block
	for len(rest) > resourceNameOffset {
		nameSize := 1 + int(rest[resourceNameOffset])
		lengthOffset := resourceNameOffset + nameSize + nameSize%2
		start := lengthOffset + resourceLengthSize
		if start > len(rest) || int64(be.Uint32(rest[lengthOffset:])) > int64(len(rest)-start) {
			break
		}
		end := start + int(be.Uint32(rest[lengthOffset:]))
		after := rest[min(end+end%2, len(rest)):]
		if be.Uint16(rest[len(ResourceSignature):]) == id {
			before := block[:len(block)-len(rest)]
			return rest[start:end], slices.Concat(before, after)
		}
		rest = after
	}
	return nil, block
}

// WithIPTC returns a block that holds iptc. Files often have it twice, once with
// zeros at its end.
func WithIPTC(block, iptc []byte) []byte {
	if bytes.Contains(block, bytes.TrimRight(iptc, "\x00")) {
		return block
	}
	return append(NewResource(ResourceIPTC, iptc), block...)
}

// SetResources sets a TIFF's two fields.
func (d *Directory) SetResources(block []byte) {
	iptc, others := CutResource(block, ResourceIPTC)

	// IPTC's field is of longs, and a digest that was right must cover the padding.
	longs := raw.Padded(bytes.Clone(iptc), int(TypeSizes[TypeLong]))
	digest, withoutDigest := CutResource(others, resourceDigest)
	if oldSum := md5.Sum(iptc); bytes.Equal(digest, oldSum[:]) {
		newSum := md5.Sum(longs)
		others = append(NewResource(resourceDigest, newSum[:]), withoutDigest...)
	}
	d.SetBytes(TagIPTC, TypeLong, longs)
	d.SetBytes(TagResources, TypeByte, others)
}
