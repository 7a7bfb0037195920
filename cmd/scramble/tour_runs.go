package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/knight"
)

// hopelessWalks ends each run of a hopeless search to which the user has set no limit.
// It is a count and no time, so that the seed determines the table.
const hopelessWalks = 100_000

// A tourScore sums up the runs of one method. A run that gives up counts with the
// iterations that it made.
type tourScore struct {
	Method           knight.Method `json:"method"`
	Runs             int           `json:"runs"`
	Solved           int           `json:"solved"`
	SuccessRate      float64       `json:"success_rate"`
	MeanIterations   float64       `json:"mean_iterations"`
	MedianIterations float64       `json:"median_iterations"`
	MaxIterations    int64         `json:"max_iterations"`

	timePerRun time.Duration
}

// tableRuns measures one method, or all side by side.
func (f *tourFlags) tableRuns(ctx context.Context) error {
	f.seed.pickIfMissing(f.reporter)
	scores, err := scoreEach(ctx, f.search.Method, tourMethods, f.scoreMethod)
	if err != nil {
		return err
	}
	if f.json {
		board := f.search.Board
		return console.PrintJSON(map[string]any{
			"width": board.Width, "height": board.Height, "seed": f.seed.text, "methods": scores,
		})
	}

	rows := [][]string{
		{"method", "solved", "success", "mean iterations", "median iterations", "max iterations", "time per run"},
	}
	for _, score := range scores {
		rows = append(rows, []string{
			string(score.Method),
			fmt.Sprintf("%d/%d", score.Solved, score.Runs),
			fmt.Sprintf("%.1f%%", 100*score.SuccessRate),
			fmt.Sprintf("%.1f", score.MeanIterations),
			fmt.Sprintf("%.1f", score.MedianIterations),
			fmt.Sprint(score.MaxIterations),
			score.timePerRun.Round(time.Microsecond).String(),
		})
	}
	return console.Print(console.Table(rows))
}

func (f *tourFlags) scoreMethod(ctx context.Context, method knight.Method) (tourScore, error) {
	search := f.search
	search.Method = method
	search.MinMoves = search.Board.Area() // Nothing is logged.
	if search.Hopeless() && search.MaxIterations == 0 && f.timeout == 0 {
		search.MaxIterations = hopelessWalks
		console.Warn("a random search is hopeless on %v, so each run stops after %d walks", search.Board, hopelessWalks)
	}

	runs := max(f.runs, 1)
	score := tourScore{Runs: runs}
	var iterations []int64
	began := time.Now()
	for run := range runs {
		search.Seed = seed.Rand(f.seed.text, run).Uint64()
		limited, cancel := f.withTimeout(ctx)
		total, err := search.Run(limited, nil)
		cancel()
		if err == nil {
			score.Solved++
		} else if !gaveUp(err) {
			return tourScore{}, err
		}
		score.Method = total.Method // The search picks one if none was named.
		score.MeanIterations += float64(total.Iterations)
		iterations = append(iterations, total.Iterations)
		f.reporter.Progress("%s %s", console.ProgressBar(run+1, runs), total.Method)
	}
	score.timePerRun = time.Since(began) / time.Duration(runs)
	score.SuccessRate = float64(score.Solved) / float64(runs)
	score.MeanIterations /= float64(runs)
	score.MedianIterations = median(iterations)
	score.MaxIterations = slices.Max(iterations)
	return score, nil
}
