package program

import (
	"encoding/json"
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

// The kinds of key in a request.
const (
	noKey = iota
	textKey
	numericKey
	bytesKey
)

var bytesLiteral = regexp.MustCompile(`^b(".*"|'.*')$`)

// spellKey returns a key as a server reads it.
func spellKey(key string, forOctave bool) (kind int, text string) {
	numbers, isNumeric := readNumbers(key)
	unquoted, err := strconv.Unquote(key)
	switch {
	case key == "":
		return noKey, ""
	case isNumeric && forOctave:
		return numericKey, strings.ReplaceAll(numbers, "],[", ";")
	case isNumeric:
		return numericKey, numbers
	case err == nil && key[0] == '"':
		return textKey, unquoted
	case bytesLiteral.MatchString(key) && !forOctave:
		return bytesKey, key
	}
	return textKey, key
}
