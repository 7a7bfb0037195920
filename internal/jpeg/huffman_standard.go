// Frozen: recipes are compressed against these tables (docs/format.md, "dct").

package jpeg

import "slices"

// These are the typical tables of section K.3, which most encoders use as they are.
var (
	standardLumaDC   = newHuffmanTable([maxCodeLength]byte{0, 1, 5, 1, 1, 1, 1, 1, 1}, dcSymbols)
	standardChromaDC = newHuffmanTable([maxCodeLength]byte{0, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1}, dcSymbols)

	standardLumaAC = newHuffmanTable(
		[maxCodeLength]byte{0, 2, 1, 3, 3, 2, 4, 3, 5, 5, 4, 4, 0, 0, 1, 125},
		withOtherACSymbols(
			0x01, 0x02, 0x03, 0x00, 0x04, 0x11, 0x05, 0x12, 0x21, 0x31, 0x41, 0x06, 0x13, 0x51, 0x61, 0x07,
			0x22, 0x71, 0x14, 0x32, 0x81, 0x91, 0xa1, 0x08, 0x23, 0x42, 0xb1, 0xc1, 0x15, 0x52, 0xd1, 0xf0,
			0x24, 0x33, 0x62, 0x72, 0x82,
		))
	standardChromaAC = newHuffmanTable(
		[maxCodeLength]byte{0, 2, 1, 2, 4, 4, 3, 4, 7, 5, 4, 4, 0, 1, 2, 119},
		withOtherACSymbols(
			0x00, 0x01, 0x02, 0x03, 0x11, 0x04, 0x05, 0x21, 0x31, 0x06, 0x12, 0x41, 0x51, 0x07, 0x61, 0x71,
			0x13, 0x22, 0x32, 0x81, 0x08, 0x14, 0x42, 0x91, 0xa1, 0xb1, 0xc1, 0x09, 0x23, 0x33, 0x52, 0xf0,
			0x15, 0x62, 0x72, 0xd1, 0x0a, 0x16, 0x24, 0x34, 0xe1, 0x25, 0xf1,
		))
)

var dcSymbols = []byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}

// withOtherACSymbols completes a table whose other symbols all have codes of 16
// bits, in ascending order.
func withOtherACSymbols(symbols ...byte) []byte {
	const largestSize = 10 // at 8 bits a sample
	for run := range byte(maxRun + 1) {
		for size := byte(1); size <= largestSize; size++ {
			if symbol := run<<4 | size; !slices.Contains(symbols, symbol) {
				symbols = append(symbols, symbol)
			}
		}
	}
	return symbols
}
