package main

import (
	"context"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/knight"
)

// hopelessWalks ends each run of a hopeless search to which the user has set no limit.
// It is a count and no time, so that the seed determines the table.
const hopelessWalks = 100_000

type tourScore struct {
	score
	Mean   float64 `json:"mean_iterations"`
	Median float64 `json:"median_iterations"`
	Max    int64   `json:"max_iterations"`
}

// tableRuns measures one method, or all side by side.
func (f *tourFlags) tableRuns(ctx context.Context) error {
	f.seed.pickIfMissing(f.reporter)
	var scores []tourScore
	rows := [][]string{
		{"method", "solved", "success", "mean iterations", "median iterations", "max iterations", "time per run"},
	}
	for _, method := range methodsToScore(f.search.Method, tourMethods) {
		s, err := f.scoreMethod(ctx, method)
		if err != nil {
			return err
		}
		scores = append(scores, tourScore{score: s, Mean: s.meanEffort, Median: s.medianEffort, Max: s.maxEffort})
		rows = append(rows, s.row())
	}
	if f.json {
		board := f.search.Board
		return console.PrintJSON(map[string]any{
			"width": board.Width, "height": board.Height, "seed": f.seed.text, "methods": scores,
		})
	}
	return console.Print(console.Table(rows))
}

func (f *tourFlags) scoreMethod(ctx context.Context, method knight.Method) (score, error) {
	search := f.search
	search.Method = method
	search.MinMoves = search.Board.Area() // Nothing is logged.
	if search.Hopeless() && search.MaxIterations == 0 && f.timeout == 0 {
		search.MaxIterations = hopelessWalks
		console.Warn("a random search is hopeless on %v, so each run stops after %d walks", search.Board, hopelessWalks)
	}
	return scoreRuns(f.reporter, f.runs, func(run int) (attempt, error) {
		search.Seed = seed.Rand(f.seed.text, run).Uint64()
		limited, cancel := f.withTimeout(ctx)
		defer cancel()
		total, err := search.Run(limited, nil)
		if err != nil && !gaveUp(err) {
			return attempt{}, err
		}
		return attempt{method: string(total.Method), solved: err == nil, effort: total.Iterations}, nil
	})
}
