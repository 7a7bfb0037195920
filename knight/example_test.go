package knight_test

import (
	"context"
	"fmt"
	"log"

	"example.com/scramble/knight"
)

func ExampleSearch() {
	search := knight.Search{Goal: knight.Goal{Board: knight.Board{Width: 5, Height: 5}}, Seed: 1, MinMoves: 25}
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
	fmt.Println(knight.Goal{Board: knight.Board{Width: 7, Height: 7}, Closed: true}.Check())
	// Output: the 7×7 board has no tour that is closed: a knight alternates colours, so a closed tour needs an even number of squares
}
