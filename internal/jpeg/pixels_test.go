package jpeg

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	stdjpeg "image/jpeg"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/internal/slow"

	"example.com/scramble/internal/fault"
)

// pixelsOf decodes a file that must be sound.
func pixelsOf(t rapid.TB, data []byte, opts PixelOptions) []byte {
	t.Helper()
	f, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	pixels := make([]byte, f.Width*f.Height*f.PixelSize())
	if err := f.Pixels(pixels, opts); err != nil {
		t.Fatal(err)
	}
	return pixels
}

// noisePPM returns a PPM of random colours, in which any misplaced sample shows.
func noisePPM(width, height int) []byte {
	pixels := make([]byte, width*height*rgbSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(pixels) // it cannot fail
	return append(fmt.Appendf(nil, "P6 %d %d 255\n", width, height), pixels...)
}

// needLibjpeg is for tests that start its programs many times.
func needLibjpeg(t *testing.T) {
	slow.Test(t)
	version, _ := exec.Command("djpeg", "-version").CombinedOutput()
	if !bytes.Contains(version, []byte("libjpeg-turbo")) {
		t.Skip("needs libjpeg-turbo's cjpeg and djpeg")
	}
}

// throughLibjpeg gives input to cjpeg or djpeg, and returns the output.
func throughLibjpeg(t rapid.TB, command string, input []byte) []byte {
	t.Helper()
	words := strings.Fields(command)
	program := exec.Command(words[0], words[1:]...)
	program.Stdin = bytes.NewReader(input)
	output, err := program.Output()
	if err != nil && len(output) == 0 { // it also fails after a mere warning
		t.Fatalf("%s: %v", command, err)
	}
	return output
}

func checkAgainstDjpeg(t rapid.TB, data []byte, jobs int) {
	t.Helper()
	got := pixelsOf(t, data, PixelOptions{Jobs: jobs})
	const headerLines = 3
	want := bytes.SplitN(throughLibjpeg(t, "djpeg -pnm", data), []byte("\n"), headerLines+1)[headerLines]
	if len(got) != len(want) {
		t.Fatalf("there are %d samples, and djpeg has %d", len(got), len(want))
	}
	if !bytes.Equal(got, want) {
		t.Errorf("the samples differ from djpeg's by a mean of %g", meanDifference(got, want))
	}
}

func meanDifference(a, b []byte) float64 {
	total := 0.0
	for i := range a {
		total += float64(max(a[i], b[i]) - min(a[i], b[i]))
	}
	return total / float64(len(a))
}

// cjpegSamplings holds the factors of Y, Cb and Cr for every way of upsampling.
var cjpegSamplings = []string{
	"1x1", "2x1", "1x2", "2x2", "3x1", "1x3", "4x1", "1x4", "3x2", "4x2", "2x4",
	"2x2,2x1,1x2", "1x1,2x2,1x1", "4x1,2x1,1x1", "1x4,1x2,1x1",
}

func TestPixelsAreDjpegsAtAwkwardSizes(t *testing.T) {
	needLibjpeg(t)
	t.Parallel()
	side := rapid.OneOf(rapid.IntRange(1, 6), rapid.IntRange(1, 130), rapid.SampledFrom([]int{16, 32, 48}))
	rapid.Check(t, func(t *rapid.T) {
		source := noisePPM(side.Draw(t, "width"), side.Draw(t, "height"))
		command := fmt.Sprintf("cjpeg -sample %s -quality %d %s",
			rapid.SampledFrom(cjpegSamplings).Draw(t, "sampling"),
			rapid.IntRange(20, 100).Draw(t, "quality"),
			rapid.SampledFrom([]string{"", "-progressive", "-rgb", "-grayscale", "-restart 1"}).Draw(t, "option"))
		checkAgainstDjpeg(t, throughLibjpeg(t, command, source), 1)
	})
}

func TestPixelsAreDjpegsWhereBandsMeet(t *testing.T) {
	needLibjpeg(t)
	t.Parallel()
	source := noisePPM(1001, 1025)
	for i, sampling := range cjpegSamplings {
		t.Run(sampling, func(t *testing.T) {
			data := throughLibjpeg(t, "cjpeg -sample "+sampling, source)
			if f, err := Parse(data); err != nil || f.bandRows() >= f.mcuRows {
				t.Fatalf("the picture must have several bands (error: %v)", err)
			}
			checkAgainstDjpeg(t, data, 1+i%4)
		})
	}
}

func TestPixelsAreDjpegsInTheCorpus(t *testing.T) {
	needLibjpeg(t)
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if corpus == "" {
		t.Skip("needs SCRAMBLE_CORPUS")
	}
	small, _ := filepath.Glob(filepath.Join(corpus, "*", "*"))
	large, _ := filepath.Glob(filepath.Join(corpus, "..", "large", "*"))
	compared := 0
	for _, name := range append(small, large...) {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if bytes.HasPrefix(data, []byte("\xff\xd8")) {
			t.Run(filepath.Base(name), func(t *testing.T) { checkAgainstDjpeg(t, data, 3) })
			compared++
		}
	}
	if compared < 10 {
		t.Errorf("the corpus has only %d JPEGs", compared)
	}
}

// The standard library rounds otherwise, and repeats colour where we smooth it. On
// gentle slopes of colour, that comes to less than a level.
func TestPixelsAreCloseToTheStandardLibrarys(t *testing.T) {
	bounds := image.Rect(0, 0, 803, 701)
	slopes := image.NewRGBA(bounds)
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			texture := x * y % 23
			slopes.Set(x, y, color.RGBA{
				R: uint8(x/4 + texture),
				G: uint8(y/4 + texture),
				B: uint8(200 - x/8 + texture),
				A: 255,
			})
		}
	}
	var file bytes.Buffer
	if err := stdjpeg.Encode(&file, slopes, nil); err != nil {
		t.Fatal(err)
	}
	got := pixelsOf(t, file.Bytes(), PixelOptions{Jobs: 2})

	theirs, err := stdjpeg.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	var want []byte
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			c := theirs.(*image.YCbCr).YCbCrAt(x, y)
			r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
			want = append(want, r, g, b)
		}
	}
	if mean := meanDifference(got, want); mean > 0.6 {
		t.Errorf("the samples differ by a mean of %g", mean)
	}
}

// No encoder at hand writes ratios such as 3 to 2, so this paints a band directly.
// Each component is flat, so every pixel must be the same.
func TestAnySamplingFactorsFillEveryPixel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		frame := Frame{
			Width:      rapid.IntRange(1, 100).Draw(t, "width"),
			Height:     rapid.IntRange(1, 100).Draw(t, "height"),
			Colour:     RGB,
			components: make([]component, rgbSize),
		}
		for i := range frame.components {
			c := &frame.components[i]
			c.h = rapid.IntRange(1, 4).Draw(t, "h")
			c.v = rapid.IntRange(1, 4).Draw(t, "v")
			c.quant[0] = 8 // which makes the DC coefficient the block's mean
			frame.maxH = max(frame.maxH, c.h)
			frame.maxV = max(frame.maxV, c.v)
		}
		whole := flatBand(&frame)

		pixels := make([]byte, frame.Width*frame.Height*rgbSize)
		frame.newPainter(pixels, nil, rapid.Bool().Draw(t, "tiled")).paintBand(whole)
		if want := bytes.Repeat([]byte{128, 129, 130}, frame.Width*frame.Height); !bytes.Equal(pixels, want) {
			t.Fatalf("the pixels are %v", pixels)
		}
	})
}

// flatBand completes a frame's geometry, and returns all its blocks as one band.
// Each block's DC coefficient is the index of its component.
func flatBand(f *Frame) *band {
	f.mcuColumns = ceilDiv(f.Width, 8*f.maxH)
	f.mcuRows = ceilDiv(f.Height, 8*f.maxV)
	whole := &band{rows: f.mcuRows}
	for i := range f.components {
		c := &f.components[i]
		c.width = ceilDiv(f.Width*c.h, f.maxH)
		c.columns = ceilDiv(c.width, 8)
		plane := bandPlane{columns: f.mcuColumns * c.h}
		for range plane.columns * f.mcuRows * c.v {
			plane.blocks = append(plane.blocks, denseBlock{int16(i)})
		}
		whole.planes = append(whole.planes, plane)
	}
	return whole
}

func TestPixelsRefusesABufferOfTheWrongSize(t *testing.T) {
	f := &File{Frame: Frame{Width: 2, Height: 2, Colour: YCbCr}}
	if err := f.Pixels(make([]byte, 4), PixelOptions{}); err == nil || errors.Is(err, fault.ErrMalformed) {
		t.Errorf("the error is %v", err)
	}
}
