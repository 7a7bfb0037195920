// Frozen: this file defines the checksum of "dct" in docs/format.md.

package jpeg

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
)

// Checksum identifies the picture and not the way it is coded. It covers the size,
// the colour space, the sampling, the quantisers, and every block but the padding.
// It finds accidents, and is no defence against forgery.
func (c *Coefficients) Checksum(jobs int) [sha256.Size]byte {
	const crcSize = 4
	summary := be.AppendUint16(nil, uint16(c.Width))
	summary = be.AppendUint16(summary, uint16(c.Height))
	summary = append(summary, byte(c.Colour))

	for i, plane := range c.Planes {
		summary = append(summary, byte(plane.H), byte(plane.V))
		for _, place := range natural {
			summary = be.AppendUint16(summary, c.components[i].quant[place])
		}

		crcs := make([]byte, crcSize*plane.Rows)
		inOrder(jobs, plane.Rows, func() func(int) bool {
			var written []byte
			return func(y int) bool {
				written = c.appendBlocks(written[:0], plane.Blocks[y*plane.Columns:][:plane.Columns])
				be.PutUint32(crcs[crcSize*y:], crc32.ChecksumIEEE(written))
				return true
			}
		})
		summary = append(summary, crcs...)
	}
	return sha256.Sum256(summary)
}

// appendBlocks is little-endian, as most processors are, for speed.
func (c *Coefficients) appendBlocks(dst []byte, blocks []Block) []byte {
	le := binary.LittleEndian
	for i := range blocks {
		b := &blocks[i]
		dst = le.AppendUint16(dst, uint16(b.DC))
		dst = le.AppendUint64(dst, b.nonzero)
		dst = le.AppendUint64(dst, b.negative)
		for _, magnitude := range c.magnitudes(b) {
			dst = le.AppendUint16(dst, magnitude)
		}
	}
	return dst
}
