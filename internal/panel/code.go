// Frozen: this file defines "The code" of docs/format.md.

package panel

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"math/rand/v2"
)

// The code is a repeat-accumulate code, which is a low-density parity-check code that is quick to
// write. Each data bit is in four checks. Check c says that the XOR of its data bits, of parity
// bit c and of parity bit c-1 is 0.
const (
	checksPerBit = 4

	// With 9 data bits in a check, 9 bits in 13 are data. With 12 a panel would hold 8% more, and
	// fail after a soft filter at 1024 pixels if it is also stamped.
	bitsPerCheck = 9

	// mostBlockBits keeps a block in the processor's cache. A longer one corrects hardly more.
	mostBlockBits = 1 << 16

	crcSize = 4
)

// A code says how a panel's bits are cut into blocks. Each has its data bits, and then its parity bits.
type code struct {
	blocks   int
	dataBits int // in a block
	checks   int // in a block, which has as many parity bits
}

func codeFor(size image.Point) code {
	_, cells := countCells(size)
	bits := bitsPerCell * cells
	blocks := (bits + mostBlockBits - 1) / mostBlockBits
	quarter := bits / blocks / (bitsPerCheck + checksPerBit)
	return code{blocks: blocks, dataBits: bitsPerCheck * quarter, checks: checksPerBit * quarter}
}

func (c code) blockBits() int { return c.dataBits + c.checks }

// capacity is in bytes, and leaves room for the CRC.
func (c code) capacity() int { return c.blocks*c.dataBits/8 - crcSize }

// Capacity returns how many bytes a panel of some size holds.
func Capacity(size image.Point) int { return codeFor(size).capacity() }

// members returns the data bits of each check in turn. Each quarter of the checks has every bit
// once. A bit's checks thus lie far apart, which keeps a few wrong bits from passing them all.
func (c code) members() []uint16 {
	words := rand.NewChaCha8(publicKey.Subkey("checks"))
	var members []uint16
	for range checksPerBit {
		order := make([]uint16, c.dataBits)
		for i := range order {
			j := words.Uint64() % uint64(i+1)
			order[i] = order[j]
			order[j] = uint16(i)
		}
		members = append(members, order...)
	}
	return members
}

// encode returns the bits of all blocks, one to a byte.
func (c code) encode(data []byte) []byte {
	checked := binary.BigEndian.AppendUint32(data[:len(data):len(data)], crc32.ChecksumIEEE(data))
	bits := make([]byte, c.blocks*c.blockBits())
	for i := range 8 * len(checked) {
		bits[c.placeOf(i)] = checked[i/8] >> (7 - i%8) & 1
	}

	members := c.members()
	for number := range c.blocks {
		block := bits[number*c.blockBits():]
		var parity byte
		for check := range c.checks {
			for _, bit := range members[check*bitsPerCheck:][:bitsPerCheck] {
				parity ^= block[bit]
			}
			block[c.dataBits+check] = parity
		}
	}
	return bits
}

// placeOf returns where a data bit lies among the bits of all blocks.
func (c code) placeOf(dataBit int) int { return dataBit/c.dataBits*c.blockBits() + dataBit%c.dataBits }

// dataIn returns the bytes that the bits of all blocks hold. It is not ok if their CRC is wrong.
func (c code) dataIn(bits []byte) (data []byte, ok bool) {
	checked := make([]byte, c.capacity()+crcSize)
	for i := range 8 * len(checked) {
		checked[i/8] |= bits[c.placeOf(i)] << (7 - i%8)
	}
	data = checked[:c.capacity()]
	return data, crc32.ChecksumIEEE(data) == binary.BigEndian.Uint32(checked[len(data):])
}
