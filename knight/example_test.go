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

func ExampleTour() {
	tour, err := knight.Tour(knight.Board{Width: 4, Height: 3}, 1)
	if err != nil {
		log.Fatal(err)
	}
	for _, index := range tour.Squares {
		fmt.Print(tour.Board.Square(index), " ")
	}
	// Output: a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2
}

func ExampleReorder() {
	tour, err := knight.Tour(knight.Board{Width: 4, Height: 3}, 1)
	if err != nil {
		log.Fatal(err)
	}
	hidden, err := knight.Reorder([]rune("knight tours"), tour)
	if err != nil {
		log.Fatal(err)
	}
	restored, err := knight.Restore(hidden, tour)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n%q\n", string(hidden), string(restored))
	// Output:
	// "o kutnrgtsih"
	// "knight tours"
}
