// Package english words numbers and lists for messages and labels.
package english

import (
	"fmt"
	"math"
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

// Bytes writes a file's size in decimal units, as in "512 bytes", "4.4 MB" and "61 MB".
func Bytes(n int64) string {
	const step = 1000
	if n < step {
		return Count(n, "byte")
	}
	units := []string{"kB", "MB", "GB"}
	size := float64(n) / step
	for math.Round(size) >= step && len(units) > 1 {
		size /= step
		units = units[1:]
	}
	if size < 10 {
		return fmt.Sprintf("%.1f %s", size, units[0])
	}
	return fmt.Sprintf("%.0f %s", size, units[0])
}
