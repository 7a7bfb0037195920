package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/queens"
)

// A methodScore sums up the runs of one method. A run that gives up counts with the
// steps that it took.
type methodScore struct {
	Method      queens.Method `json:"method"`
	Runs        int           `json:"runs"`
	Solved      int           `json:"solved"`
	SuccessRate float64       `json:"success_rate"`
	MeanTrials  float64       `json:"mean_trials"`
	MeanSteps   float64       `json:"mean_steps"`
	MedianSteps float64       `json:"median_steps"`
	MaxSteps    int64         `json:"max_steps"`

	timePerRun time.Duration // It is left out of the JSON, which the seed determines.
}

// tableRuns measures one method, or all side by side.
func (f *queensFlags) tableRuns(ctx context.Context) error {
	scores, err := scoreEach(ctx, f.solver.Method, queensMethods, f.scoreMethod)
	if err != nil {
		return err
	}
	if f.json {
		return console.PrintJSON(map[string]any{"size": f.solver.Size, "seed": f.seed.text, "methods": scores})
	}
	return console.Print(scoreTable(scores))
}

func (f *queensFlags) scoreMethod(ctx context.Context, method queens.Method) (methodScore, error) {
	solver := f.solver
	solver.Method = method
	runs := max(f.runs, 1)
	score := methodScore{Runs: runs}

	var steps []int64
	var totalTrials, totalSteps float64
	began := time.Now()
	for run := range runs {
		result, err := f.solve(ctx, solver, run)
		if err != nil {
			return methodScore{}, err
		}
		score.Method = result.Method // The solver picks one if none was named.
		if result.Conflicts == 0 {
			score.Solved++
		}
		steps = append(steps, result.Steps)
		totalTrials += float64(result.Trials)
		totalSteps += float64(result.Steps)
		f.reporter.Progress("%s %s", console.ProgressBar(run+1, runs), result.Method)
	}
	score.timePerRun = time.Since(began) / time.Duration(runs)
	score.SuccessRate = float64(score.Solved) / float64(runs)
	score.MeanTrials = totalTrials / float64(runs)
	score.MeanSteps = totalSteps / float64(runs)
	score.MedianSteps = median(steps)
	score.MaxSteps = slices.Max(steps)
	return score, nil
}

func scoreTable(scores []methodScore) string {
	rows := [][]string{
		{"method", "solved", "success", "mean trials", "mean steps", "median steps", "max steps", "time per run"},
	}
	for _, score := range scores {
		rows = append(rows, []string{
			string(score.Method),
			fmt.Sprintf("%d/%d", score.Solved, score.Runs),
			fmt.Sprintf("%.1f%%", 100*score.SuccessRate),
			fmt.Sprintf("%.2f", score.MeanTrials),
			fmt.Sprintf("%.1f", score.MeanSteps),
			fmt.Sprintf("%.1f", score.MedianSteps),
			fmt.Sprint(score.MaxSteps),
			score.timePerRun.Round(time.Microsecond).String(),
		})
	}
	return console.Table(rows)
}
