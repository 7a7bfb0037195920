package imgio_test

import (
	"bytes"
	"fmt"
	"log"
	"os"

	"example.com/scramble/imgio"
)

func ExampleDecode() {
	file, err := os.ReadFile("../testdata/sample.png")
	if err != nil {
		log.Fatal(err)
	}
	m, err := imgio.Decode(bytes.NewReader(file), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Width, m.Height, m.Type(), len(m.Pix()))
	// Output: 256 256 rgb8 196608
}
