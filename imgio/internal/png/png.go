// Package png reads and writes PNG and APNG. The sections cited are those of the third
// edition, https://www.w3.org/TR/png-3/.
//
// image/png is not used because it cannot write grey with alpha, grey below 8 bits or a
// colour key, drops all metadata and every frame but the first, and uses one core.
package png

import (
	"encoding/binary"
	"hash/crc32"

	"example.com/scramble/imgio/internal/meta"
)

var (
	be = binary.BigEndian
	le = binary.LittleEndian
)

// Signature begins every file (section 5.2).
const Signature = "\x89PNG\r\n\x1a\n"

// A chunk is the length of its data, its type, the data, and a CRC of the type
// and the data (section 5.3).
const (
	chunkLengthSize = 4
	chunkTypeSize   = meta.ChunkTypeSize
	chunkCRCSize    = 4
	chunkHeadSize   = chunkLengthSize + chunkTypeSize
	chunkOverhead   = chunkHeadSize + chunkCRCSize
)

// The methods that an IHDR chunk may name (section 11.2.1).
const (
	compressionDeflate = 0
	filteringAdaptive  = 0
	interlaceNone      = 0
	interlaceAdam7     = 1
)

// The values of an fcTL chunk's blend_op (section 11.3.6.2).
const (
	blendSource = 0
	blendOver   = 1
)

// sequenceSize is the size of the number that begins an fdAT chunk (section 11.3.6.3).
const sequenceSize = 4

// bandChunk says that each IDAT chunk holds this many rows and can be inflated
// and unfiltered alone. Its name marks it as unsafe to copy, so an editor that
// rewrites the pixels drops it.
const bandChunk = "baND"

// beginChunk returns a chunk's head, with a length for endChunk to fill in.
func beginChunk(chunkType string) []byte { return append(make([]byte, chunkLengthSize), chunkType...) }

// endChunk fills in a chunk's length and appends its CRC.
func endChunk(chunk []byte) []byte {
	be.PutUint32(chunk, uint32(len(chunk)-chunkHeadSize))
	return be.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[chunkLengthSize:]))
}

// checkChunk takes a chunk without its length. It returns the data, and whether
// the CRC is right.
func checkChunk(chunk []byte) (data []byte, intact bool) {
	end := len(chunk) - chunkCRCSize
	return chunk[chunkTypeSize:end], crc32.ChecksumIEEE(chunk[:end]) == be.Uint32(chunk[end:])
}

// A frame's pixels are one zlib stream: a header, deflate blocks, and an Adler-32
// checksum (RFC 1950, section 2.2).
const (
	zlibHeader = "\x78\x01" // deflate with a window of 32 KiB

	// finalBlock is an empty stored block that ends the deflate blocks (RFC 1951,
	// section 3.2.4).
	finalBlock = "\x01\x00\x00\xff\xff"
)

func isZlibHeader(head []byte) bool {
	const (
		methodMask       = 0x0f
		methodDeflate    = 8
		presetDictionary = 0x20
		checkDivisor     = 31
	)
	return len(head) >= len(zlibHeader) &&
		head[0]&methodMask == methodDeflate &&
		head[1]&presetDictionary == 0 &&
		be.Uint16(head)%checkDivisor == 0
}

// zlibTrailer ends a zlib stream whose last block was not marked final.
func zlibTrailer(sum adler) []byte {
	return be.AppendUint32([]byte(finalBlock), uint32(sum))
}
