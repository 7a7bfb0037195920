package imgio_test

import (
	"fmt"
	"log"
	"os"

	"example.com/scramble/imgio"
)

func ExampleDecode() {
	f, err := os.Open("../testdata/sample.png")
	if err != nil {
		log.Fatal(err)
	}
	defer f.Close()
	m, err := imgio.Decode(f, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Width, m.Height, m.Layout, len(m.Pix()))
	// Output: 256 256 rgb8 196608
}
