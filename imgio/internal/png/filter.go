package png

// PNG's filters store each byte as its difference from a prediction, made from
// the same channel of the pixels to the left, above and above left (section 9.2).
const (
	filterNone    = 0 // predicts 0
	filterSub     = 1 // predicts the left
	filterUp      = 2 // predicts the one above
	filterAverage = 3 // predicts the mean of those two
	filterPaeth   = 4 // predicts one of the three, as paeth chooses
)

// looksAbove reports whether a filter needs the row above.
func looksAbove(filter byte) bool { return filter > filterSub }

// paeth returns whichever of the three is nearest to left + above - corner,
// preferring them in that order (section 9.4). Comparing one threshold with the
// lower and the higher neighbour gives the same answer as the standard's three
// distances, in fewer steps and with no branch.
func paeth(left, above, corner int) int {
	threshold := 3*corner - left - above
	low := min(left, above)
	high := max(left, above)
	nearest := corner
	if high <= threshold {
		nearest = low
	}
	if threshold <= low {
		nearest = high
	}
	return nearest
}

func mean(a, b byte) byte { return byte((uint(a) + uint(b)) / 2) }

// predictFirst predicts a byte of a row's first pixel, which has zeros to its left.
func predictFirst(filter, above byte) byte {
	switch filter {
	case filterUp, filterPaeth:
		return above
	case filterAverage:
		return above / 2
	}
	return 0
}

// unfilter rebuilds a row in dst. pixelSize is the distance to the left neighbour.
func unfilter(filter byte, dst, src, above []byte, pixelSize int) {
	if filter == filterNone || filter > filterPaeth {
		copy(dst, src)
		return
	}
	for i := range pixelSize {
		dst[i] = src[i] + predictFirst(filter, above[i])
	}

	// One index finds a byte and its neighbours in these. Their equal lengths
	// let the compiler drop its checks of that index.
	n := len(dst) - pixelSize
	out := dst[pixelSize:][:n]
	in := src[pixelSize:][:n]
	left := dst[:n]
	up := above[pixelSize:][:n]
	corner := above[:n]
	switch filter {
	case filterSub:
		for i := range out {
			out[i] = in[i] + left[i]
		}
	case filterUp:
		for i := range out {
			out[i] = in[i] + up[i]
		}
	case filterAverage:
		for i := range out {
			out[i] = in[i] + mean(left[i], up[i])
		}
	case filterPaeth:
		for i := range out {
			out[i] = in[i] + byte(paeth(int(left[i]), int(up[i]), int(corner[i])))
		}
	}
}

// applyFilter is the inverse of unfilter.
func applyFilter(filter byte, dst, src, above []byte, pixelSize int) {
	if filter == filterNone {
		copy(dst, src)
		return
	}
	for i := range pixelSize {
		dst[i] = src[i] - predictFirst(filter, above[i])
	}

	n := len(dst) - pixelSize
	out := dst[pixelSize:][:n]
	in := src[pixelSize:][:n]
	left := src[:n]
	up := above[pixelSize:][:n]
	corner := above[:n]
	switch filter {
	case filterSub:
		subtractMeans(out, in, left, left) // the mean of a byte and itself is that byte
	case filterUp:
		subtractMeans(out, in, up, up)
	case filterAverage:
		subtractMeans(out, in, left, up)
	case filterPaeth:
		for i := range out {
			out[i] = in[i] - byte(paeth(int(left[i]), int(up[i]), int(corner[i])))
		}
	}
}

// subtractMeans sets each out[i] to in[i] - mean(a[i], b[i]), eight at a time
// while that many are left.
func subtractMeans(out, in, a, b []byte) {
	n := len(out)
	in, a, b = in[:n], a[:n], b[:n]
	i := 0
	for ; i+8 <= n; i += 8 {
		means := meanOfBytes(le.Uint64(a[i:]), le.Uint64(b[i:]))
		le.PutUint64(out[i:], subtractBytes(le.Uint64(in[i:]), means))
	}
	for ; i < n; i++ {
		out[i] = in[i] - mean(a[i], b[i])
	}
}

// highBits has the top bit of each of a word's bytes set.
const highBits = 0x8080_8080_8080_8080

// meanOfBytes takes the mean of each of eight pairs of bytes. That is the bits
// that a pair shares, and half of those in which it differs.
func meanOfBytes(a, b uint64) uint64 {
	shared := a & b
	halfOfRest := ((a ^ b) >> 1) &^ highBits // no bit may slide into the next byte
	return shared + halfOfRest
}

// subtractBytes subtracts each of eight pairs of bytes. With the top bits set in
// a and cleared in b, no byte borrows from the next. The top bits are then mended.
func subtractBytes(a, b uint64) uint64 {
	difference := (a | highBits) - (b &^ highBits)
	wrongTopBits := ^(a ^ b) & highBits
	return difference ^ wrongTopBits
}
