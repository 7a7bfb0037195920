package queens_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"example.com/scramble/queens"
)

func ExampleSolver() {
	result, err := queens.Solver{Size: 8}.Solve(context.Background(), rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(result.Placement), "queens,", result.Conflicts, "conflicts")
	// Output: 8 queens, 0 conflicts
}

func ExamplePlacement_Attacks() {
	for row, other := range (queens.Placement{4, 2, 7, 3, 6, 0, 1, 5}).Attacks() {
		fmt.Println("rows", row, "and", other)
	}
	// Output: rows 5 and 6
}
