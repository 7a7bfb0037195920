package program

import "strings"

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const mostBytes = 600
	*t = append(*t, data...)
	*t = (*t)[max(len(*t)-mostBytes, 0):]
	return len(data), nil
}

// lastWords words the last lines of the first stream that has any.
func lastWords(streams ...tail) string {
	const mostLines = 3
	for _, stream := range streams {
		var lines []string
		for line := range strings.Lines(strings.ToValidUTF8(string(stream), "?")) {
			if strings.Trim(line, "^~ \t\r\n") != "" { // Python underlines the fault.
				lines = append(lines, strings.TrimSpace(line))
			}
		}
		if len(lines) > 0 {
			return "; its last words: " + strings.Join(lines[max(len(lines)-mostLines, 0):], " | ")
		}
	}
	return "; it said nothing"
}
