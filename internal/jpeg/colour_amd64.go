package jpeg

import "golang.org/x/sys/cpu"

// fromYCbCr is [fromYCbCrPortable], in assembly where the processor allows.
func fromYCbCr(dst, luma, cb, cr []byte) {
	const step = 32 // pixels
	done := 0
	if cpu.X86.HasAVX2 && len(dst) >= step*rgbSize {
		done = len(dst) / rgbSize / step * step
		fromYCbCrAVX2(dst[:done*rgbSize], luma[:done], cb[:done], cr[:done], &rgbShuffles)
	}
	fromYCbCrPortable(dst[done*rgbSize:], luma[done:], cb[done:], cr[done:])
}

//go:noescape
func fromYCbCrAVX2(dst, luma, cb, cr []byte, shuffles *shuffleTable)

// A shuffleTable interleaves 16 pixels, whose 48 bytes are made in three parts. At
// [part][channel] it says which of the channel's samples each byte takes, once for
// each half of a register.
type shuffleTable [rgbSize][rgbSize][32]byte

var rgbShuffles = func() (table shuffleTable) {
	const (
		partSize = 16
		noSample = 0x80 // VPSHUFB writes 0 for it
	)
	for part := range table {
		for channel := range table[part] {
			shuffle := &table[part][channel]
			for i := range shuffle {
				position := part*partSize + i%partSize
				shuffle[i] = noSample
				if position%rgbSize == channel {
					shuffle[i] = byte(position / rgbSize)
				}
			}
		}
	}
	return table
}()
