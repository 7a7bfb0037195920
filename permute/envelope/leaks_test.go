package envelope

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/rects"
)

// These tests attack files with no seed. Each attack must work on a list of stages, to show
// that it is one, and fail on the defaults.

// codeIn draws each digit in a grey of its own, as the smoothed edges of a real font in effect do.
func codeIn(code string) *imgio.Image {
	m := fixture.Screenshot(image.Pt(120, 60), code)
	for i, sample := range m.Pix() {
		if place := (i/3%m.Width - 8) / 7; sample == 0 {
			m.Pix()[i] = 10 * (code[place] - '0')
		}
	}
	return m
}

// digitsIn counts the ink of each digit's grey in a region.
func digitsIn(m *imgio.Image, region image.Rectangle) (digits string) {
	inkOf := func(m *imgio.Image, digit int) int {
		m, _ = rects.CutOut(m, region).Convert(header.LayoutNamed("gray8"))
		return bytes.Count(m.Pix(), []byte{byte(10 * digit)})
	}
	for digit := range 10 {
		glyph := fmt.Sprint(digit)
		digits += strings.Repeat(glyph, inkOf(m, digit)/inkOf(codeIn(glyph), digit))
	}
	return digits
}

func TestACodeIsReadFromAStudyRegionOnly(t *testing.T) {
	t.Parallel()
	region := image.Rect(4, 2, 64, 22)
	read := func(code string, o Options) string {
		o.Regions = []image.Rectangle{region}
		return digitsIn(fixture.Decode(t, encrypted(t, fixture.PNG(t, codeIn(code)), o)), region)
	}
	for code, sorted := range map[string]string{"493817": "134789", "550206": "002556"} {
		if got := read(code, studyOptions(t)); got != sorted {
			t.Errorf("for study, %s is read as %s", code, got)
		}
		if got := read(code, Options{}); got == sorted {
			t.Errorf("%s is read from a sealed region", code)
		}
	}
}

func TestSealedRegionsShowNothingOfWhatTheyHeld(t *testing.T) {
	t.Parallel()
	region := image.Rect(4, 2, 64, 52)
	blank := fixture.Screenshot(image.Pt(120, 60), "")
	withAlpha, _ := blank.Clone().Convert(header.LayoutNamed("rgba16"))
	clear(withAlpha.Pix()[(9*120+9)*8:][:80])
	inPalette := randomImage(120, 60, 1, "palette8")
	inPalette.Palette[0].R, inPalette.Palette[0].G, inPalette.Palette[0].B = 255, 255, 255
	inside := rects.CutOut(inPalette, region)
	clear(inPalette.Pix())
	rects.Paste(inPalette, inside, region)

	// All that is left of a file once its ciphertext is blanked.
	type visible struct {
		layout, outside string
		headerLength    int
	}
	var first visible
	var insides [][]byte
	for i, m := range []*imgio.Image{blank, blank, codeIn("493817"), withAlpha} {
		got := fixture.Decode(t, encrypted(t, fixture.PNG(t, m), Options{Regions: []image.Rectangle{region}}))
		shown := visible{got.Type(), pixelHash(blanked(got, []image.Rectangle{region})), len(header.Find(got.Meta))}
		if i == 0 {
			first = shown
		} else if shown != first {
			t.Errorf("picture %d shows %+v, and a blank one %+v", i, shown, first)
		}
		insides = append(insides, rects.CutOut(got, region).Pix())
	}
	alike := 0
	for i := range insides[0] {
		if insides[0][i] == insides[1][i] {
			alike++
		}
	}
	if alike > len(insides[0])/50 {
		t.Errorf("two files of one picture share %d of the region's %d bytes", alike, len(insides[0]))
	}
	got := fixture.Decode(t, encrypted(t, fixture.PNG(t, inPalette), Options{Regions: []image.Rectangle{region}}))
	if got.Type() != first.layout || got.Palette != nil {
		t.Errorf("a palette shows, as %s", got.Type())
	}
}

func TestAKnownPictureRevealsAnotherOnlyInStudy(t *testing.T) {
	t.Parallel()
	known, secret := randomImage(64, 48, 1, "rgb8"), photo(t, 64, 48)
	rightPixels := func(o Options) (right int) {
		scrambledKnown := fixture.Decode(t, encrypted(t, fixture.PNG(t, known), o))
		scrambledSecret := fixture.Decode(t, encrypted(t, fixture.PNG(t, secret), o))
		went := map[[3]byte]int{}
		for i := 0; i < len(known.Pix()); i += 3 {
			went[[3]byte(scrambledKnown.Pix()[i:])] = i
		}
		for i := 0; i < len(known.Pix()); i += 3 {
			if [3]byte(scrambledSecret.Pix()[went[[3]byte(known.Pix()[i:])]:]) == [3]byte(secret.Pix()[i:]) {
				right++
			}
		}
		return right
	}
	const pixels = 64 * 48
	if study, own := rightPixels(studyOptions(t)), rightPixels(Options{}); study < pixels*99/100 || own > pixels/50 {
		t.Errorf("of %d pixels, %d are read in study and %d by default", pixels, study, own)
	}
}

func TestNoBlockOfAJPEGSurvives(t *testing.T) {
	t.Parallel()
	// A texture is a block's AC magnitudes. One with few coefficients could recur by chance.
	texturesOf := func(file []byte) (textures []jpeg.Block) {
		plane := blocksOf(t, file).Planes[0]
		for i := range plane.DC {
			block := plane.Block(image.Pt(i%plane.Columns, i/plane.Columns))
			for k, value := range block {
				block[k] = max(value, -value)
			}
			if block[0] = 0; plane.Details(i) > 5 {
				textures = append(textures, block)
			}
		}
		return textures
	}
	survivors := func(original, scrambled []byte) (count int) {
		after := texturesOf(scrambled)
		for _, texture := range texturesOf(original) {
			if slices.Contains(after, texture) {
				count++
			}
		}
		return count
	}
	original := fixture.Read(t, vectorsDir+"/plain/turned.jpg")
	if survivors(original, fixture.Read(t, vectorsDir+"/written/dct-99x75.jpg")) == 0 {
		t.Error("the search finds no block even in format 2")
	}
	for _, file := range [][]byte{original, asJPEG(t, fixture.Screenshot(image.Pt(200, 40), "pin 493817"))} {
		if count := survivors(file, encrypted(t, file, Options{})); count > 0 {
			t.Errorf("%d blocks survive", count)
		}
	}
}

func TestAPicturesOwnKeyIsNotTheSeeds(t *testing.T) {
	t.Parallel()
	png := fixture.Read(t, samplePath)
	for name, c := range map[string]struct {
		file    []byte
		options Options
	}{
		"pixels": {file: png},
		"dct":    {file: asJPEG(t, sample(t))},
		"mosaic": {file: png, options: mosaicOptions(t)},
		"region": {file: png, options: Options{Regions: regionsOf(t, "9,9,60x60")}},
	} {
		first := fixture.Decode(t, encrypted(t, c.file, c.options))
		h, err := header.Parse(header.Find(first.Meta))
		fixture.Check(t, err)
		if h.Version != 3 || h.Fits(key) {
			t.Errorf("%s: format %d, and the seed alone tests it: %v", name, h.Version, h.Fits(key))
		}
		if repeats := samePixels(first, fixture.Decode(t, encrypted(t, c.file, c.options))); repeats == (name == "region") {
			t.Errorf("%s: the pixels repeat: %v", name, repeats)
		}
	}
}
