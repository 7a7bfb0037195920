package imgio

// adler is zlib's checksum. Bands are summed apart and then joined, which
// hash/adler32 cannot do.
type adler uint32

const adlerStart adler = 1

const (
	adlerModulus = 65521

	// finalBlock is an empty stored block that ends a deflate stream.
	finalBlock = "\x01\x00\x00\xff\xff"
)

// update sums sixteen bytes at a time, as 16-bit lanes of a word: one
// multiplication adds the lanes up, and another weights them by position.
func (sum adler) update(data []byte) adler {
	const lanes, ones = 0x00ff00ff00ff00ff, 0x0001000100010001
	a, b := uint64(sum&0xffff), uint64(sum>>16)
	for len(data) > 0 {
		run := data[:min(len(data), 1<<20)] // short enough not to overflow b
		data = data[len(run):]
		for ; len(run) >= 16; run = run[16:] {
			v, w := le.Uint64(run), le.Uint64(run[8:])
			even, odd := v&lanes+w&lanes, v>>8&lanes+w>>8&lanes
			weighted := (even+odd)*0x0007000500030001 + (even+8*(v&lanes+v>>8&lanes))*ones
			b += 16*a + weighted>>48
			a += (even + odd) * ones >> 48
		}
		for _, v := range run {
			a += uint64(v)
			b += a
		}
		a, b = a%adlerModulus, b%adlerModulus
	}
	return adler(b<<16 | a)
}

// concat returns the checksum of two runs of bytes, given the second's length.
func (sum adler) concat(next adler, length int) adler {
	gain := uint64(sum&0xffff) + adlerModulus - 1
	a := (gain + uint64(next&0xffff)) % adlerModulus
	b := (uint64(sum>>16) + uint64(next>>16) + uint64(length)%adlerModulus*gain) % adlerModulus
	return adler(b<<16 | a)
}

// trailer ends a zlib stream whose last block was not marked final.
func (sum adler) trailer() []byte { return be.AppendUint32([]byte(finalBlock), uint32(sum)) }
