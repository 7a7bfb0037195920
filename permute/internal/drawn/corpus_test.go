package drawn_test

import (
	"bytes"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/keycost"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/internal/drawn"
	"example.com/scramble/permute/internal/fixture"
)

// photographs are the corpus's files that show one, as labelled by a model. WebP is left out, since
// it is sealed whatever it shows.
var photographs = []string{
	"photos/*.png", "photos/*.jpg", "../large/*.jpg", "exif-orientation/*.jpg", "camera/[Ccfn]*.jpg",
	"pillow/flower*.jpg", "pillow/frame_size.mpo", "pillow/hopper*.jpg", "pillow/hopper*.tif", "pillow/hopper.bmp",
	"pillow/hopper.gif", "pillow/tiff_*16bit*.tiff", "pillow/tiff_strip_ycbcr*.tif",
}

// fileHasText judges a JPEG by its blocks, and any other file by its pixels.
func fileHasText(t *testing.T, file []byte) bool {
	if bytes.HasPrefix(file, []byte{0xff, 0xd8}) {
		return jpegHasText(t, file)
	}
	return drawn.HasText(fixture.Decode(t, file), 0)
}

func TestNineInTenPhotographsHaveNoText(t *testing.T) {
	readable, mistaken := 0, 0
	for _, pattern := range photographs {
		for _, name := range fixture.Corpus(t, pattern) {
			file := fixture.Read(t, name)
			if _, err := imgio.Decode(bytes.NewReader(file), nil); err != nil {
				continue // it is sealed
			}
			readable++
			if fileHasText(t, file) {
				mistaken++
				t.Log("taken for text:", filepath.Base(name))
			}
		}
	}
	t.Logf("%d of %d photographs have no text", readable-mistaken, readable)
	if readable == 0 || 10*mistaken > readable {
		t.Error("that is less than nine in ten")
	}
}

func TestPhotosHaveNoTextInAnyForm(t *testing.T) {
	for _, name := range fixture.Corpus(t, "photos/*.png") {
		file := fixture.Read(t, name)
		photo := fixture.Decode(t, file)
		inGrey, _ := photo.Convert(grey8)
		if drawn.HasText(photo, 0) || drawn.HasText(inGrey, 0) {
			t.Errorf("%s has text", name)
		}
		for _, quality := range []int{60, 75, 90, 100} {
			if jpegHasText(t, asJPEG(t, photo, quality)) {
				t.Errorf("%s has text as a JPEG of quality %d", name, quality)
			}
		}
		checkOwnOutputs(t, file)
		checkOwnOutputs(t, asJPEG(t, photo, 75))
	}
}

func TestALargePhotoHasNoTextWhenAJPEGHasSmoothedIt(t *testing.T) {
	slow.Test(t)
	if jpegHasText(t, asJPEG(t, enlargedPhoto(t), 90)) {
		t.Error("it has text")
	}
}

// enlargedPhoto returns the photo of cmd/internal/bench: 24 megapixels, with ±2 of noise.
func enlargedPhoto(t testing.TB) *imgio.Image {
	canvas := imaging.Resize(fixture.Photo(t, "coffee.png").Std(0), 6000, 4000, imaging.CatmullRom)
	rng := rand.New(rand.NewPCG(1, 1))
	for i, sample := range canvas.Pix {
		if isAlpha := i%4 == 3; !isAlpha {
			canvas.Pix[i] = uint8(min(max(int(sample)+rng.IntN(5)-2, 0), 255))
		}
	}
	return imgio.FromStd(canvas)
}

// checkOwnOutputs demands that a photograph has no text once it is scrambled or sealed.
func checkOwnOutputs(t *testing.T, photo []byte) {
	t.Helper()
	keycost.Lower()
	key := permute.NewKey("otter marble quiet plum orbit canvas")
	var scrambled, sealed bytes.Buffer
	_, err := envelope.Encrypt(t.Context(), &scrambled, bytes.NewReader(photo), key, nil)
	fixture.Check(t, err)
	_, err = envelope.Seal(&sealed, bytes.NewReader(photo), "", key, nil)
	fixture.Check(t, err)
	if fileHasText(t, scrambled.Bytes()) || fileHasText(t, sealed.Bytes()) {
		t.Error("a scrambled or sealed photograph has text")
	}
}

func TestFaultsHaveText(t *testing.T) {
	for _, name := range []string{"password.jpg", "palette.png", "ringing.jpg", "typing.gif"} {
		file := fixture.Read(t, fixture.Corpus(t, "../faults/plain/"+name)[0])
		if !fileHasText(t, file) || !drawn.HasText(fixture.Decode(t, file), 0) {
			t.Errorf("missed %s", name)
		}
	}
}

// BenchmarkPhotograph times the choice for the photos of cmd/internal/bench.
func BenchmarkPhotograph(b *testing.B) {
	run := func(name string, hasText func() bool) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if hasText() {
					b.Fatal("it has text")
				}
			}
		})
	}
	enlarged := enlargedPhoto(b)
	run("24 MP of pixels", func() bool { return drawn.HasText(enlarged, 0) })

	files := map[string][]byte{"24 MP as JPEG": asJPEG(b, enlarged, 90)}
	for _, name := range fixture.Corpus(b, "../large/*.jpg") {
		files[filepath.Base(name)] = fixture.Read(b, name)
	}
	for name, file := range files {
		blocks := blocksOf(b, file)
		run(name, func() bool { return drawn.BlocksHaveText(blocks, 0) })
	}
}

// BenchmarkBlankPage times the worst case, in which every row of every channel is read.
func BenchmarkBlankPage(b *testing.B) {
	page := imgio.New(3840, 2160, rgb8)
	for b.Loop() {
		if drawn.HasText(page, 0) {
			b.Fatal("it has text")
		}
	}
}
