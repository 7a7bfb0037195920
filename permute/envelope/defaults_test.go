package envelope

import (
	"bytes"
	"errors"
	"image"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
)

// saved returns an image as a file, or nil if the format cannot hold it.
func saved(t fixture.T, m *imgio.Image, format imgio.Format) []byte {
	var file bytes.Buffer
	err := imgio.Encode(&file, m, &imgio.EncodeOptions{Format: format})
	if errors.Is(err, imgio.ErrInexact) {
		return nil
	}
	fixture.Check(t, err)
	return file.Bytes()
}

func TestWithNoOptionsAnyFileComesBackInItsFormat(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := drawImage(t)
		original := saved(t, m, rapid.SampledFrom(losslessFormats()).Draw(t, "format"))
		if original == nil {
			original = fixture.PNG(t, m)
		}
		var o Options
		if rapid.Bool().Draw(t, "has regions") {
			o.Regions = drawRegions(t, m.Size())
		}
		var file bytes.Buffer
		result, err := Encrypt(t.Context(), &file, bytes.NewReader(original), key, &o)
		fixture.Check(t, err)
		scrambled := fixture.Decode(t, file.Bytes())
		if o.Regions != nil && !samePixels(blanked(scrambled, o.Regions), blanked(m, o.Regions)) {
			t.Fatal("a pixel outside the regions has changed")
		}

		// An editor stores it in another type, and may strip it.
		resavedAs := header.LayoutNamed(rapid.SampledFrom(directTypes).Draw(t, "resaved as"))
		if other, exact := scrambled.Convert(resavedAs); exact {
			scrambled = other
		}
		needsHeader := slices.ContainsFunc(result.Notes, func(n imgio.Note) bool { return n.Kind == NoteHeaderNeeded })
		if !needsHeader && rapid.Bool().Draw(t, "stripped") {
			scrambled.Meta = nil
			isNoise := o.Regions == nil
			out, _, err := decrypt(t, fixture.PNG(t, scrambled), key, Options{Anyway: isNoise})
			if err != nil || !samePixels(fixture.Decode(t, out), m) {
				t.Fatal("stripped, the picture differs: ", err)
			}
			return
		}
		out, notes, err := decrypt(t, fixture.PNG(t, scrambled), key, Options{})
		if err != nil || notes != "" || imgio.FormatOf(out) != imgio.FormatOf(original) {
			t.Fatal("got ", imgio.FormatOf(out), ": ", err, notes)
		}
		if !reflect.DeepEqual(fixture.Decode(t, out), fixture.Decode(t, original)) {
			t.Fatal("the picture comes back stored in another way")
		}
	})
}

func TestRewrittenTransparentColoursKeepTheKey(t *testing.T) {
	t.Parallel()
	m := fixture.Kinds(sample(t))["a shape in alpha"]
	scrambled := fixture.Decode(t, encrypted(t, fixture.PNG(t, m), Options{}))
	scrambled.Meta = nil
	alphas := func(m *imgio.Image) (all []byte) {
		for pixel := range slices.Chunk(m.Pix(), 4) {
			all = append(all, pixel[3])
		}
		return all
	}
	for i, alpha := range alphas(scrambled) {
		if alpha == 0 {
			scrambled.Pix()[4*i] = byte(i)
		}
	}
	if !bytes.Equal(alphas(restored(t, fixture.PNG(t, scrambled))), alphas(m)) {
		t.Error("the shape differs")
	}
}

func TestAnywayRescuesADamagedPictureByItsHeader(t *testing.T) {
	t.Parallel()
	scrambled := fixture.Decode(t, encrypted(t, fixture.Read(t, samplePath), Options{}))
	clear(scrambled.Pix()[:300])
	out, _, err := decrypt(t, fixture.PNG(t, scrambled), key, Options{Anyway: true})
	if err != nil || psnr(t, fixture.Decode(t, out), sample(t)) < 30 {
		t.Errorf("the picture is lost (%v)", err)
	}
}

func TestUnknownPartsComeBackOrAreNamed(t *testing.T) {
	t.Parallel()
	const trailer = "a secret after the end"
	for _, format := range []imgio.Format{imgio.PNG, imgio.GIF, imgio.BMP, imgio.JPEG} {
		original := asJPEG(t, sample(t))
		if !format.Lossy() {
			original = saved(t, fixture.Screenshot(image.Pt(60, 20), "text"), format)
		}
		original = append(original, trailer...)

		scrambled := encrypted(t, original, Options{})
		out, _, err := decrypt(t, scrambled, key, Options{})
		if err != nil || bytes.Contains(scrambled, []byte(trailer)) || !bytes.HasSuffix(out, []byte(trailer)) {
			t.Errorf("%s: the trailer shows, or is lost (%v)", format, err)
		}
		if notes := notesOfEncrypt(t, original, Options{}); strings.Contains(notes, "come back") {
			t.Errorf("%s: %s", format, notes)
		}
		if notes := notesOfEncrypt(t, original, studyOptions(t)); !strings.Contains(notes, "will not come back") {
			t.Errorf("%s, for study: the notes are %q", format, notes)
		}
	}
}

func TestAScrambledFileIsNotRuinedByScramblingItAgain(t *testing.T) {
	t.Parallel()
	png := fixture.Read(t, samplePath)
	pixels, dct := encrypted(t, png, Options{}), encrypted(t, asJPEG(t, sample(t)), Options{})
	frames := moved(t, randomImage(9, 9, 3, "rgb8"), key)
	toJPEG := Options{Scheme: scheme(t, "mosaic"), Format: imgio.JPEG}
	for what, c := range map[string]struct {
		inner   []byte
		options Options
		ruins   bool
	}{
		"pixels again":       {inner: pixels},
		"dct again":          {inner: dct},
		"a region of dct":    {inner: dct, options: Options{Regions: regionsOf(t, "9,9,50x50")}},
		"dct as pixels":      {inner: dct, options: studyOptions(t), ruins: true},
		"dct as a mosaic":    {inner: dct, options: mosaicOptions(t), ruins: true},
		"pixels into a JPEG": {inner: pixels, options: toJPEG, ruins: true},
		"a seal into a JPEG": {inner: sealed(t, png, "png"), options: toJPEG, ruins: true},
		"into a BMP":         {inner: pixels, options: Options{Format: imgio.BMP, Strip: true}, ruins: true},
		"sealed into a BMP":  {inner: pixels, options: Options{Format: imgio.BMP}},
		"one frame":          {inner: frames, options: Options{Frame: 2}, ruins: true},
	} {
		var outer bytes.Buffer
		_, err := Encrypt(t.Context(), &outer, bytes.NewReader(c.inner), key, &c.options)
		if errors.Is(err, ErrRuinsInner) != c.ruins {
			t.Errorf("%s: got %v", what, err)
		}
		if !c.ruins {
			inner, _, err := decrypt(t, outer.Bytes(), key, Options{})
			fixture.Check(t, err)
			if result, err := Decrypt(t.Context(), io.Discard, bytes.NewReader(inner), key, nil); !result.Verified {
				t.Errorf("%s: the inner file gives %v", what, err)
			}
		}
	}
}
