package envelope

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/pixels"
)

const samplePath = "../../testdata/sample.png"

var key = permute.NewKey("42")

func sample(t fixture.T) *imgio.Image { return fixture.Decode(t, fixture.Read(t, samplePath)) }

func scheme(t fixture.T, text string) permute.Scheme {
	s, err := permute.ParseScheme(text)
	fixture.Check(t, err)
	return s
}

func studyOptions(t fixture.T) Options { return Options{Scheme: scheme(t, "default")} }

func encrypted(t fixture.T, file []byte, o Options) []byte {
	t.Helper()
	var out bytes.Buffer
	_, err := Encrypt(context.Background(), &out, bytes.NewReader(file), key, &o)
	fixture.Check(t, err)
	return out.Bytes()
}

// moved scrambles a picture under its own key, even if Encrypt would encrypt it.
func moved(t fixture.T, m *imgio.Image, key permute.Key) []byte {
	t.Helper()
	s, err := newSource(new(Options).job(false), bytes.NewReader(fixture.PNG(t, m)))
	fixture.Check(t, err)
	var out bytes.Buffer
	_, err = run(context.Background(), &pixels.Mode, mode.NewKey(key), &out, s)
	fixture.Check(t, err)
	return out.Bytes()
}

// decrypt returns the output, and the notes with their kinds. It checks that an error writes nothing.
func decrypt(t fixture.T, file []byte, key permute.Key, o Options) (_ []byte, notes string, _ error) {
	var out bytes.Buffer
	result, err := Decrypt(context.Background(), &out, bytes.NewReader(file), key, &o)
	if err != nil && out.Len() > 0 {
		t.Fatal("wrote ", out.Len(), " bytes before failing: ", err)
	}
	for _, note := range result.Notes {
		notes += fmt.Sprintf("%s [%s]\n", note.Text, note.Kind)
	}
	return out.Bytes(), notes, err
}

func restored(t fixture.T, file []byte) *imgio.Image {
	t.Helper()
	out, _, err := decrypt(t, file, key, Options{})
	fixture.Check(t, err)
	return fixture.Decode(t, out)
}

func sameColours(a, b *imgio.Image) bool {
	wide := imgio.Layout{Color: imgio.RGBA, Depth: 16}
	a, _ = a.Convert(wide)
	b, _ = b.Convert(wide)
	return a.Width == b.Width && reflect.DeepEqual(a.Frames, b.Frames)
}

// samePixels is sameColours without the frames' delays, which GIF rounds.
func samePixels(a, b *imgio.Image) bool {
	wide := imgio.Layout{Color: imgio.RGBA, Depth: 16}
	a, _ = a.Convert(wide)
	b, _ = b.Convert(wide)
	samePix := func(x, y imgio.Frame) bool { return bytes.Equal(x.Pix, y.Pix) }
	return a.Width == b.Width && slices.EqualFunc(a.Frames, b.Frames, samePix)
}

// psnr is of the mean squared error over all channels.
func psnr(t testing.TB, a, b *imgio.Image) float64 {
	channels, err := analysis.Compare(a, b)
	fixture.Check(t, err)
	var mse float64
	for _, c := range channels {
		mse += float64(c.MSE) / float64(len(channels))
	}
	return 10 * math.Log10(255*255/mse)
}

var (
	directTypes = strings.Fields("gray1 gray2 gray4 gray8 gray16 graya8 graya16 rgb8 rgb16 rgba8 rgba16")
	allTypes    = append(strings.Fields("palette1 palette2 palette4 palette8"), directTypes...)
)

// randomImage has, where its type allows, a palette with repeats. An odd width
// gives that palette alpha, and a height of 3n+2 gives grey or RGB a colour key.
func randomImage(width, height, frames int, typeName string) *imgio.Image {
	layout := header.LayoutNamed(typeName)
	if layout.Color == imgio.Paletted {
		for i := range 1 << layout.Depth {
			c := color.NRGBA{R: uint8(i % 11 * 20), G: uint8(i / 3), B: 7, A: 255}
			if i%2 == 1 && width%2 == 1 {
				c.A = 156
			}
			layout.Palette = append(layout.Palette, c)
		}
	}
	if (layout.Color == imgio.Gray || layout.Color == imgio.RGB) && height%3 == 2 {
		layout.Key = make([]uint16, layout.Color.Channels())
	}

	m := &imgio.Image{Width: width, Height: height, Layout: layout}
	rng := rand.NewChaCha8([32]byte{})
	largest := byte(1<<min(layout.Depth, 8) - 1)
	for i := range frames {
		frame := imgio.Frame{Pix: make([]byte, width*height*layout.PixelSize())}
		_, _ = rng.Read(frame.Pix)
		for k := range frame.Pix {
			frame.Pix[k] &= largest
		}
		if frames > 1 {
			frame.Delay = [2]uint16{uint16(i + 1), 30}
			m.Plays = 4
		}
		m.Frames = append(m.Frames, frame)
	}
	return m
}

func drawImage(t *rapid.T) *imgio.Image {
	side := rapid.OneOf(rapid.SampledFrom([]int{1, 2, 3, 17, 101}), rapid.IntRange(1, 40))
	width := side.Draw(t, "width")
	height := side.Draw(t, "height")
	frames := rapid.SampledFrom([]int{1, 1, 3}).Draw(t, "frames")
	return randomImage(width, height, frames, rapid.SampledFrom(allTypes).Draw(t, "type"))
}

func drawScheme(t *rapid.T) permute.Scheme {
	names := []string{"default"}
	for _, stage := range permute.Stages() {
		if !stage.Alone {
			names = append(names, stage.Name)
		}
	}
	stages := rapid.SliceOfN(rapid.SampledFrom(names), 1, 3).Draw(t, "stages")
	block := rapid.IntRange(1, 12).Draw(t, "block")
	return scheme(t, fmt.Sprint(strings.Join(stages, ","), ",block=", block))
}
