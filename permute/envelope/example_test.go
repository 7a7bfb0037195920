package envelope_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"strings"

	"example.com/scramble/imgio"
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

func sample() io.Reader {
	file, err := os.ReadFile("../../testdata/sample.png")
	if err != nil {
		log.Fatal(err)
	}
	return bytes.NewReader(file)
}

func ExampleOptions() {
	ctx, src, key := context.Background(), sample(), permute.NewKey("42")

	options := &envelope.Options{
		Regions: []image.Rectangle{image.Rect(90, 60, 170, 140)},
		Format:  imgio.TIFF,
	}
	result, err := envelope.Encrypt(ctx, io.Discard, src, key, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Regions, result.Extension)
	// Output: 90,60,80x80 tiff
}

func ExampleInspect() {
	ctx := context.Background()
	var scrambled bytes.Buffer
	if _, err := envelope.Encrypt(ctx, &scrambled, sample(), permute.NewKey("42"), nil); err != nil {
		log.Fatal(err)
	}
	file := scrambled.Bytes()

	header, intact, err := envelope.Inspect(bytes.NewReader(file), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(header.Mode(), header.Width, intact)

	_, err = envelope.Decrypt(ctx, io.Discard, bytes.NewReader(file), permute.NewKey("43"), nil)
	fmt.Println(errors.Is(err, envelope.ErrWrongKey))
	// Output:
	// pixels 256 true
	// true
}

func ExampleSeal() {
	ctx, key := context.Background(), permute.NewKey("five words make this seed")

	var sealed, opened bytes.Buffer
	if _, err := envelope.Seal(&sealed, strings.NewReader("meet at noon"), "txt", key, nil); err != nil {
		log.Fatal(err)
	}
	result, err := envelope.Decrypt(ctx, &opened, &sealed, key, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(opened.String(), result.Extension)
	// Output: meet at noon txt
}
