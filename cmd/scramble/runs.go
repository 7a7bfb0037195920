package main

import (
	"fmt"
	"slices"
	"time"

	"example.com/scramble/cmd/internal/console"
)

// This file holds what tour --runs and queens --runs share.

// allMethods is the value of --method that compares the others.
const allMethods = "all"

// An attempt is the outcome of one run.
type attempt struct {
	method string // The search picks one if none was named.
	solved bool
	effort int64 // in iterations or steps
}

// A score sums up the runs of one method. A run that gives up counts with the effort that it made.
type score struct {
	Method      string  `json:"method"`
	Runs        int     `json:"runs"`
	Solved      int     `json:"solved"`
	SuccessRate float64 `json:"success_rate"`

	// Each command has its own names for these in JSON.
	meanEffort, medianEffort float64
	maxEffort                int64

	timePerRun time.Duration // It is left out of the JSON, which the seed determines.
}

// methodsToScore returns the chosen method, or all.
func methodsToScore[Method ~string](chosen Method, all []Method) []Method {
	if chosen == allMethods {
		return all
	}
	return []Method{chosen}
}

// scoreRuns makes at least one run.
func scoreRuns(reporter console.Reporter, runs int, try func(run int) (attempt, error)) (score, error) {
	defer console.ClearProgress()
	runs = max(runs, 1)
	s := score{Runs: runs}
	var efforts []int64
	var totalEffort float64
	began := time.Now()
	for run := range runs {
		a, err := try(run)
		if err != nil {
			return score{}, err
		}
		s.Method = a.method
		if a.solved {
			s.Solved++
		}
		efforts = append(efforts, a.effort)
		totalEffort += float64(a.effort)
		reporter.Progress("%s %s", console.ProgressBar(run+1, runs), a.method)
	}
	s.timePerRun = time.Since(began) / time.Duration(runs)
	s.SuccessRate = float64(s.Solved) / float64(runs)
	slices.Sort(efforts)
	s.meanEffort = totalEffort / float64(runs)
	s.medianEffort = float64(efforts[(runs-1)/2]+efforts[runs/2]) / 2
	s.maxEffort = efforts[runs-1]
	return s, nil
}

// row puts any cells of the command's own before those of the effort.
func (s score) row(own ...string) []string {
	row := []string{s.Method, fmt.Sprintf("%d/%d", s.Solved, s.Runs), fmt.Sprintf("%.1f%%", 100*s.SuccessRate)}
	row = append(row, own...)
	row = append(row, fmt.Sprintf("%.1f", s.meanEffort), fmt.Sprintf("%.1f", s.medianEffort), fmt.Sprint(s.maxEffort))
	return append(row, s.timePerRun.Round(time.Microsecond).String())
}
