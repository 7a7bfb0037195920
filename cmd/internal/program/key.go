package program

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	number       = regexp.MustCompile(`[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`)
	spacedItems  = regexp.MustCompile(`([\d\]])\s+([-\d\[])`)
	bareFraction = regexp.MustCompile(`^(-?)\.`)
	barePoint    = regexp.MustCompile(`\.(\D|$)`)
)

// readNumbers returns a key as JSON, if it is a number or a list of them, as Python or MATLAB
// would write that. Brackets around the whole may be left out, and rows may be parted by semicolons.
func readNumbers(key string) (asJSON string, ok bool) {
	if !number.MatchString(key) || strings.Trim(number.ReplaceAllString(key, ""), "[](),; ") != "" {
		return "", false
	}
	text := number.ReplaceAllStringFunc(key, func(n string) string {
		n = bareFraction.ReplaceAllString(strings.TrimPrefix(n, "+"), "${1}0.")
		return barePoint.ReplaceAllString(n, ".0$1")
	})
	text = strings.NewReplacer("(", "[", ")", "]").Replace(text)
	text = strings.Join(strings.Fields(strings.NewReplacer(",", " , ", ";", " ; ").Replace(text)), " ")
	for spacedItems.MatchString(text) {
		text = spacedItems.ReplaceAllString(text, "$1,$2")
	}
	text = strings.ReplaceAll(text, " ", "")
	if strings.Contains(text, ";") {
		text = "[[" + strings.ReplaceAll(strings.Trim(text, "[]"), ";", "],[") + "]]"
	}
	if !json.Valid([]byte(text)) {
		text = "[" + text + "]"
	}
	return text, json.Valid([]byte(text))
}

// NearKey returns a key that differs from another as little as its kind allows, and says how.
// The first decimal number in a key of numbers changes in its 14th significant digit, which
// double precision still holds. Any other key changes by one bit.
func NearKey(key string) (near, difference string) {
	if _, ok := readNumbers(key); !ok {
		return flipLowestBit(key, len(strings.TrimSuffix(key, `"`))), "in one bit of its last character"
	}
	numbers := number.FindAllStringIndex(key, -1)
	for _, span := range numbers {
		text := key[span[0]:span[1]]
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || !strings.ContainsAny(text, ".eE") {
			continue
		}
		place := -13
		if value != 0 {
			place += int(math.Floor(math.Log10(math.Abs(value))))
		}
		changed := strconv.FormatFloat(value+math.Pow10(place), 'e', 14, 64)
		if short, err := strconv.ParseFloat(changed, 64); err == nil && -30 < place && place < 0 {
			changed = strconv.FormatFloat(short, 'f', -1, 64)
		}
		return key[:span[0]] + changed + key[span[1]:], fmt.Sprintf("by 1e%d", place)
	}
	return flipLowestBit(key, numbers[len(numbers)-1][1]), "by 1"
}

// flipLowestBit changes the character that ends at byte end. A digit stays a digit.
func flipLowestBit(key string, end int) string {
	flipped := []byte(key)
	flipped[max(end-1, 0)] ^= 1 // In UTF-8, a character's lowest bit is in its last byte.
	return string(flipped)
}
