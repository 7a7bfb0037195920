package envelope

import (
	"bytes"
	"encoding/base64"
	"errors"
	"image"
	"image/png"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
)

func TestRoundTripOfAnyImage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawImage(t)
		o := Options{Scheme: drawScheme(t)}
		if len(m.Frames) == 1 {
			o.Format = rapid.SampledFrom([]imgio.Format{imgio.PNG, imgio.PNG, imgio.TIFF}).Draw(t, "format")
		}
		got := restored(t, encrypted(t, fixture.PNG(t, m), o))
		if !reflect.DeepEqual(got, m) {
			t.Fatalf("%v came back as %v, with the same colours: %v", m.Layout, got.Layout, sameColours(got, m))
		}
	})
}

// asRestored removes from an image what a round trip through PNG need not keep.
func asRestored(m *imgio.Image) *imgio.Image {
	if len(m.Frames) == 1 {
		m.Frames[0].Delay = [2]uint16{}
		m.Plays = 0
	}
	m.Lossy = false
	m.Block = image.Rectangle{}

	// What came from another format, or is given only in EXIF, moves to its place
	// in a PNG. The tests of imgio check that it arrives there.
	mayMove := func(c imgio.Chunk) bool {
		foreignProfile := c.Type == "iCCP" && bytes.HasPrefix(c.Data, []byte("Embedded"))
		return c.Type == "eXIf" || c.Type == "jpSg" || foreignProfile
	}
	var file bytes.Buffer
	if slices.ContainsFunc(m.Meta, mayMove) && imgio.Encode(&file, m, nil) == nil {
		if written, err := imgio.Decode(&file, nil); err == nil {
			m.Meta = written.Meta
		}
	}
	slices.SortStableFunc(m.Meta, func(a, b imgio.Chunk) int { return strings.Compare(a.Type, b.Type) })
	return m
}

// sameToImagePNG reports whether image/png sees one picture of one type in both files.
func sameToImagePNG(t *testing.T, a, b []byte) bool {
	first, err := png.Decode(bytes.NewReader(a))
	fixture.Check(t, err)
	second, err := png.Decode(bytes.NewReader(b))
	fixture.Check(t, err)
	const sizeAt, afterColourType = 16, 26 // in IHDR
	return reflect.DeepEqual(first, second) && bytes.Equal(a[sizeAt:afterColourType], b[sizeAt:afterColourType])
}

func TestCorpusComesBackWhole(t *testing.T) {
	pngSuiteFiles := 0
	for _, name := range fixture.Corpus(t, "*/*") {
		file := fixture.Read(t, name)
		var o Options
		want, err := imgio.Decode(bytes.NewReader(file), nil)
		if errors.Is(err, imgio.ErrFrame) {
			o.Frame = 1
			want, err = imgio.Decode(bytes.NewReader(file), &imgio.DecodeOptions{Frame: 1})
		}
		if errors.Is(err, imgio.ErrUnsupported) { // imgio's tests pin down which
			continue
		}
		fixture.Check(t, err)
		want.Meta, _ = want.Meta.WithoutExtras()
		inPNGSuite := filepath.Base(filepath.Dir(name)) == "pngsuite"
		if inPNGSuite {
			pngSuiteFiles++
		}

		for _, text := range []string{"default", "tiles,diffuse"} {
			o.Scheme = scheme(t, text)
			out, _, err := decrypt(t, encrypted(t, file, o), key, Options{})
			fixture.Check(t, err)
			if !reflect.DeepEqual(asRestored(fixture.Decode(t, out)), asRestored(want)) {
				t.Errorf("%s, %s: the image or its metadata changed", name, text)
			}
			if inPNGSuite && !sameToImagePNG(t, file, out) {
				t.Errorf("%s, %s: image/png sees a difference", name, text)
			}
		}
	}
	if pngSuiteFiles != 161 {
		t.Errorf("checked %d files of PngSuite", pngSuiteFiles)
	}
}

func TestFramesHaveTheirOwnKeys(t *testing.T) {
	m := randomImage(20, 20, 2, "rgb8")
	m.Frames[1].Pix = m.Pix()
	scrambled := fixture.Decode(t, moved(t, m, key))
	if bytes.Equal(scrambled.Frames[0].Pix, scrambled.Frames[1].Pix) {
		t.Error("equal frames were scrambled alike")
	}
	if scrambled.Plays != m.Plays {
		t.Error("the loop count was lost")
	}
}

func TestMetadataIsHiddenAndRestored(t *testing.T) {
	m := randomImage(20, 21, 1, "rgb8")
	m.Meta = imgio.Metadata{
		{Type: "eXIf", Data: []byte("II*\x00 secret position")},
		imgio.TextChunk("Title", "secret caption"),
	}
	file := fixture.PNG(t, m)
	for _, format := range []imgio.Format{imgio.PNG, imgio.TIFF, imgio.PPM} {
		scrambled := encrypted(t, file, Options{Format: format})
		_, fields, _ := strings.Cut(header.Find(fixture.Decode(t, scrambled).Meta), " data=")
		data, err := base64.StdEncoding.DecodeString(strings.Fields(fields)[0])
		fixture.Check(t, err)
		if bytes.Contains(scrambled, []byte("secret")) || bytes.Contains(data, []byte("secret")) {
			t.Errorf("%s: the metadata shows", format)
		}
		if !reflect.DeepEqual(restored(t, scrambled), m) {
			t.Errorf("%s: the metadata does not come back", format)
		}
		if bytes.Equal(scrambled, encrypted(t, file, Options{Format: format})) {
			t.Errorf("%s: the nonce repeats", format)
		}
	}

	if got := restored(t, encrypted(t, file, Options{Strip: true})); got.Meta != nil {
		t.Errorf("stripping left %v", got.Meta)
	}
	twice := encrypted(t, encrypted(t, file, Options{Scheme: scheme(t, "board")}), Options{Strip: true})
	once, _, err := decrypt(t, twice, key, Options{Strip: true})
	if err != nil || !reflect.DeepEqual(restored(t, once), m) {
		t.Errorf("stripping lost the inner header (%v)", err)
	}
}

// Editors store each of these images in a type of their own choosing.
func TestEditorsDoNoHarm(t *testing.T) {
	slow.Test(t)
	fewColours, _ := randomImage(40, 30, 1, "palette4").Convert(header.LayoutNamed("rgb8"))
	wideGrey, _ := randomImage(40, 30, 1, "gray8").Convert(header.LayoutNamed("rgba16"))
	for name, m := range map[string]*imgio.Image{
		"the sample":     sample(t),
		"few colours":    fewColours,
		"wide grey":      wideGrey,
		"a colour key":   randomImage(40, 32, 1, "gray2"),
		"a palette":      randomImage(41, 30, 1, "palette8"),
		"grey and alpha": randomImage(40, 30, 1, "graya16"),
	} {
		m.Meta = imgio.Metadata{imgio.TextChunk("Title", strings.Repeat("long ", 500))}
		file := fixture.PNG(t, m)

		for _, text := range []string{"default", "xor"} {
			scrambled := encrypted(t, file, Options{Scheme: scheme(t, text)})
			for editor, resaved := range map[string][]byte{
				"vips":        fixture.Resave(t, scrambled, "vips", "copy", "IN", "OUT.png"),
				"ImageMagick": fixture.Resave(t, scrambled, "convert", "IN", "OUT.png"),
			} {
				out, notes, err := decrypt(t, resaved, key, Options{})
				fixture.Check(t, err)
				if strings.Contains(notes, "unverified") || !reflect.DeepEqual(fixture.Decode(t, out), m) {
					t.Errorf("%s, %s, through %s: %s", name, text, editor, notes)
				}
			}
		}

		stripped := fixture.Resave(t, encrypted(t, file, Options{}), "convert", "IN", "-strip", "OUT.png")
		out, notes, err := decrypt(t, stripped, key, Options{Anyway: name != "the sample"}) // the others are noise
		if err != nil || !strings.Contains(notes, "unverified") || !sameColours(fixture.Decode(t, out), m) {
			t.Errorf("%s, stripped: %v %s", name, err, notes)
		}
	}
}

func TestChecksumIgnoresTheTypeAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(1, 9)
		m := randomImage(side.Draw(t, "width"), side.Draw(t, "height"), 1, rapid.SampledFrom(allTypes).Draw(t, "from"))

		other, exact := m.Convert(header.LayoutNamed(rapid.SampledFrom(directTypes).Draw(t, "to")))
		if same := header.Checksum(m, 1) == header.Checksum(other, 2); same != exact {
			t.Fatalf("exact %v, same checksum %v", exact, same)
		}

		changed, _ := m.Clone().Convert(header.LayoutNamed("rgba16"))
		changed.Pix()[rapid.IntRange(0, len(changed.Pix())-1).Draw(t, "at")] ^= 1
		if header.Checksum(m, 1) == header.Checksum(changed, 1) {
			t.Fatal("a changed bit went unnoticed")
		}
	})
}
