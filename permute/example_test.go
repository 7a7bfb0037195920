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
	pixels := permute.Raster{Pix: []byte("abcdefghijkl"), PixelSize: 1}
	for _, step := range []func(context.Context, *permute.Raster, int) error{plan.Apply, plan.Invert} {
		if err := step(context.Background(), &pixels, 0); err != nil {
			log.Fatal(err)
		}
		fmt.Println(string(pixels.Pix))
	}
	// Output:
	// agibhjcekdfl
	// abcdefghijkl
}
