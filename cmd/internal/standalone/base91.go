package main

// Two digits in base 91 hold 13 bits, where two of base64 hold 12. That makes the page a
// thirteenth smaller. The digits are the characters from # to ~ without <, so the text is plain
// ASCII, and cannot end the element that it is in. worker.js decodes it.
const (
	base      = 91
	pairBits  = 13
	digitBits = 6 // what a lone digit at the end holds
)

// base91 takes the bits of data from the lowest of the first byte, and writes the lower digit
// of each pair first. Fewer than 8 bits are added at the end, so the text's length tells data's.
func base91(data []byte) string {
	var text []byte
	bits, count := 0, 0 // those that are not yet written
	for _, next := range data {
		bits |= int(next) << count
		count += 8
		if count >= pairBits {
			pair := bits % (1 << pairBits)
			text = append(text, digit(pair%base), digit(pair/base))
			bits >>= pairBits
			count -= pairBits
		}
	}
	if count > 0 {
		text = append(text, digit(bits%base))
	}
	if count > digitBits {
		text = append(text, digit(bits/base))
	}
	return string(text)
}

func digit(value int) byte {
	character := '#' + byte(value)
	if character >= '<' {
		character++
	}
	return character
}
