package drawn_test

import (
	"bytes"
	stdjpeg "image/jpeg"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute/internal/drawn"
	"example.com/scramble/permute/internal/fixture"
)

const samplePath = "../../../testdata/sample.png"

var grey8, rgb8 = raster.Direct(false, false, 8), raster.Direct(true, false, 8)

// asJPEG returns a picture as a JPEG file with 4:2:0 sampling.
func asJPEG(t testing.TB, m *imgio.Image, quality int) []byte {
	t.Helper()
	var file bytes.Buffer
	fixture.Check(t, stdjpeg.Encode(&file, m.Std(0), &stdjpeg.Options{Quality: quality}))
	return file.Bytes()
}

func blocksOf(t testing.TB, file []byte) *jpeg.Coefficients {
	t.Helper()
	parsed, err := jpeg.Parse(file)
	fixture.Check(t, err)
	blocks, err := parsed.Coefficients(0)
	fixture.Check(t, err)
	return blocks
}

func jpegHasText(t testing.TB, file []byte) bool { return drawn.BlocksHaveText(blocksOf(t, file), 0) }
