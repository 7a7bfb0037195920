package page

import (
	"context"

	"example.com/scramble/permute"
)

// choices holds the lists that the page offers, as the library's tables have them.
type choices struct {
	Stages []choice `json:"stages"`
}

type choice struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

func listChoices(context.Context, Form) (Reply, error) {
	var lists choices
	for _, stage := range permute.Stages() {
		lists.Stages = append(lists.Stages, choice{Name: stage.Name, Summary: stage.Summary})
	}
	return Reply{Value: lists}, nil
}
