package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/internal/english"
	"example.com/scramble/knight"
)

// report sums up a search on stderr and, with --json, on stdout.
func (f *tourFlags) report(found tourResult) error {
	board := f.search.Board
	place := f.logName
	if place == files.Stdio {
		place = "all"
	}
	f.reporter.Say("found %s of %v by %s in %s (%.2f s); %s in %s",
		english.Count(found.Tours, "tour"), board, found.Method,
		english.Count(found.Iterations, "iteration"), found.elapsed.Seconds(),
		english.Count(found.logged, "line"), place)

	madeRandomWalks := found.Method == knight.MethodRandom && found.Iterations > 0
	if madeRandomWalks && !f.reporter.Quiet && console.IsTerminal(os.Stderr) {
		console.Show(lengthChart(found.Summary, board.Area()))
	}
	if !f.json {
		return nil
	}
	return console.PrintJSON(map[string]any{
		"width":      board.Width,
		"height":     board.Height,
		"method":     found.Method,
		"seed":       f.seed.text,
		"iterations": found.Iterations,
		"tours":      found.Tours,
		"logged":     found.logged,
		"lengths":    found.Lengths,
		"tour":       squaresJSON(found.last),
		"closed":     found.last.Closed(),
	})
}

// squaresJSON writes a walk as [[x, y], …], or null. It builds the text directly,
// because a tour may have a hundred million squares.
func squaresJSON(walk knight.Walk) json.RawMessage {
	if walk.Squares == nil {
		return nil
	}
	text := []byte{'['}
	for i, index := range walk.Squares {
		if i > 0 {
			text = append(text, ',')
		}
		square := walk.Board.Square(index)
		text = append(text, '[')
		text = strconv.AppendInt(text, int64(square.X), 10)
		text = append(text, ',')
		text = strconv.AppendInt(text, int64(square.Y), 10)
		text = append(text, ']')
	}
	return append(text, ']')
}

// lengthChart is a histogram of the lengths of at least one walk. The complete tours
// are too few for a bar, and have a row of their own.
func lengthChart(total knight.Summary, area int) string {
	const (
		mostBins = 16
		barWidth = 40
	)
	longest := slices.Max(slices.Collect(maps.Keys(total.Lengths)))
	binWidth := min(longest, area-1)/mostBins + 1

	walksIn := map[int]int64{} // by bin
	fullest := int64(1)
	squaresVisited := 0.0
	for length, walks := range total.Lengths {
		squaresVisited += float64(length) * float64(walks)
		if length < area {
			bin := length / binWidth
			walksIn[bin] += walks
			fullest = max(fullest, walksIn[bin])
		}
	}

	rows := [][]string{{"squares", "walks"}}
	for _, bin := range slices.Sorted(maps.Keys(walksIn)) {
		first := bin * binWidth
		label := strconv.Itoa(first)
		if binWidth > 1 {
			last := min(first+binWidth, area) - 1
			label += "–" + strconv.Itoa(last)
		}
		rows = append(rows, []string{label, fmt.Sprint(walksIn[bin]), console.Bar(walksIn[bin], fullest, barWidth)})
	}
	mean := squaresVisited / float64(total.Iterations)
	rows = append(rows, []string{strconv.Itoa(area), fmt.Sprint(total.Lengths[area])})
	rows = append(rows, []string{"mean", fmt.Sprintf("%.2f", mean)})
	return console.Table(rows)
}
