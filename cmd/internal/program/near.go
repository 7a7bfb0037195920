package program

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/internal/english"
)

var word = regexp.MustCompile(`[^,;\s]+`)

// KeyParts cuts a key into its numbers, or else its words.
func (c *Cipher) KeyParts(key string) (parts []report.KeyPart) {
	spans, describe := number.FindAllStringIndex(key, -1), c.numberPart
	if _, isNumeric := readNumbers(key); !isNumeric {
		spans, describe = word.FindAllStringIndex(key, -1), textPart
	}
	for _, span := range spans {
		part := describe(key[span[0]:span[1]])
		part.NearKey = key[:span[0]] + part.NearKey + key[span[1]:]
		parts = append(parts, part)
	}
	return parts
}

func (c *Cipher) numberPart(text string) report.KeyPart {
	const doubleBits = 53
	value, _ := strconv.ParseFloat(text, 64) // One that is too large is infinite.
	if strings.ContainsAny(text, ".eE") && !math.IsInf(value, 0) {
		near, place := nearDecimal(value)
		difference := fmt.Sprint("by 1e", place)
		return report.KeyPart{Kind: "a decimal number", Bits: doubleBits, NearKey: near, Difference: difference}
	}

	digits := len(strings.TrimLeft(text, "+-"))
	kind := "a whole number of " + english.Count(digits, "digit")
	part := report.KeyPart{Kind: kind, Bits: float64(digits) * math.Log2(10)}
	part.NearKey, part.Difference = flipLowestBit(text, len(text)), "by 1"

	// Only Python is known to keep all the digits of a long one.
	isPython := c.IsFunction() && !c.EncipherFunction.IsOctave()
	if next := math.Nextafter(value, 0); !isPython && math.Abs(value) >= 1<<doubleBits && !math.IsInf(value, 0) {
		part.NearKey = strconv.FormatFloat(next, 'f', 0, 64)
		part.Difference = fmt.Sprintf("by %.0f, the least step in double precision", math.Abs(value-next))
		if c.IsFunction() {
			part.Bits = doubleBits
		}
	}
	return part
}

// nearDecimal changes the 14th significant digit, which double precision still holds.
func nearDecimal(value float64) (near string, place int) {
	place = -13
	if value != 0 {
		place += int(math.Floor(math.Log10(math.Abs(value))))
	}
	near = strconv.FormatFloat(value+math.Pow10(place), 'e', 14, 64)
	if short, err := strconv.ParseFloat(near, 64); err == nil && -30 < place && place < 0 {
		near = strconv.FormatFloat(short, 'f', -1, 64)
	}
	return near, place
}

var quoted = regexp.MustCompile(`^(?:b?["'])?(.*?)["']?$`)

func textPart(text string) report.KeyPart {
	inner := quoted.FindStringSubmatchIndex(text)[2:]
	letters := text[inner[0]:inner[1]]
	length := len([]rune(letters))
	part := report.KeyPart{Kind: "a text of " + english.Count(length, "character"), Bits: float64(length) * math.Log2(95)}
	part.NearKey, part.Difference = flipLowestBit(text, inner[1]), "in one bit of its last character"

	// A letter must stay a digit of that kind, and a and f would not.
	const leastHex = 8
	if length >= leastHex && strings.Trim(strings.ToLower(letters), "0123456789abcdef") == "" {
		part.Kind, part.Bits = english.Count(length, "hexadecimal digit"), float64(4*length)
		last := inner[1] - 1
		other := strings.NewReplacer("a", "c", "f", "d", "A", "C", "F", "D").Replace(text[last:inner[1]])
		if other != text[last:inner[1]] {
			part.NearKey = text[:last] + other + text[inner[1]:]
		}
	}
	return part
}

// flipLowestBit changes the character that ends at byte end. A digit stays a digit.
func flipLowestBit(text string, end int) string {
	flipped := []byte(text)
	flipped[max(end-1, 0)] ^= 1 // In UTF-8, a character's lowest bit is in its last byte.
	return string(flipped)
}
