package drawn_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/permute/internal/drawn"
	"example.com/scramble/permute/internal/fixture"
)

func painted(width, height int, colourAt func(x, y int) color.Color) *imgio.Image {
	canvas := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		canvas.Set(i%width, i/width, colourAt(i%width, i/width))
	}
	return imgio.FromStd(canvas)
}

func grey(tone int) color.Color { return color.Gray{Y: uint8(tone)} }

func either(isFirst bool, first, second color.Color) color.Color {
	if isFirst {
		return first
	}
	return second
}

// lettering returns whether a pixel belongs to a line of bitmap text that begins at a point.
func lettering(text string, at image.Point) func(x, y int) bool {
	line := fixture.Screenshot(image.Pt(16+7*len(text), 20), text)
	return func(x, y int) bool {
		p := image.Pt(x+8, y+4).Sub(at)
		return p.In(line.Bounds()) && line.ColorAt(line.Pix(), p.Y*line.Width+p.X).R == 0
	}
}

func layouts() []imgio.Layout {
	return []imgio.Layout{
		raster.Direct(false, false, 1), raster.Direct(false, false, 4), raster.Direct(false, false, 8),
		raster.Direct(false, true, 16), raster.Direct(true, false, 8), raster.Direct(true, true, 8),
		raster.Direct(true, false, 16),
		{Color: raster.Paletted, Depth: 1, Palette: []color.NRGBA{{255, 255, 255, 255}, {0, 0, 0, 255}}},
	}
}

func TestTextInEveryLayout(t *testing.T) {
	for _, layout := range layouts() {
		m, _ := fixture.Screenshot(image.Pt(90, 20), "187244").Convert(layout)
		if !drawn.HasText(m, 0) {
			t.Errorf("missed text in %s", layout.Type())
		}
	}
}

func TestTightCropsOfBitmapText(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		text := pick(rng, word(rng), fmt.Sprintf("%06d", rng.IntN(1e6)))
		isInk := lettering(text, image.Point{})
		crop := painted(7*len(text), 13, func(x, y int) color.Color { return either(isInk(x, y), grey(0), grey(255)) })
		if !drawn.HasText(crop, 0) || !jpegHasText(t, asJPEG(t, crop, 60)) {
			t.Errorf("missed %q", text)
		}
	}
}

func TestTextThatIsHardToSee(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	isInk := lettering("hunter2", image.Pt(70, 50))
	for name, colours := range map[string]func() (ink, ground color.Color){
		"faint":     func() (_, _ color.Color) { return grey(120), grey(128) },
		"in alpha":  func() (_, _ color.Color) { return color.Black, color.Transparent },
		"in blue":   func() (_, _ color.Color) { return color.RGBA{255, 255, 200, 255}, color.White },
		"as bright": func() (_, _ color.Color) { return color.RGBA{200, 100, 83, 255}, grey(128) },
		"in alpha, over noise": func() (_, _ color.Color) {
			tone := uint8(rng.Uint32())
			return color.NRGBA{tone, tone, tone, 255}, color.NRGBA{tone, tone, tone, 0}
		},
	} {
		m := painted(200, 100, func(x, y int) color.Color {
			ink, ground := colours()
			return either(isInk(x, y), ink, ground)
		})
		if !drawn.HasText(m, 0) {
			t.Errorf("missed text that is %s", name)
		}
	}
}

func TestJPEGWithTextOnlyInColour(t *testing.T) {
	isInk := lettering("hunter2", image.Pt(10, 10))
	m := painted(200, 100, func(x, y int) color.Color {
		return either(isInk(x/2, y/2), color.RGBA{200, 100, 83, 255}, grey(128))
	})
	if !jpegHasText(t, asJPEG(t, m, 75)) {
		t.Error("missed it")
	}
}

func TestOneWordAnywhereOnAShadedPage(t *testing.T) {
	const width, height = 900, 500
	for _, at := range []image.Point{{0, 0}, {width - 28, height - 13}, {433, 58}, {45, 301}} {
		isInk := lettering("4071", at)
		page := painted(width, height, func(x, y int) color.Color {
			return either(isInk(x, y), grey(60), grey(110+(x+2*y)/16))
		})
		if !drawn.HasText(page, 0) || !jpegHasText(t, asJPEG(t, page, 60)) {
			t.Errorf("missed the word at %v", at)
		}
	}
}

func TestProseBesideAPhotoThatFillsHalf(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	isInk := lettering(prose(rng)[:30], image.Pt(200, 0))
	page := painted(400, 200, func(x, y int) color.Color {
		return either(x < 200, grey(100+rng.IntN(20)), either(isInk(x, y%13), grey(40), grey(200)))
	})
	if !drawn.HasText(page, 0) || !jpegHasText(t, asJPEG(t, page, 60)) {
		t.Error("missed it")
	}
}

func TestATableOfManyTones(t *testing.T) {
	isInk := lettering("187244", image.Pt(100, 100))
	table := painted(256, 256, func(x, y int) color.Color {
		cell := x/20 + 13*(y/12)
		return either(isInk(x, y), grey(0), grey(150+cell*cell%101))
	})
	if !drawn.HasText(table, 0) {
		t.Error("missed it")
	}
}

func TestBoldLettersThatFillACrop(t *testing.T) {
	isInk := lettering("8605", image.Pt(0, -2))
	small := painted(28, 9, func(x, y int) color.Color {
		return either(isInk(x, y) || isInk(x-1, y), grey(90), grey(150))
	})
	crop := imgio.FromStd(imaging.Blur(imaging.Resize(small.Std(0), 140, 0, imaging.NearestNeighbor), 0.8))
	if !jpegHasText(t, asJPEG(t, crop, 60)) {
		t.Error("missed it")
	}
}

func TestTextInALaterFrame(t *testing.T) {
	size := image.Pt(90, 20)
	animation := fixture.Screenshot(size, "")
	animation.Frames = append(animation.Frames, fixture.Screenshot(size, "187244").Frames...)
	if drawn.HasText(animation.Still(0), 0) || !drawn.HasText(animation, 0) {
		t.Error("only the second frame has text")
	}
}

func TestTheSampleIsAPhotograph(t *testing.T) {
	sample := fixture.Decode(t, fixture.Read(t, samplePath))
	if drawn.HasText(sample, 0) {
		t.Error("it has text")
	}
	for quality := 75; quality <= 100; quality += 5 {
		file := asJPEG(t, sample, quality)
		if jpegHasText(t, file) || drawn.HasText(fixture.Decode(t, file), 0) {
			t.Errorf("it has text as a JPEG of quality %d", quality)
		}
	}
	checkOwnOutputs(t, fixture.PNG(t, sample))
	checkOwnOutputs(t, asJPEG(t, sample, 90))
}

func TestNoiseHasNoText(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	sides := []int{1, 2, 3, 5, 8, 11, 16, 24, 33, 100}
	for _, layout := range layouts() {
		for i := range len(sides) * len(sides) {
			m := imgio.New(sides[i%len(sides)], sides[i/len(sides)], layout)
			for j := range m.Pix() {
				m.Pix()[j] = byte(rng.Uint32() & layout.MaxSample())
			}
			if drawn.HasText(m, 0) {
				t.Errorf("noise of %v in %s has text", m.Size(), layout.Type())
			}
		}
	}
}

func TestPlainDrawingsHaveNoText(t *testing.T) {
	red, blue := color.RGBA{200, 16, 46, 255}, color.RGBA{0, 40, 104, 255}
	inDisc := func(x, y, centreX, centreY int, radius float64) bool {
		return math.Hypot(float64(x-centreX), float64(y-centreY)) < radius
	}
	drawings := map[string]func(x, y int) color.Color{
		"a blank":         func(_, _ int) color.Color { return color.White },
		"a ramp":          func(x, y int) color.Color { return color.RGBA{uint8(x * 255 / 300), uint8(y), 90, 255} },
		"a repeated ramp": func(x, y int) color.Color { return color.RGBA{uint8(3 * x), 0, uint8(7*x + y), 255} },
		"discs": func(x, y int) color.Color {
			inAny := inDisc(x, y, 50, 90, 40) || inDisc(x, y, 140, 100, 35) || inDisc(x, y, 230, 80, 50)
			return either(inAny, red, blue)
		},
		"a grid of discs": func(x, y int) color.Color { return either(inDisc(x%40, y%40, 20, 20, 14), red, blue) },
		"a flag": func(x, y int) color.Color {
			fromCross := min(math.Abs(float64(x-110)), math.Abs(float64(y-100)))
			return either(fromCross < 12, blue, either(fromCross < 24, color.White, red))
		},
	}
	for side := 1; side <= 40; side += 1 + side/8 {
		drawings[fmt.Sprint("a chequer of ", side)] = func(x, y int) color.Color {
			return either(((x+3)/side+y/side)%2 == 0, red, color.White)
		}
	}
	for name, colourAt := range drawings {
		m := painted(300, 200, colourAt)
		if drawn.HasText(m, 0) {
			t.Errorf("%s has text", name)
		}
		if smoothed := imaging.Resize(m.Std(0), 230, 0, imaging.Box); drawn.HasText(imgio.FromStd(smoothed), 0) {
			t.Errorf("%s has text when it is smoothed", name)
		}
	}
	if jpegHasText(t, asJPEG(t, painted(300, 200, drawings["a ramp"]), 60)) {
		t.Error("a ramp has text as a JPEG")
	}
}

func TestTextOnItsSideIsText(t *testing.T) {
	const turnRight = 6
	for _, text := range []string{"illicit", "717171", "hunter2"} {
		if !drawn.HasText(fixture.Screenshot(image.Pt(200, 100), text).Turned(turnRight, 1), 1) {
			t.Errorf("%q is missed", text)
		}
	}
}
