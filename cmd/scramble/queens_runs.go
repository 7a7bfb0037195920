package main

import (
	"context"
	"fmt"

	"example.com/scramble/cmd/internal/console"
)

type queensScore struct {
	score
	MeanTrials float64 `json:"mean_trials"`
	Mean       float64 `json:"mean_steps"`
	Median     float64 `json:"median_steps"`
	Max        int64   `json:"max_steps"`
}

// tableRuns measures one method, or all side by side.
func (f *queensFlags) tableRuns(ctx context.Context) error {
	var scores []queensScore
	rows := [][]string{
		{"method", "solved", "success", "mean trials", "mean steps", "median steps", "max steps", "time per run"},
	}
	for _, method := range methodsToScore(f.solver.Method, queensMethods) {
		solver := f.solver
		solver.Method = method
		totalTrials := 0.0
		s, err := scoreRuns(f.reporter, f.runs, func(run int) (attempt, error) {
			result, err := f.solve(ctx, solver, run)
			totalTrials += float64(result.Trials)
			return attempt{method: string(result.Method), solved: result.Conflicts == 0, effort: result.Steps}, err
		})
		if err != nil {
			return err
		}
		meanTrials := totalTrials / float64(s.Runs)
		scores = append(scores, queensScore{
			score: s, MeanTrials: meanTrials, Mean: s.meanEffort, Median: s.medianEffort, Max: s.maxEffort,
		})
		rows = append(rows, s.row(fmt.Sprintf("%.2f", meanTrials)))
	}
	if f.json {
		return console.PrintJSON(map[string]any{"size": f.solver.Size, "seed": f.seed.text, "methods": scores})
	}
	return console.Print(console.Table(rows))
}
