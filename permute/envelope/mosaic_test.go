package envelope

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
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
	for extension, file := range map[string][]byte{"jpg": asJPEG(t, sample(t)), "png": fixture.Read(t, samplePath)} {
		var out bytes.Buffer
		o := mosaicOptions(t)
		result, err := Encrypt(t.Context(), &out, bytes.NewReader(file), key, &o)
		isJPEG := bytes.HasPrefix(out.Bytes(), []byte(jpegSignature))
		if err != nil || result.Extension != extension || isJPEG != (extension == "jpg") || result.Version != 3 {
			t.Errorf("%s: got %+v, %v", extension, result, err)
		}
		if len(result.Notes) != 1 || result.Notes[0].Kind != NoteCellsShow {
			t.Errorf("%s: the notes are %v", extension, result.Notes)
		}
		wantPicture(t, extension, out.Bytes(), fixture.Decode(t, file), 26)
	}
}

func TestMosaicSurvivesSending(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	for _, original := range []*imgio.Image{photo(t, 1200, 900), photo(t, 700, 1100)} {
		file := encrypted(t, fixture.PNG(t, original), mosaicOptions(t))
		once := send(t, file, 50, fitIn(640))
		twice := send(t, send(t, file, 50, fitIn(800)), 50, fitIn(640))

		got := wantPicture(t, "shrunk", once, original, 28)
		if side := max(got.Width, got.Height); side < 510 || side > 560 {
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
		hasItsSize := image.Pt(h.Width, h.Height) == original.Size()
		if err != nil || intact || h.Scheme.String() != "mosaic" || !hasItsSize || h.Version != 3 {
			t.Errorf("the label says %+v, intact %v, %v", h, intact, err)
		}
		if _, _, err := decrypt(t, twice, permute.NewKey("43"), Options{}); !errors.Is(err, ErrWrongKey) {
			t.Errorf("a wrong seed gives %v", err)
		}
		_, notes, _ := decrypt(t, twice, key, Options{Scheme: scheme(t, "tiles"), Anyway: true})
		if !strings.Contains(notes, "has a mosaic's label") {
			t.Errorf("with another scheme, the notes are %q", notes)
		}
	}
}

func TestMosaicSurvivesWebP(t *testing.T) {
	t.Parallel()
	slow.Test(t)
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
		return imaging.Paste(m, imaging.New(200, 55, color.Black), m.Bounds().Max.Sub(image.Pt(200, 55)))
	}
	wantPicture(t, "stamped", send(t, file, 80, stamp), original, 30)
}

func TestACroppedMosaicIsNamed(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	original := photo(t, 1200, 900)
	file := encrypted(t, fixture.PNG(t, original), mosaicOptions(t))
	size := fixture.Decode(t, file).Size()

	wantPicture(t, "without one strip", send(t, file, 80, cropTo(0, 0, size.X, size.Y-50)), original, 30)
	for what, crop := range map[string]func(image.Image) *image.NRGBA{
		"below":        cropTo(0, 0, size.X, size.Y-100),
		"above":        cropTo(0, 300, size.X, size.Y),
		"on the right": cropTo(0, 0, size.X-200, size.Y),
		"on the left":  cropTo(60, 0, size.X, size.Y),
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

func TestAMosaicHasItsPicturesShapeAndSurvivesATrim(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	sizes := []image.Point{{600, 800}, {800, 1000}, {955, 500}, {450, 800}, {500, 500}, {1200, 400}, {900, 90}}
	for _, size := range sizes {
		original := photo(t, size.X, size.Y)
		file := encrypted(t, fixture.PNG(t, original), mosaicOptions(t))
		got := fixture.Decode(t, file).Size()
		shape := min(float64(size.X)/float64(size.Y), 3)
		if math.Abs(float64(got.X)-shape*float64(got.Y)) > max(shape, 1) {
			t.Errorf("%v has a mosaic of %v", size, got)
		}
		trim := got.Add(image.Pt(99, 99)).Div(100)
		trimmed := send(t, file, 85, cropTo(trim.X, trim.Y, got.X-trim.X, got.Y-trim.Y))
		wantPicture(t, fmt.Sprint(size, ", trimmed"), trimmed, original, 28)
	}
}

func TestATurnedMosaicRestoresByItself(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	original := photo(t, 400, 300)
	file := fixture.Decode(t, encrypted(t, fixture.PNG(t, original), mosaicOptions(t)))
	for code := 2; code <= 8; code++ {
		turned := fixture.PNG(t, file.Turned(code, 0))
		if !samePixels(restored(t, withoutMetadata(t, turned)), original) {
			t.Errorf("orientation %d is not exact", code)
		}
		wantPicture(t, fmt.Sprint("orientation ", code), send(t, turned, 80, fitIn(420)), original, 24)
	}
}

func TestWhatASiteDoesToAllColoursLeavesNoChequer(t *testing.T) {
	t.Parallel()
	sticker := imaging.Paste(imaging.New(600, 450, color.Transparent), photo(t, 300, 200).Std(0), image.Pt(100, 120))
	file := encrypted(t, fixture.PNG(t, imgio.FromStd(sticker)), mosaicOptions(t))
	on := func(background color.Color) func(image.Image) *image.NRGBA {
		return func(m image.Image) *image.NRGBA {
			return imaging.Overlay(imaging.New(m.Bounds().Dx(), m.Bounds().Dy(), background), m, image.Point{}, 1)
		}
	}
	for what, change := range map[string]func(image.Image) *image.NRGBA{
		"on white": on(color.White),
		"on black": on(color.Black),
		"gamma":    func(m image.Image) *image.NRGBA { return imaging.AdjustGamma(on(color.White)(m), 1.3) },
		"darker":   func(m image.Image) *image.NRGBA { return imaging.AdjustBrightness(on(color.White)(m), -10) },
	} {
		wantPicture(t, what, send(t, file, 90, change), imgio.FromStd(change(sticker)), 32)
	}
	o := mosaicOptions(t)
	o.Format = imgio.JPEG
	own := encrypted(t, fixture.PNG(t, imgio.FromStd(sticker)), o)
	wantPicture(t, "our own JPEG", own, imgio.FromStd(on(color.White)(sticker)), 32)
}

func TestAStrippedMosaicComesBackInTheColoursThatWereSeen(t *testing.T) {
	t.Parallel()
	wide := fixture.Resave(t, fixture.Read(t, samplePath), "vips", "icc_transform", "IN", "OUT.png", "p3",
		"--input-profile", "srgb")
	file := encrypted(t, wide, mosaicOptions(t))
	if !reflect.DeepEqual(restored(t, file), fixture.Decode(t, wide)) {
		t.Error("with its header, it is not exact")
	}
	raw, seen := psnr(t, fixture.Decode(t, wide), sample(t)), psnr(t, restored(t, withoutMetadata(t, file)), sample(t))
	if raw > 35 || seen < 45 {
		t.Errorf("%.1f dB as seen, and the raw values give %.1f", seen, raw)
	}
}

func TestAMosaicWithABandCutOutIsNamed(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	original := photo(t, 800, 600)
	file := encrypted(t, fixture.PNG(t, original), mosaicOptions(t))
	size := fixture.Decode(t, file).Size()
	for _, band := range []int{15, 90} {
		cut := func(m image.Image) *image.NRGBA {
			lower := cropTo(0, 300+band, size.X, size.Y)(m)
			return imaging.Paste(cropTo(0, 0, size.X, size.Y-band)(m), lower, image.Pt(0, 300))
		}
		_, notes, err := decrypt(t, send(t, file, 85, cut), key, Options{})
		if !errors.Is(err, ErrEdited) || !strings.Contains(err.Error(), "band") {
			t.Errorf("without %d rows: %v %s", band, err, notes)
		}
		result, err := resultOfDecrypt(t, send(t, file, 85, cut), Options{Anyway: true})
		if err != nil || !result.LooksScrambled {
			t.Errorf("without %d rows, anyway: looks scrambled %v (%v)", band, result.LooksScrambled, err)
		}
	}
	left := (size.X - size.Y) / 2
	_, _, err := decrypt(t, send(t, file, 85, cropTo(left, 0, left+size.Y, size.Y)), key, Options{})
	if !errors.Is(err, ErrEdited) || !strings.Contains(err.Error(), "cropped into its cells") {
		t.Errorf("cropped to a square: %v", err)
	}
	wantPicture(t, "merely squeezed", send(t, file, 85, scaleTo(size.X, size.Y*9/10)), original, 28)

	paint := func(m image.Image) *image.NRGBA {
		return imaging.Paste(m, imaging.New(size.X, 150, color.White), image.Pt(0, 200))
	}
	if _, notes, _ := decrypt(t, send(t, file, 85, paint), key, Options{}); !strings.Contains(notes, "do not join") {
		t.Errorf("painted over, the notes are %q", notes)
	}
}

func TestAMosaicStaysSmall(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	thin := fixture.Decode(t, encrypted(t, fixture.PNG(t, randomImage(40_000, 1, 1, "gray8")), mosaicOptions(t)))
	if thin.Width*thin.Height > 20*40_000 {
		t.Errorf("a picture of one row has a mosaic of %v", thin.Size())
	}
	var file bytes.Buffer
	o := mosaicOptions(t)
	result, err := Encrypt(t.Context(), &file, bytes.NewReader(asJPEG(t, photo(t, 5000, 400))), key, &o)
	fixture.Check(t, err)
	if len(result.Notes) != 1 || result.Notes[0].Kind != NoteCellsShow { // It is folded, and needs no scaling.
		t.Errorf("the notes are %v", result.Notes)
	}

	file.Reset()
	result, err = Encrypt(t.Context(), &file, bytes.NewReader(asJPEG(t, photo(t, 4500, 1500))), key, &o)
	fixture.Check(t, err)
	if got := fixture.Decode(t, file.Bytes()); got.Width > 4096 || got.Width < 4000 || len(result.Notes) != 2 {
		t.Errorf("the mosaic is %v, with the notes %v", got.Size(), result.Notes)
	}
}

func TestACollageIsNotTakenForAMosaicThatWasDrawnOn(t *testing.T) {
	t.Parallel()
	const cell = 20
	collage := imaging.New(32*cell, 24*cell, color.Black)
	for i := range 8 * 6 {
		tile := imaging.AdjustBrightness(imaging.Resize(sample(t).Std(0), 4*cell, 4*cell, imaging.Box), float64(i*37%90-45))
		collage = imaging.Paste(collage, tile, image.Pt(i%8, i/8).Mul(4*cell))
	}
	file := encrypted(t, fixture.PNG(t, imgio.FromStd(collage).Narrow()), mosaicOptions(t))
	_, notes, err := decrypt(t, send(t, file, 90, imaging.Clone), key, Options{})
	if err != nil || strings.Contains(notes, "drawn on") {
		t.Errorf("%v %s", err, notes)
	}
}

func TestAScaledMosaicDropsWhatIsTrueOnlyOfItsOwnPixels(t *testing.T) {
	t.Parallel()
	pixelScale := append([]byte{'I', 0x83, 0x0e, 0, 12}, make([]byte, 24)...) // GeoTIFF's tag 33550
	for format, chunk := range map[imgio.Format]imgio.Chunk{
		imgio.TIFF: {Type: "XTIF", Data: pixelScale},
		imgio.PNG:  {Type: "XPNG", Data: []byte("\x01prVTplaces")},
	} {
		var source bytes.Buffer
		original := photo(t, 400, 300).WithMeta(imgio.Metadata{chunk, imgio.TextChunk("Comment", "true at any size")})
		fixture.Check(t, imgio.Encode(&source, original, &imgio.EncodeOptions{Format: format}))
		file := encrypted(t, source.Bytes(), mosaicOptions(t))
		mosaic := fixture.Decode(t, file)
		shrunk := imgio.FromStd(fitIn(400)(mosaic.Std(0))).Narrow().WithMeta(mosaic.Meta)

		if restored(t, file).Meta.Find(chunk.Type) == nil {
			t.Errorf("%s: %s was lost at the same size", format, chunk.Type)
		}
		out, notes, err := decrypt(t, fixture.PNG(t, shrunk), key, Options{})
		fixture.Check(t, err)
		metadata := fixture.Decode(t, out).Meta
		if metadata.Find(chunk.Type) != nil || metadata.Text("Comment") == "" || !strings.Contains(notes, "left out") {
			t.Errorf("%s: scaled, it has %v, and the notes are %q", format, metadata, notes)
		}
	}
}
