package envelope

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
)

func mosaicOptions(t fixture.T) Options { return Options{Scheme: scheme(t, "mosaic")} }

// photo returns a smooth picture of any size.
func photo(t fixture.T, width, height int) *imgio.Image {
	m := imgio.FromStd(imaging.Resize(sample(t).Std(0), width, height, imaging.Linear))
	m, _ = m.Convert(header.LayoutNamed("rgb8"))
	return m
}

// send changes a picture, and saves it as a JPEG with no metadata.
func send(t fixture.T, file []byte, quality int, change func(image.Image) *image.NRGBA) []byte {
	m, _ := imgio.FromStd(change(fixture.Decode(t, file).Std(0))).Convert(header.LayoutNamed("rgb8"))
	var out bytes.Buffer
	fixture.Check(t, imgio.Encode(&out, m, &imgio.EncodeOptions{Format: imgio.JPEG, Lossy: true, Quality: quality}))
	return out.Bytes()
}

func fitIn(side int) func(image.Image) *image.NRGBA {
	return func(m image.Image) *image.NRGBA {
		if m.Bounds().Dx() < m.Bounds().Dy() {
			return imaging.Resize(m, 0, side, imaging.Lanczos)
		}
		return imaging.Resize(m, side, 0, imaging.Lanczos)
	}
}

// framed puts a picture off centre in a plain border, as a screenshot does.
func framed(border color.Color) func(image.Image) *image.NRGBA {
	return func(m image.Image) *image.NRGBA {
		return imaging.Paste(imaging.New(m.Bounds().Dx()+61, m.Bounds().Dy()+300, border), m, image.Pt(23, 117))
	}
}

// wantPicture restores a mosaic, and demands the original's shape and at least so many dB.
func wantPicture(t *testing.T, what string, received []byte, original *imgio.Image, least float64) *imgio.Image {
	t.Helper()
	out, _, err := decrypt(t, received, key, Options{})
	if err != nil {
		t.Errorf("%s: %v", what, err)
		return original
	}
	got := fixture.Decode(t, out)
	long, scaledLong := max(original.Width, original.Height), max(got.Width, got.Height)
	short, scaledShort := min(original.Width, original.Height), min(got.Width, got.Height)
	if math.Abs(float64(short*scaledLong)/float64(long)-float64(scaledShort)) > 1 {
		t.Errorf("%s: %v came back as %v", what, original.Size(), got.Size())
	}
	want, _ := imgio.FromStd(scaleTo(got.Width, got.Height)(original.Std(0))).Convert(got.Layout)
	if db := psnr(t, want, got); db < least {
		t.Errorf("%s: %.1f dB, want %.0f", what, db, least)
	}
	return got
}

func TestMosaicIsExactThroughPNG(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := drawImage(t)
		if rapid.IntRange(0, 3).Draw(t, "large") == 0 {
			m = randomImage(rapid.IntRange(1, 900).Draw(t, "w"), rapid.IntRange(1, 400).Draw(t, "h"), 1, m.Type())
		}
		m.Meta = imgio.Metadata{imgio.TextChunk("Title", "secret")}
		cells := rapid.SampledFrom([]string{"2", "7", "32", "256"}).Draw(t, "cells")
		file := encrypted(t, fixture.PNG(t, m), Options{Scheme: scheme(t, "mosaic,cells="+cells)})

		out, notes, err := decrypt(t, file, key, Options{})
		if err != nil || notes != "" || bytes.Contains(file, []byte("secret")) {
			t.Fatal(err, notes)
		}
		if !reflect.DeepEqual(fixture.Decode(t, out), m) {
			t.Fatal("the image or its metadata changed")
		}

		stripped := fixture.Decode(t, file)
		stripped.Meta = nil
		if !samePixels(restored(t, fixture.PNG(t, stripped)), m) {
			t.Fatal("without its header, the image changed")
		}
	})
}

func TestMosaicTakesTheFormatOfItsSource(t *testing.T) {
	t.Parallel()
	for extension, file := range map[string][]byte{"jpg": phonePhoto(t), "png": fixture.Read(t, samplePath)} {
		var out bytes.Buffer
		o := mosaicOptions(t)
		o.Note = func(note string) { t.Errorf("%s: %s", extension, note) }
		result, err := Encrypt(t.Context(), &out, bytes.NewReader(file), key, &o)
		isJPEG := bytes.HasPrefix(out.Bytes(), []byte(jpegSignature))
		if err != nil || result.Extension != extension || isJPEG != (extension == "jpg") || result.Version != 2 {
			t.Errorf("%s: got %+v, %v", extension, result, err)
		}
		wantPicture(t, extension, out.Bytes(), fixture.Decode(t, file), 26)
	}
}

func TestMosaicSurvivesSending(t *testing.T) {
	t.Parallel()
	for _, original := range []*imgio.Image{photo(t, 1200, 900), photo(t, 700, 1100)} {
		file := encrypted(t, fixture.PNG(t, original), mosaicOptions(t))
		once := send(t, file, 50, fitIn(640))
		twice := send(t, send(t, file, 50, fitIn(800)), 50, fitIn(640))

		got := wantPicture(t, "shrunk", once, original, 28)
		if side := max(got.Width, got.Height); side < 540 || side > 600 {
			t.Errorf("at 640 pixels it came back as %v", got.Size())
		}
		wantPicture(t, "shrunk twice", twice, original, 26)
		wantPicture(t, "saved twice", send(t, once, 50, imaging.Clone), original, 27)
		wantPicture(t, "enlarged", send(t, once, 80, fitIn(1500)), original, 27)
		for _, border := range []color.Color{color.White, color.Black, color.Gray{Y: 128}} {
			screenshot := send(t, twice, 50, framed(border))
			wantPicture(t, "in a border", screenshot, original, 24)
			scaled := send(t, send(t, once, 90, framed(border)), 80, fitIn(977))
			wantPicture(t, "in a border, and scaled", scaled, original, 25)
		}

		h, intact, err := Inspect(bytes.NewReader(twice), nil)
		if err != nil || intact || h.Scheme.String() != "mosaic" || header.Header(h).Size() != original.Size() || h.Version != 2 {
			t.Errorf("the label says %+v, intact %v, %v", h, intact, err)
		}
		if _, _, err := decrypt(t, twice, permute.NewKey("43"), Options{}); !errors.Is(err, ErrWrongKey) {
			t.Errorf("a wrong seed gives %v", err)
		}
		_, notes, _ := decrypt(t, twice, key, Options{Scheme: scheme(t, "tiles")})
		if !strings.Contains(notes, "has a mosaic's label") {
			t.Errorf("with another scheme, the notes are %q", notes)
		}
	}
}

func TestMosaicSurvivesWebP(t *testing.T) {
	t.Parallel()
	original := photo(t, 1200, 900)
	file := encrypted(t, fixture.PNG(t, original), mosaicOptions(t))
	webp := fixture.Resave(t, file, "convert", "IN", "-resize", "800", "-strip", "-quality", "70", "OUT.webp")
	wantPicture(t, "WebP", webp, original, 29)
	wantPicture(t, "WebP and JPEG", send(t, webp, 70, fitIn(640)), original, 27)
}

func TestMosaicOfAnyShape(t *testing.T) {
	t.Parallel()
	for _, size := range []image.Point{{100, 100}, {3000, 200}, {150, 2000}, {30, 20}} {
		original := photo(t, size.X, size.Y)
		file := encrypted(t, fixture.PNG(t, original), mosaicOptions(t))
		wantPicture(t, "as a JPEG", send(t, file, 85, imaging.Clone), original, 21)
		wantPicture(t, "at 1280 pixels", send(t, file, 75, fitIn(1280)), original, 24)
	}
}

// A chat app may stamp the time over a corner.
func TestMosaicLabelSurvivesBeingPartlyCovered(t *testing.T) {
	t.Parallel()
	original := photo(t, 1200, 900)
	file := encrypted(t, fixture.PNG(t, original), mosaicOptions(t))
	stamp := func(m image.Image) *image.NRGBA {
		return imaging.Paste(m, imaging.New(200, 25, color.Black), m.Bounds().Max.Sub(image.Pt(200, 25)))
	}
	wantPicture(t, "stamped", send(t, file, 80, stamp), original, 30)
}

func TestACroppedMosaicIsNamed(t *testing.T) {
	t.Parallel()
	original := photo(t, 1200, 900)
	file := encrypted(t, fixture.PNG(t, original), mosaicOptions(t))
	size := fixture.Decode(t, file).Size()

	wantPicture(t, "without one strip", send(t, file, 80, cropTo(0, 0, size.X, size.Y-25)), original, 30)
	for what, crop := range map[string]func(image.Image) *image.NRGBA{
		"below":        cropTo(0, 0, size.X, size.Y-100),
		"above":        cropTo(0, 300, size.X, size.Y),
		"on the right": cropTo(0, 0, size.X-200, size.Y),
		"on the left":  cropTo(30, 0, size.X, size.Y),
		"all round":    cropTo(150, 100, 1000, 800),
	} {
		for _, received := range [][]byte{send(t, file, 80, crop), edit(t, file, imgio.PNG, true, crop)} {
			_, notes, err := decrypt(t, received, key, Options{})
			if !errors.Is(err, ErrEdited) || !strings.Contains(err.Error(), "cropped into its cells") {
				t.Errorf("cropped %s: %v %s", what, err, notes)
			}
		}
	}

	out, notes, err := decrypt(t, send(t, file, 80, cropTo(0, 0, size.X, size.Y-100)), key, Options{Anyway: true})
	if err != nil || fixture.Decode(t, out).Size() != original.Size() || !strings.Contains(notes, "missing") {
		t.Errorf("anyway: %v %s", err, notes)
	}
}

func TestNoLabelIsFoundInTheCorpus(t *testing.T) {
	t.Parallel()
	for _, name := range append(fixture.Corpus(t, "*/*"), fixture.Corpus(t, "../large/*.jpg")...) {
		m, err := imgio.Decode(bytes.NewReader(fixture.Read(t, name)), nil)
		if err != nil {
			continue
		}
		if _, err := HeaderOf(m); !errors.Is(err, ErrNoHeader) || strings.Contains(err.Error(), "mosaic") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
