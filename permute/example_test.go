package permute_test

import (
	"context"
	"fmt"
	"log"

	"example.com/scramble/permute"
)

func ExamplePlan() {
	scheme, err := permute.ParseScheme("board")
	if err != nil {
		log.Fatal(err)
	}
	plan, err := permute.NewPlan(permute.NewKey("42"), scheme, 4, 3)
	if err != nil {
		log.Fatal(err)
	}

	// The raster has no Spare, so each result is left in letters itself.
	letters := []byte("abcdefghijkl")
	raster := &permute.Raster{Pix: letters, PixelSize: 1}

	if err := plan.Apply(context.Background(), raster, 0); err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(letters))

	if err := plan.Invert(context.Background(), raster, 0); err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(letters))
	// Output:
	// agibhjcekdfl
	// abcdefghijkl
}
