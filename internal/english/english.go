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

// Bytes writes a size as in "999 bytes", "12 kB" and "1.5 GB".
func Bytes(n int64) string {
	if n < 1000 {
		return Count(n, "byte")
	}
	size, unit := float64(n)/1000, 0
	units := []string{"kB", "MB", "GB", "TB"}
	for ; size >= 999.5 && unit < len(units)-1; unit++ {
		size /= 1000
	}
	if size < 9.95 {
		return fmt.Sprintf("%.1f %s", size, units[unit])
	}
	return fmt.Sprintf("%.0f %s", size, units[unit])
}
