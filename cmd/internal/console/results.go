package console

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"text/tabwriter"

	"example.com/scramble/cmd/internal/failure"
)

// Stdout is standard output. It names itself in its errors.
var Stdout io.Writer = stdout{}

type stdout struct{}

func (stdout) Write(data []byte) (int, error) {
	n, err := os.Stdout.Write(data)
	if err != nil {
		return n, failure.Cannot("write", "to standard output", err)
	}
	return n, nil
}

// Print writes a result to stdout.
func Print(text string) error {
	_, err := io.WriteString(Stdout, text)
	return err
}

// Printf formats a result and writes it to stdout.
func Printf(format string, args ...any) error {
	return Print(fmt.Sprintf(format, args...))
}

// PrintJSON writes a result to stdout as one line of JSON.
func PrintJSON(result any) error {
	encoder := json.NewEncoder(Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// Table aligns rows in columns.
func Table(rows [][]string) string {
	const gap = 2
	var text strings.Builder // It never fails, so neither does the writer above it.
	columns := tabwriter.NewWriter(&text, 0, 0, gap, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(columns, strings.Join(row, "\t"))
	}
	_ = columns.Flush()
	return text.String()
}

// Bar draws part/whole as a bar that is width characters long.
func Bar[N int | int64](part, whole N, width int) string {
	share := float64(part) / float64(whole)
	filled := int(math.Round(share * float64(width)))
	return strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
}

// ProgressBar draws the bar for a line of progress.
func ProgressBar(done, total int) string {
	const width = 30
	return Bar(done, total, width)
}
