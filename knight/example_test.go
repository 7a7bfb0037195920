package knight_test

import (
	"context"
	"fmt"
	"log"

	"example.com/scramble/knight"
)

func ExampleSearch() {
	search := knight.Search{
		Goal:     knight.Goal{Board: knight.Board{Width: 5, Height: 5}},
		Seed:     1,
		MinMoves: 25,
	}
	_, err := search.Run(context.Background(), func(w knight.Walk) error {
		fmt.Println(len(w.Squares), w.Complete(), w.Closed())
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 25 true false
}

func ExampleGoal_Check() {
	goal := knight.Goal{Board: knight.Board{Width: 8, Height: 3}, Closed: true}
	fmt.Println(goal.Check())
	// Output: the 8×3 board has no tour that is closed: an exhaustive search finds none
}
