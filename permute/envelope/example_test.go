package envelope_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"log"
	"os"

	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

func Example() {
	file, err := os.ReadFile("../../testdata/sample.png")
	if err != nil {
		log.Fatal(err)
	}

	ctx := context.Background()
	key := permute.NewKey("42")
	var scrambled, restored bytes.Buffer
	if _, err := envelope.Encrypt(ctx, &scrambled, bytes.NewReader(file), key, nil); err != nil {
		log.Fatal(err)
	}
	result, err := envelope.Decrypt(ctx, &restored, &scrambled, key, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Scheme, result.Verified)
	// Output: queens,blocks,grid,queens true
}

func ExampleScrambleImage() {
	img := image.NewGray(image.Rect(0, 0, 640, 480))
	scrambled, err := envelope.ScrambleImage(img, permute.NewKey("42"), permute.Scheme{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scrambled.Bounds())
	// Output: (0,0)-(640,480)
}
