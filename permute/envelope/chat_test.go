package envelope

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/rects"
)

func noiseFile(size int) []byte {
	file := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(file)
	return file
}

// grainy returns a photo that is too long for a panel in any exact form.
func grainy(t fixture.T, width, height int) *imgio.Image {
	m := photo(t, width, height)
	for i, grain := range noiseFile(len(m.Pix())) {
		m.Pix()[i] = byte(min(int(m.Pix()[i])+int(grain%6), 255))
	}
	return m
}

func TestAnyFileThatFitsComesBackFromAChat(t *testing.T) {
	t.Parallel()
	if ChatRoom() < 100_000 {
		t.Fatalf("there is room for %d bytes", ChatRoom())
	}
	for _, size := range []int{0, ChatRoom()} {
		file := noiseFile(size)
		sent := encrypted(t, file, Options{Chat: true, Extension: ".pdf"})
		m := fixture.Decode(t, sent)
		if m.Size() != image.Pt(1280, 1280) || m.Type() != "gray8" || len(m.Meta) > 0 {
			t.Errorf("%d bytes became %v of %s, with %v", size, m.Size(), m.Type(), m.Meta)
		}

		received := send(t, sent, 70, fitIn(1024))
		var out bytes.Buffer
		result, err := Decrypt(t.Context(), &out, bytes.NewReader(received), key, nil)
		fixture.Check(t, err)
		if !bytes.Equal(out.Bytes(), file) || !result.Identical || !result.Verified || result.Extension != "pdf" {
			t.Errorf("%d bytes came back as %d: %+v", size, out.Len(), result)
		}
	}

	tooLong := io.MultiReader(strings.NewReader("%PDF-1.4\n"), bytes.NewReader(noiseFile(ChatRoom()-8)))
	if _, err := Encrypt(t.Context(), io.Discard, tooLong, key, &Options{Chat: true}); !errors.Is(err, ErrNoRoom) {
		t.Errorf("one byte too many gives %v", err)
	}
}

func TestAPanelThatCannotBeOpenedSaysWhy(t *testing.T) {
	t.Parallel()
	sent := encrypted(t, []byte("meet at noon"), Options{Chat: true})
	if _, _, err := decrypt(t, sent, permute.NewKey("43"), Options{Anyway: true}); !errors.Is(err, ErrWrongKey) {
		t.Errorf("a wrong seed gives %v", err)
	}
	for words, received := range map[string][]byte{
		"it arrived at 400 pixels, and needs 960": send(t, sent, 70, fitIn(400)),
		"compressed too hard":                     send(t, sent, 10, fitIn(1024)),
		"cropped off":                             send(t, sent, 90, cropTo(0, 0, 1280, 700)),
	} {
		_, _, err := decrypt(t, received, key, Options{Anyway: true})
		if !errors.Is(err, ErrUnreadable) || errors.Is(err, ErrWrongKey) || !strings.Contains(err.Error(), words) {
			t.Errorf("want %q, got %v", words, err)
		}
		if h, intact, err := Inspect(bytes.NewReader(received), nil); err != nil || !h.IsPanel() || intact {
			t.Errorf("%s: inspected as %+v, intact %v (%v)", words, h, intact, err)
		}
	}
	_, err := Encrypt(t.Context(), io.Discard, bytes.NewReader(sent), key, &Options{Chat: true})
	if !errors.Is(err, ErrRuinsInner) {
		t.Errorf("fitting a panel into a panel gives %v", err)
	}
}

func bareProfile() []byte {
	profile := make([]byte, 200) // with only its length, its space and its signature
	profile[3] = byte(len(profile))
	copy(profile[16:], "RGB ")
	copy(profile[36:], "acsp")
	return profile
}

func TestALargePictureArrivesUprightWithOnlyItsProfile(t *testing.T) {
	t.Parallel()
	const turnRight = "MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	profile := bareProfile()
	stored := grainy(t, 1600, 1200)
	stored.Meta = imgio.Metadata{{Type: "eXIf", Data: []byte(turnRight)}, imgio.TextChunk("Comment", "at home")}
	stored.Meta.AddProfile(profile)
	source := fixture.PNG(t, stored)

	sent, result := encryptedWithResult(t, source, Options{Chat: true})
	got := restored(t, sent)
	if result.Original != image.Pt(1200, 1600) || result.Fitted != got.Size() || got.Height < 1280 {
		t.Fatalf("%v of %v was to arrive, and %v did", result.Fitted, result.Original, got.Size())
	}
	if len(got.Meta) != 1 || !bytes.Equal(got.Meta.Profile(), profile) {
		t.Errorf("its metadata is %v", got.Meta)
	}
	wantPicture(t, "upright", sent, fixture.Decode(t, source), 36)
}

func TestAScreenFullOfTextArrivesSharp(t *testing.T) {
	t.Parallel()
	original, _ := page(image.Pt(1170, 2532), 70).Convert(raster.RGB8)
	original.Meta = imgio.Metadata{imgio.TextChunk("Comment", "at home"), {Type: "prVt", Data: noiseFile(ChatRoom())}}
	original.Meta.AddProfile(bareProfile())
	got := restored(t, encrypted(t, fixture.PNG(t, original), Options{Chat: true}))
	if !sameColours(got, original) || len(got.Meta) != 1 {
		t.Errorf("it arrived changed, at %v, or with %d chunks", got.Size(), len(got.Meta))
	}
}

func TestInkOnTransparencyStaysVisible(t *testing.T) {
	t.Parallel()
	for _, ink := range []byte{0, 255} {
		m := imgio.New(600, 400, raster.RGBA8)
		for i, alpha := range noiseFile(m.Width * m.Height) { // too varied to fit exactly
			if i%m.Width < m.Width/2 {
				alpha |= 0xe0
			} else {
				alpha &= 0x1f
			}
			copy(m.Pix()[4*i:], []byte{ink, ink, ink, alpha})
		}
		got, _ := restored(t, encrypted(t, fixture.PNG(t, m), Options{Chat: true})).Convert(raster.Gray8)
		onInk, beside := got.Row(got.Height / 2)[got.Width/4], got.Row(got.Height / 2)[got.Width*3/4]
		if max(onInk, beside)-min(onInk, beside) < 80 {
			t.Errorf("ink of %d is %d on a ground of %d", ink, onInk, beside)
		}
	}
}

// beforeThePanel returns the part of what is sent in which the picture lies, with its margin.
func beforeThePanel(t fixture.T, sent []byte, h Header) *imgio.Image {
	m := fixture.Decode(t, sent)
	part := image.Rect(0, 0, m.Width, m.Height-h.Height)
	if h.Original.Y > h.Original.X {
		part = image.Rect(0, 0, m.Width-h.Height, m.Height)
	}
	return rects.CutOut(m, part)
}

func TestNothingOfARegionShowsBesideItsPanel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]image.Point{{1500, 90}, {70, 1333}, {101, 67}, {1, 1}}).Draw(t, "size")
		corner := image.Pt(rapid.IntRange(0, size.X-1).Draw(t, "x"), rapid.IntRange(0, size.Y-1).Draw(t, "y"))
		region := image.Rect(0, 0, rapid.IntRange(1, 90).Draw(t, "width"), 30).Add(corner)
		region = region.Intersect(image.Rectangle{Max: size})
		format := rapid.SampledFrom([]imgio.Format{imgio.PNG, imgio.JPEG}).Draw(t, "format")
		alpha := rapid.SampledFrom([]uint8{0, 255}).Draw(t, "alpha")

		var shown []*imgio.Image
		for _, secret := range []color.NRGBA{{R: 90, A: 255}, {R: 255, G: 255, B: 255, A: 255}} {
			picture := imaging.New(size.X, size.Y, color.NRGBA{R: 30, G: 160, B: 90, A: alpha})
			picture = imaging.Paste(picture, imaging.New(region.Dx(), region.Dy(), secret), region.Min)
			var source bytes.Buffer
			encoding := &imgio.EncodeOptions{Format: format, Quality: 60, Lossy: true}
			fixture.Check(t, imgio.Encode(&source, imgio.FromStd(picture), encoding))

			o := Options{Chat: true, Regions: []image.Rectangle{region}, Format: imgio.PNG}
			sent, result := encryptedWithResult(t, source.Bytes(), o)
			shown = append(shown, beforeThePanel(t, sent, result.Header))
		}
		if !sameColours(shown[0], shown[1]) {
			t.Fatal("what is shown depends on what the region holds")
		}
	})
}

func TestRegionsComeBackFromAChat(t *testing.T) {
	t.Parallel()
	screenshot := func(m image.Image) *image.NRGBA { return framed(color.Black)(fitIn(1100)(m)) }
	turned := func(m image.Image) *image.NRGBA { return imaging.Transverse(fitIn(1024)(m)) }
	for _, c := range []struct {
		size   image.Point
		change func(image.Image) *image.NRGBA
	}{{image.Pt(1500, 700), screenshot}, {image.Pt(600, 1400), turned}} {
		original := photo(t, c.size.X, c.size.Y)
		regions := []image.Rectangle{image.Rect(300, 200, 500, 420), image.Rect(450, 400, 9000, 440)}
		sent, result := encryptedWithResult(t, fixture.PNG(t, original), Options{Chat: true, Regions: regions})
		if m := fixture.Decode(t, sent); max(m.Width, m.Height) != 1280 {
			t.Errorf("%v is sent at %v", c.size, m.Size())
		}

		received := send(t, sent, 70, c.change)
		if got := wantPicture(t, "with regions", received, original, 37); got.Size() != result.Fitted {
			t.Errorf("%v came back, and %v was to", got.Size(), result.Fitted)
		}
		opened, err := resultOfDecrypt(t, received, Options{})
		fixture.Check(t, err)
		if opened.Verified || opened.Regions != result.Regions || !strings.Contains(opened.Notes[0].Text, "as it arrived") {
			t.Errorf("it was restored as %+v", opened)
		}
	}
}

func TestAPictureOfAnyKindCanBeSentByChat(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := drawImage(t)
		o := Options{Chat: true, Regions: []image.Rectangle{image.Rect(0, 0, 9, 9)}}
		if got := restored(t, encrypted(t, fixture.PNG(t, m), o)); got.Size() != m.Size() {
			t.Fatalf("%v came back as %v", m.Size(), got.Size())
		}
	})
}

func TestNoiseOfAnyShapeIsMadeToFit(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	for _, size := range []image.Point{{1, 300_000}, {70_000, 3}, {1500, 1500}} {
		noise := raster.Of(size.X, size.Y, raster.RGB8, noiseFile(3*size.X*size.Y))
		sent, result := encryptedWithResult(t, fixture.PNG(t, noise), Options{Chat: true})
		if got := restored(t, sent); got.Size() != result.Fitted {
			t.Errorf("%v came back as %v, and not %v", size, got.Size(), result.Fitted)
		}
	}
}
