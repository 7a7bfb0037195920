// Frozen: this file defines the checksum of "dct" in docs/format.md.

package jpeg

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"unsafe"
)

// Checksum identifies the picture and not the way it is coded. It covers the size,
// the colour space, the sampling, the quantisers, and every block but the padding.
// It finds accidents, and is no defence against forgery.
func (c *Coefficients) Checksum() [sha256.Size]byte {
	summary := be.AppendUint16(nil, uint16(c.Width))
	summary = be.AppendUint16(summary, uint16(c.Height))
	summary = append(summary, byte(c.Colour))

	for i, component := range c.components {
		summary = append(summary, byte(component.h), byte(component.v))
		for _, place := range natural {
			summary = be.AppendUint16(summary, component.quant[place])
		}
		summary = be.AppendUint32(summary, updateCRC(0, c.Planes[i].DC))

		var crc uint32
		for _, slab := range c.Planes[i].slabs {
			crc = updateCRC(crc, slab)
		}
		summary = be.AppendUint32(summary, crc)
	}
	return sha256.Sum256(summary)
}

// updateCRC takes words as little-endian, which on most processors they are already.
func updateCRC[Word int16 | token](crc uint32, words []Word) uint32 {
	const wordBytes = 2
	data := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), wordBytes*len(words))
	if isBigEndian := binary.NativeEndian.Uint16([]byte{0, 1}) == 1; isBigEndian {
		data, _ = binary.Append(nil, binary.LittleEndian, words) // it takes any slice of numbers
	}
	return crc32.Update(crc, crc32.IEEETable, data)
}
