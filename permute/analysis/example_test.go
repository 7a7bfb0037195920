package analysis_test

import (
	"fmt"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
)

func ExampleDescribe() {
	ramp := imgio.New(256, 8, imgio.Layout{Color: imgio.Gray, Depth: 8})
	for i := range ramp.Pix() {
		ramp.Pix()[i] = byte(i)
	}
	c := analysis.Describe(ramp)[0]
	fmt.Println(c.Entropy.Text(2), c.Correlation.Horizontal.Text(2))
	// Output: 8.00 1.00
}
