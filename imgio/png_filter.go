package imgio

// PNG's filters store each byte as its difference from a prediction, made from
// the same channel of the pixels to the left, above and above left.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// paeth returns whichever of the three is nearest to left + above - corner,
// preferring them in that order. Comparing one threshold with the lower and the
// higher neighbour gives the same answer as the standard's three distances, in
// fewer steps and with no branch.
func paeth(left, above, corner int) int {
	threshold, low, high := 3*corner-left-above, min(left, above), max(left, above)
	if high <= threshold {
		corner = low
	}
	if threshold <= low {
		corner = high
	}
	return corner
}

// unfilter rebuilds a row in dst. pixel is the distance to the left neighbour.
func unfilter(filter byte, dst, src, above []byte, pixel int) {
	if filter == filterNone || filter > filterPaeth {
		copy(dst, src)
		return
	}
	for i := range pixel {
		dst[i] = src[i] + [5]byte{filterUp: above[i], filterAverage: above[i] / 2, filterPaeth: above[i]}[filter]
	}
	n := len(dst) - pixel
	out, in, left, up, corner := dst[pixel:][:n], src[pixel:][:n], dst[:n], above[pixel:][:n], above[:n]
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
			out[i] = in[i] + byte((uint(left[i])+uint(up[i]))/2)
		}
	case filterPaeth:
		for i := range out {
			out[i] = in[i] + byte(paeth(int(left[i]), int(up[i]), int(corner[i])))
		}
	}
}

// applyFilter is the inverse of unfilter.
func applyFilter(filter byte, dst, src, above []byte, pixel int) {
	if filter == filterNone {
		copy(dst, src)
		return
	}
	for i := range pixel {
		dst[i] = src[i] - [5]byte{filterUp: above[i], filterAverage: above[i] / 2, filterPaeth: above[i]}[filter]
	}
	n := len(dst) - pixel
	out, in, left, up, corner := dst[pixel:][:n], src[pixel:][:n], src[:n], above[pixel:][:n], above[:n]
	if filter == filterPaeth {
		for i := range out {
			out[i] = in[i] - byte(paeth(int(left[i]), int(up[i]), int(corner[i])))
		}
		return
	}
	// The other three predict the mean of two bytes, taken here eight at a time.
	switch filter {
	case filterSub:
		up = left
	case filterUp:
		left = up
	}
	const high = 0x8080808080808080
	i := 0
	for ; i+8 <= n; i += 8 {
		x, a, b := le.Uint64(in[i:]), le.Uint64(left[i:]), le.Uint64(up[i:])
		mean := a&b + (a^b)>>1&^high
		le.PutUint64(out[i:], ((x|high)-mean&^high)^(x^^mean)&high)
	}
	for ; i < n; i++ {
		out[i] = in[i] - byte((uint(left[i])+uint(up[i]))/2)
	}
}
