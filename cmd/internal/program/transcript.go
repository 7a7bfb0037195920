package program

import (
	"slices"
	"strings"
)

// A transcript keeps the beginning and the end of what is written to it.
type transcript struct{ head, tail []byte }

func (t *transcript) Write(data []byte) (int, error) {
	const mostBytes = 4096
	forHead := min(len(data), mostBytes-len(t.head))
	t.head = append(t.head, data[:forHead]...)
	t.tail = append(t.tail, data[forHead:]...)
	t.tail = t.tail[max(len(t.tail)-mostBytes, 0):]
	return len(data), nil
}

// lines returns those that say something.
func (t *transcript) lines() (lines []string) {
	const mostBytes = 200
	for line := range strings.Lines(string(t.head) + string(t.tail)) {
		if strings.Trim(line, "^~ \t\r\n") != "" { // Python underlines the fault.
			line = strings.TrimSpace(line)
			lines = append(lines, strings.ToValidUTF8(line[:min(len(line), mostBytes)], "?"))
		}
	}
	return lines
}

// excerpt returns the first line and the last few. Octave gives an error's cause first, perhaps
// after warnings, and Python gives it last.
func (t *transcript) excerpt() string {
	const lastLines = 2
	lines := t.lines()
	firstError := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "error:") })
	lines = lines[max(firstError, 0):]
	if len(lines) > 1+lastLines {
		lines = slices.Concat([]string{lines[0], "…"}, lines[len(lines)-lastLines:])
	}
	return strings.Join(lines, " | ")
}

// quote words the first of some streams that says anything, to follow an error.
func quote(streams ...*transcript) string {
	for _, stream := range streams {
		if text := stream.excerpt(); text != "" {
			return "; it said: " + text
		}
	}
	return "; it said nothing"
}
