// Package english words numbers for messages and labels.
package english

import "fmt"

// Count writes a number with its noun, as in "1 step" and "2 steps".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
