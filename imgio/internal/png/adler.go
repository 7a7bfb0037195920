package png

// An adler is zlib's checksum, Adler-32 (RFC 1950, section 8.2). It is two sums
// modulo 65521. The low half, a, is 1 plus all the bytes. The high half, b, is
// the sum of the values that a has after each byte.
//
// hash/adler32 is not used for two reasons. It cannot join the sums of bands
// that were summed apart. And it sums half as fast: 1.6 GB/s against 3.1 in
// BenchmarkAdler, on an AMD EPYC. With it, 24 megapixels of noise, which is what a
// scrambled photo is, took a fifth more CPU time: 52 ms against 43 to write, and
// 57 against 48 to read. A smooth picture took up to a tenth more.
type adler uint32

// adlerStart is the checksum of no bytes.
const adlerStart adler = 1

const adlerModulus = 65521

func joinAdler(a, b uint64) adler {
	return adler((b%adlerModulus)<<16 | a%adlerModulus)
}

func (sum adler) halves() (a, b uint64) {
	return uint64(sum & 0xffff), uint64(sum >> 16)
}

// update returns the checksum after more bytes.
func (sum adler) update(data []byte) adler {
	const maxRun = 1 << 20 // bytes between reductions, too few to overflow b
	for len(data) > 0 {
		run := data[:min(len(data), maxRun)]
		data = data[len(run):]

		a, b := sum.halves()
		for len(run) >= 16 {
			// This is sixteen turns of the plain loop below.
			total, weighted := sumSixteen(le.Uint64(run), le.Uint64(run[8:]))
			b += 16*a + weighted
			a += total
			run = run[16:]
		}
		for _, v := range run {
			a += uint64(v)
			b += a
		}
		sum = joinAdler(a, b)
	}
	return sum
}

// sumSixteen takes sixteen bytes as two little-endian words. It returns their
// sum, and their sum with the weights 16, 15, ..., 1.
//
// It spreads the bytes over the four 16-bit lanes of a word. Multiplying such a
// word by one that holds four weights leaves the weighted sum in the top lane.
func sumSixteen(first, second uint64) (total, weighted uint64) {
	const (
		lowBytes    = 0x00ff_00ff_00ff_00ff
		unitWeights = 0x0001_0001_0001_0001
		oddWeights  = 0x0007_0005_0003_0001 // 7 for the lowest lane, 1 for the highest
		topLane     = 48
	)
	firstEven := first & lowBytes
	firstPairs := firstEven + (first>>8)&lowBytes
	secondEven := second & lowBytes
	pairs := firstPairs + secondEven + (second>>8)&lowBytes

	// Within a word the pairs weigh 7, 5, 3 and 1. The even byte of each pair
	// weighs 1 more, and every byte of the first word weighs 8 more.
	extra := firstEven + secondEven + 8*firstPairs
	return (pairs * unitWeights) >> topLane, (pairs*oddWeights + extra*unitWeights) >> topLane
}

// concat returns the checksum of two runs of bytes, given the second's length.
func (sum adler) concat(next adler, length int) adler {
	a, b := sum.halves()
	nextA, nextB := next.halves()

	// The second run was summed from 1 and not from a, so each value that its
	// low half took is short by a-1.
	shortfall := a + adlerModulus - 1
	steps := uint64(length) % adlerModulus
	return joinAdler(nextA+shortfall, b+nextB+steps*shortfall)
}
