package main

import (
	"context"
	"slices"

	"example.com/scramble/cmd/internal/console"
)

// This file holds what tour --runs and queens --runs share.

// allMethods is the value of --method that compares the others.
const allMethods = "all"

// scoreEach measures the chosen method, or all side by side.
func scoreEach[Method ~string, Score any](
	ctx context.Context, chosen Method, all []Method, measure func(context.Context, Method) (Score, error),
) ([]Score, error) {
	defer console.ClearProgress()
	if chosen != allMethods {
		all = []Method{chosen}
	}
	var scores []Score
	for _, method := range all {
		score, err := measure(ctx, method)
		if err != nil {
			return nil, err
		}
		scores = append(scores, score)
	}
	return scores, nil
}

// median sorts the values, of which there is at least one.
func median(values []int64) float64 {
	slices.Sort(values)
	lower := values[(len(values)-1)/2]
	upper := values[len(values)/2]
	return float64(lower+upper) / 2
}
