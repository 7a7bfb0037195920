package page

import (
	"context"

	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/permute"
)

// choices holds the lists and limits that the page shows, as the library has them.
type choices struct {
	Stages []choice         `json:"stages"`
	Limits map[string]limit `json:"limits"` // by job
}

type choice struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

type limit struct {
	Bytes   int64  `json:"bytes"`
	Refusal string `json:"refusal"`
}

func listChoices(context.Context, Form) (Reply, error) {
	lists := choices{Limits: map[string]limit{}}
	for _, stage := range permute.Stages() {
		if !stage.Alone {
			lists.Stages = append(lists.Stages, choice{Name: stage.Name, Summary: stage.Summary})
		}
	}
	for job := range Jobs() {
		lists.Limits[job] = limit{Bytes: MaxBytes(job), Refusal: TooLarge(job)}
	}
	return Reply{Value: lists}, nil
}

func makeSeed(context.Context, Form) (Reply, error) {
	return Reply{Value: map[string]string{"seed": seed.Strong()}}, nil
}
