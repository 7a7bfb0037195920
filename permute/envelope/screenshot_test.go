package envelope

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

func encryptedWithResult(t fixture.T, file []byte, o Options) ([]byte, Result) {
	t.Helper()
	var out bytes.Buffer
	result, err := Encrypt(context.Background(), &out, bytes.NewReader(file), key, &o)
	fixture.Check(t, err)
	return out.Bytes(), result
}

// page returns a screenshot with some lines of words.
func page(size image.Point, lines int) *imgio.Image {
	m := fixture.Screenshot(size, "")
	rng := rand.New(rand.NewPCG(1, 2))
	for line := range min(lines, size.Y/20) {
		var text []byte
		for range size.X / 7 {
			text = append(text, "abcdefghijklmnopqrstuvwxyz    "[rng.IntN(30)])
		}
		drawn := fixture.Screenshot(image.Pt(size.X, 20), string(text))
		rects.Paste(m, drawn, drawn.Bounds().Add(image.Pt(0, 20*line)))
	}
	return m
}

func withoutHeader(t fixture.T, file []byte) []byte {
	if imgio.FormatOf(file) == imgio.JPEG {
		return withSegments(t, file)
	}
	return withoutMetadata(t, file)
}

func TestACodeIsReadFromAScreenshotOnlyInStudy(t *testing.T) {
	t.Parallel()
	read := func(code string, o Options) string {
		m := fixture.Decode(t, encrypted(t, fixture.PNG(t, codeIn(code)), o))
		return digitsIn(m, m.Bounds())
	}
	// This attack counts ink, so it gives the digits without their order.
	for code, sorted := range map[string]string{"493817": "134789", "550206": "002556"} {
		if got := read(code, studyOptions(t)); got != sorted {
			t.Errorf("for study, %s is read as %s", code, got)
		}
		if got := read(code, Options{}); got == sorted {
			t.Errorf("%s is read from the plain command's file", code)
		}
	}
}

func TestTwoCodesGiveFilesThatShowTheSame(t *testing.T) {
	t.Parallel()
	for _, asFile := range []func(fixture.T, *imgio.Image) []byte{fixture.PNG, asJPEG} {
		shown := map[string]bool{}
		for _, text := range []string{"pin 111111", "pin 493817", "a far longer password, and a note"} {
			m, _ := fixture.Screenshot(image.Pt(900, 700), text).Convert(header.LayoutNamed("gray1"))
			m.Meta = imgio.Metadata{imgio.TextChunk("Comment", text)}
			file := encrypted(t, asFile(t, m), Options{})
			got := fixture.Decode(t, file)
			shown[fmt.Sprint(got.Type(), header.Without(got.Meta), len(header.Find(got.Meta)), coarsenessOf(t, file))] = true
			if room := 3 * 900 * 700 >> coarsenessOf(t, file); !got.Lossy && room < 8192 {
				t.Errorf("a short text shows in a class of %d bytes", room)
			}
		}
		if len(shown) != 1 {
			t.Errorf("the files show %v", shown)
		}
	}
}

// Of two files of one picture, whatever is not blank must differ, but for the label's fixed fields.
func TestNothingOfAScreenshotIsLeftBetweenItsCiphertext(t *testing.T) {
	t.Parallel()
	m := fixture.Screenshot(image.Pt(400, 300), "pin 493817")
	png, jpegFile := fixture.PNG(t, m), asJPEG(t, m)
	first, second := fixture.Decode(t, encrypted(t, png, Options{})), fixture.Decode(t, encrypted(t, png, Options{}))
	alike := 0
	for i, sample := range first.Pix() {
		if sample == second.Pix()[i] {
			alike++
		}
	}
	if alike > len(first.Pix())/100 {
		t.Errorf("two PNGs share %d of %d samples", alike, len(first.Pix()))
	}
	for _, plane := range blocksOf(t, encrypted(t, jpegFile, Options{})).Planes {
		for i, mean := range plane.DC {
			if details := plane.Details(i); mean != 0 || details != 0 && details != 63 {
				t.Fatalf("block %d has the mean %d and %d details", i, mean, details)
			}
		}
	}
}

// coarsenessOf returns the class of size in the label, which ends the record of its box.
func coarsenessOf(t *testing.T, file []byte) byte {
	const cornerSize, coarsenessAt = 8, 68
	_, hidden := headerOf(t, file)
	record, _ := hidden.Find("SEAL")
	return record[cornerSize+coarsenessAt]
}

func TestAScreenshotComesBackFromTheSeedAlone(t *testing.T) {
	t.Parallel()
	window, _ := page(image.Pt(300, 200), 5).Convert(header.LayoutNamed("rgba8"))
	for i := range 300 * 30 { // a shadow along its foot
		copy(window.Pix()[4*(300*170+i):], []byte{0, 0, 0, byte(i / 300)})
	}
	for name, original := range map[string][]byte{
		"a PNG":          fixture.PNG(t, page(image.Pt(800, 500), 9)),
		"a JPEG":         asJPEG(t, page(image.Pt(800, 500), 9)),
		"one word":       fixture.PNG(t, fixture.Screenshot(image.Pt(56, 20), "secret")),
		"one word, JPEG": asJPEG(t, fixture.Screenshot(image.Pt(56, 20), "secret")),
		"a shadow":       fixture.PNG(t, window),
	} {
		file, result := encryptedWithResult(t, original, Options{})
		plain, scrambled := fixture.Decode(t, original), fixture.Decode(t, file)
		if !result.Whole || result.Version != 4 || !strings.Contains(result.Because, "screenshot") || result.Notes != nil {
			t.Errorf("%s: %+v", name, result)
		}
		if imgio.FormatOf(file) != imgio.FormatOf(original) || scrambled.Size() != plain.Size() {
			t.Errorf("%s becomes a %s of %v", name, imgio.FormatOf(file), scrambled.Size())
		}
		copies := [][]byte{file, withoutHeader(t, file)}
		if !plain.Lossy { // A clipboard makes it premultiplied RGBA.
			copies = append(copies, fixture.PNG(t, imgio.FromStd(imaging.Clone(scrambled.Std(0)))))
		}
		for i, copied := range copies {
			var out bytes.Buffer
			result, err := Decrypt(t.Context(), &out, bytes.NewReader(copied), key, nil)
			if err != nil || !result.Identical || result.Notes != nil || !bytes.Equal(out.Bytes(), original) {
				t.Errorf("%s, copy %d: %+v, %v", name, i, result, err)
			}
			if _, _, err := decrypt(t, copied, permute.NewKey("43"), Options{}); !errors.Is(err, ErrWrongKey) {
				t.Errorf("%s, copy %d, a wrong seed: %v", name, i, err)
			}
		}
	}
}

func TestTheRuleForTextHoldsWhereThePictureIsAskedFor(t *testing.T) {
	t.Parallel()
	m := page(image.Pt(200, 100), 3)
	m.Meta = imgio.Metadata{imgio.TextChunk("Comment", "a caption")}
	typing := fixture.Screenshot(m.Size(), "")
	typing.Frames = append(typing.Frames, m.Frames...)
	for name, c := range map[string]struct {
		file        []byte
		options     Options
		want        *imgio.Image
		keepsFormat bool
	}{
		"a BMP":                {file: saved(t, m, imgio.BMP), want: m, keepsFormat: true},
		"a TIFF":               {file: saved(t, m, imgio.TIFF), want: m, keepsFormat: true},
		"into a BMP":           {file: fixture.PNG(t, m.WithMeta(nil)), options: Options{Format: imgio.BMP}, want: m},
		"stripped":             {file: fixture.PNG(t, m), options: Options{Strip: true}, want: m},
		"a stripped JPEG":      {file: asJPEG(t, m), options: Options{Strip: true}, want: fixture.Decode(t, asJPEG(t, m))},
		"text in frame 2":      {file: fixture.PNG(t, typing), options: Options{Strip: true}, want: typing},
		"that frame by itself": {file: fixture.PNG(t, typing), options: Options{Frame: 2}, want: m},
	} {
		file, result := encryptedWithResult(t, c.file, c.options)
		for _, copied := range [][]byte{file, withoutHeader(t, file)} {
			out, _, err := decrypt(t, copied, key, Options{})
			if !result.Whole || err != nil || !samePixels(fixture.Decode(t, out), c.want) {
				t.Fatalf("%s: whole %v, %v", name, result.Whole, err)
			}
			if c.options.Strip && bytes.Contains(out, []byte("a caption")) {
				t.Errorf("%s keeps its caption", name)
			}
		}
		if out, _, _ := decrypt(t, file, key, Options{}); c.keepsFormat && !bytes.Equal(out, c.file) {
			t.Errorf("%s comes back as another %s", name, imgio.FormatOf(out))
		}
	}
	for _, format := range []imgio.Format{imgio.GIF, imgio.PGM} {
		var out bytes.Buffer
		_, err := Encrypt(t.Context(), &out, bytes.NewReader(fixture.PNG(t, m)), key, &Options{Format: format})
		if !errors.Is(err, imgio.ErrInexact) || !strings.Contains(err.Error(), "screenshot") || out.Len() > 0 {
			t.Errorf("into a %s: %v", format, err)
		}
	}
}

func TestAScreenshotCanBeConvertedOrStrippedLater(t *testing.T) {
	t.Parallel()
	m := page(image.Pt(200, 100), 3)
	m.Meta = imgio.Metadata{imgio.TextChunk("Comment", "a caption")}
	for _, original := range [][]byte{fixture.PNG(t, m), asJPEG(t, m)} {
		for _, o := range []Options{{Strip: true}, {Format: imgio.BMP}} {
			out, _, err := decrypt(t, encrypted(t, original, Options{}), key, o)
			if err != nil || !samePixels(fixture.Decode(t, out), fixture.Decode(t, original)) {
				t.Fatalf("%+v: %v", o, err)
			}
			if bytes.Contains(out, []byte("a caption")) || imgio.FormatOf(out) != cmp.Or(o.Format, imgio.FormatOf(original)) {
				t.Errorf("%+v gives a %s, or the caption", o, imgio.FormatOf(out))
			}
		}
	}
}

// The worst case is an original that only just needs its class, so each step is a fifth.
func TestAScreenshotsFileStaysSmallAndShowsOnlyItsClass(t *testing.T) {
	t.Parallel()
	sizes := []image.Point{{640, 400}}
	if slow.On() {
		sizes = append(sizes, image.Pt(2560, 1440), image.Pt(12000, 200))
	}
	for _, size := range sizes {
		m, _ := fixture.Screenshot(size, "a few words").Convert(header.LayoutNamed("gray1"))
		for _, original := range [][]byte{fixture.PNG(t, m), recoded(t, blocksOf(t, asJPEG(t, m)), nil)} {
			format := imgio.FormatOf(original)
			lengths := map[byte]int{}
			for len(original) < min(size.X*size.Y, 200_000) {
				file := encrypted(t, original, Options{})
				if most := 4*len(original) + 50_000 + 6*size.X*size.Y/1000; len(file) > most {
					t.Errorf("%v as %s: %d bytes become %d, of %d allowed", size, format, len(original), len(file), most)
				}
				// Ciphertext compresses a little more or less by chance.
				class := coarsenessOf(t, file)
				if known, found := lengths[class]; found && max(len(file)-known, known-len(file)) > known/30 {
					t.Errorf("%v as %s: one class has %d and %d bytes", size, format, known, len(file))
				}
				lengths[class] = len(file)
				original = append(original, bytes.Repeat([]byte("x"), max(len(original)/5, 2000))...)
			}
			t.Log(size, format, lengths)
		}
	}
}

// Noise in every pixel is the worst case, where a part goes into the header.
func TestAnyPictureCanBeSealedAsAWhole(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := drawImage(t)
		s, err := newSource((&Options{Strip: rapid.Bool().Draw(t, "strip")}).job(false), bytes.NewReader(fixture.PNG(t, m)))
		fixture.Check(t, err)
		var file bytes.Buffer
		_, err = run(context.Background(), forText, mode.NewKey(key), &file, s)
		fixture.Check(t, err)
		if !reflect.DeepEqual(restored(t, file.Bytes()), fixture.Decode(t, fixture.PNG(t, m))) {
			t.Fatal("the picture comes back stored in another way")
		}
	})
}

func TestAVisiblePaletteTellsNothingOfItsOrder(t *testing.T) {
	t.Parallel()
	m := randomImage(41, 40, 1, "palette8")
	for i := range m.Pix() {
		m.Pix()[i] &= 0x7f
	}
	file := encrypted(t, fixture.PNG(t, m), Options{})
	shown := fixture.Decode(t, file)

	reordered := m.Clone()
	reordered.Palette = slices.Clone(m.Palette[:128])
	slices.Reverse(reordered.Palette)
	for i, index := range m.Pix() {
		reordered.Pix()[i] = 127 - index
	}
	other := fixture.Decode(t, encrypted(t, fixture.PNG(t, reordered), Options{}))
	if len(shown.Palette) == 0 || !reflect.DeepEqual(shown.Layout, other.Layout) || !bytes.Equal(shown.Pix(), other.Pix()) {
		t.Errorf("two palettes of one picture show as %v and %v", shown.Palette, other.Palette)
	}
	if !reflect.DeepEqual(restored(t, file), m) {
		t.Error("the palette does not come back")
	}
}
