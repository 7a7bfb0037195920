// Package english words numbers and lists for messages and labels.
package english

import (
	"fmt"
	"strings"
)

// Count writes a number with its noun, as in "1 step" and "2 steps".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// List joins words as in "a, b and c", with a conjunction such as "and" or "or".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
