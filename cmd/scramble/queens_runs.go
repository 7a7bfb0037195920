package main

import (
	"fmt"
	"slices"
	"time"

	"example.com/scramble/queens"
)

type runsRow struct {
	Method      queens.Method `json:"method"`
	Runs        int           `json:"runs"`
	Solved      int           `json:"solved"`
	SuccessRate float64       `json:"success_rate"`
	MeanTrials  float64       `json:"mean_trials"`
	MeanSteps   float64       `json:"mean_steps"`
	MedianSteps float64       `json:"median_steps"`
	MaxSteps    int64         `json:"max_steps"`
}

// tableRuns measures methods. A run that gives up counts with the steps it took.
func (c *call) tableRuns(solver queens.Solver, seedText string, runs int) error {
	methods := []queens.Method{solver.Method}
	if solver.Method == "all" {
		methods = []queens.Method{queens.MinConflicts, queens.Anneal, queens.Random, queens.Swap}
	}
	var results []runsRow
	rows := [][]string{{"method", "solved", "success", "mean trials", "mean steps", "median steps", "max steps", "time per run"}}
	for _, solver.Method = range methods {
		row, began := runsRow{Runs: runs}, time.Now()
		var steps []int64
		for run := range runs {
			r, err := c.solve(solver, seedText, run)
			if err != nil {
				return err
			}
			if r.Conflicts == 0 {
				row.Solved++
			}
			row.Method, steps = r.Method, append(steps, r.Steps)
			row.MeanTrials, row.MeanSteps = row.MeanTrials+float64(r.Trials), row.MeanSteps+float64(r.Steps)
			if !c.Bool("quiet") {
				screen.progress("%s %s", bar(float64(run+1)/float64(runs), 30), r.Method)
			}
		}
		slices.Sort(steps)
		n := float64(runs)
		row.SuccessRate, row.MeanTrials, row.MeanSteps = float64(row.Solved)/n, row.MeanTrials/n, row.MeanSteps/n
		row.MedianSteps, row.MaxSteps = float64(steps[(runs-1)/2]+steps[runs/2])/2, steps[runs-1]
		results = append(results, row)
		rows = append(rows, []string{
			string(row.Method), fmt.Sprintf("%d/%d", row.Solved, runs), fmt.Sprintf("%.1f%%", 100*row.SuccessRate), fmt.Sprintf("%.2f", row.MeanTrials),
			fmt.Sprintf("%.1f", row.MeanSteps), fmt.Sprintf("%.1f", row.MedianSteps), fmt.Sprint(row.MaxSteps), (time.Since(began) / time.Duration(runs)).Round(time.Microsecond).String(),
		})
	}
	screen.print("")
	if c.Bool("json") {
		return printJSON(map[string]any{"size": solver.Size, "seed": seedText, "methods": results})
	}
	return printf("%s", table(rows))
}
