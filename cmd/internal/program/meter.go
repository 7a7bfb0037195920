package program

import (
	"fmt"
	"time"
)

// A Meter words the progress of one attack or report.
type Meter struct {
	Name   string // of the cipher
	Budget time.Duration

	began, latest time.Time
	pace          time.Duration // of recent runs
	runs, ahead   int
}

// Expect sets about how many runs are still to come.
func (m *Meter) Expect(runs int) { m.ahead = runs }

// Begin counts a run, and returns the line to show.
func (m *Meter) Begin(now time.Time) string {
	took := now.Sub(m.latest)
	m.latest = now
	m.runs++
	m.ahead = max(m.ahead-1, 0)
	switch m.runs {
	case 1:
		m.began = now
	case 2, 3: // The first includes starting the interpreter.
		m.pace = took
	default:
		m.pace = (3*m.pace + took) / 4
	}

	line := fmt.Sprintf("run %d of %s", m.runs, m.Name)
	left := min(time.Duration(m.ahead)*m.pace, m.Budget-now.Sub(m.began)).Round(time.Second)
	if left <= 0 {
		return line
	}
	return fmt.Sprintf("%s; about %v left", line, left)
}
