package main

import (
	"image"
	"math"
	"strconv"

	"github.com/disintegration/imaging"
	"github.com/rogpeppe/go-internal/testscript"

	"example.com/scramble/permute/envelope"
)

// These commands of the scripts treat a picture as another program would. They use none
// of our own codecs, so what they write has no metadata.

func openPicture(ts *testscript.TestScript, name string) image.Image {
	picture, err := imaging.Open(ts.MkAbs(name))
	ts.Check(err)
	return picture
}

// savePicture takes the format from the name. A JPEG has a chat app's quality.
func savePicture(ts *testscript.TestScript, name string, picture image.Image) {
	const quality = 75
	ts.Check(imaging.Save(picture, ts.MkAbs(name), imaging.JPEGQuality(quality)))
}

// resize FROM TO WIDTH scales a picture, and keeps its shape.
func resize(ts *testscript.TestScript, _ bool, args []string) {
	width, err := strconv.Atoi(args[2])
	ts.Check(err)
	savePicture(ts, args[1], imaging.Resize(openPicture(ts, args[0]), width, 0, imaging.CatmullRom))
}

// crop FROM TO X,Y,WxH cuts a rectangle out of a picture.
func crop(ts *testscript.TestScript, _ bool, args []string) {
	rectangle, err := envelope.ParseRegion(args[2])
	ts.Check(err)
	savePicture(ts, args[1], imaging.Crop(openPicture(ts, args[0]), rectangle))
}

// alike A B demands that two pictures look the same, once A is scaled to the size of B.
func alike(ts *testscript.TestScript, negated bool, args []string) {
	const leastPSNR = 28 // in dB; a scrambled picture has about 10
	b := imaging.Clone(openPicture(ts, args[1]))
	a := imaging.Resize(openPicture(ts, args[0]), b.Rect.Dx(), b.Rect.Dy(), imaging.CatmullRom)

	var sumOfSquares float64
	for i := range a.Pix {
		difference := float64(a.Pix[i]) - float64(b.Pix[i])
		sumOfSquares += difference * difference
	}
	colourSamples := 3 * a.Rect.Dx() * a.Rect.Dy() // Both pictures are opaque.
	psnr := 10 * math.Log10(255*255*float64(colourSamples)/sumOfSquares)
	if isAlike := psnr >= leastPSNR; isAlike == negated {
		ts.Fatalf("%s and %s have a PSNR of %.1f dB", args[0], args[1], psnr)
	}
}
