// Package table writes rows of text for a spreadsheet or for LaTeX. Whatever a cell
// holds stays text.
package table

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
)

// CSV writes rows for a spreadsheet. Text that one would run as a formula gets
// an apostrophe before it.
func CSV(rows [][]string) []byte {
	var out bytes.Buffer
	w := csv.NewWriter(&out)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if looksLikeFormula(cell) {
				cell = "'" + cell
			}
			cells[i] = cell
		}
		_ = w.Write(cells) // a Buffer takes everything
	}
	w.Flush()
	return out.Bytes()
}

func looksLikeFormula(cell string) bool {
	if _, err := strconv.ParseFloat(cell, 64); err == nil {
		return false // a number may begin with a sign
	}
	text := strings.TrimLeft(cell, " \n")
	return strings.IndexAny(text, "=+-@\t\r") == 0
}
