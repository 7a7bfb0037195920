package envelope

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
)

const samplePath = "../../testdata/sample.png"

var key = permute.NewKey("42")

func scheme(t fixture.T, text string) permute.Scheme {
	s, err := permute.ParseScheme(text)
	fixture.Check(t, err)
	return s
}

func encrypted(t fixture.T, file []byte, o Options) []byte {
	t.Helper()
	var out bytes.Buffer
	_, err := Encrypt(context.Background(), &out, bytes.NewReader(file), key, &o)
	fixture.Check(t, err)
	return out.Bytes()
}

// decrypt returns the output and the notes. It checks that an error writes nothing.
func decrypt(t fixture.T, file []byte, key permute.Key, o Options) (_ []byte, notes string, _ error) {
	var out bytes.Buffer
	o.Note = func(note string) { notes += note + "\n" }
	_, err := Decrypt(context.Background(), &out, bytes.NewReader(file), key, &o)
	if err != nil && out.Len() > 0 {
		t.Fatal("wrote ", out.Len(), " bytes before failing: ", err)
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

var typeNames = strings.Fields("gray1 gray2 gray4 gray8 gray16 graya8 graya16 rgb8 rgb16 rgba8 rgba16 palette1 palette2 palette4 palette8")

// randomImage has, where its type allows, a palette with repeats or a colour key.
func randomImage(width, height, frames int, typeName string) *imgio.Image {
	rng, l := rand.NewChaCha8([32]byte{}), layoutNamed(typeName)
	for i := 0; l.Color == imgio.Paletted && i < 1<<l.Depth; i++ {
		l.Palette = append(l.Palette, color.NRGBA{R: uint8(i % 11 * 20), G: uint8(i / 3), B: 7, A: uint8(255 - i%2*(width%2)*99)})
	}
	if (l.Color == imgio.Gray || l.Color == imgio.RGB) && height%3 == 2 {
		l.Key = make([]uint16, l.Color.Channels())
	}
	m := &imgio.Image{Width: width, Height: height, Layout: l}
	for i := range frames {
		f := imgio.Frame{Pix: make([]byte, width*height*l.PixelSize())}
		_, _ = rng.Read(f.Pix)
		for k := range f.Pix {
			f.Pix[k] &= byte(1<<min(l.Depth, 8) - 1)
		}
		if frames > 1 {
			f.Delay, m.Plays = [2]uint16{uint16(i + 1), 30}, 4
		}
		m.Frames = append(m.Frames, f)
	}
	return m
}

func TestRoundTripOfAnyImage(t *testing.T) {
	side := rapid.OneOf(rapid.SampledFrom([]int{1, 2, 3, 17, 101}), rapid.IntRange(1, 40))
	stage := rapid.SampledFrom([]string{"default", "blocks", "grid", "board", "queens", "tiles", "xor", "diffuse"})
	rapid.Check(t, func(t *rapid.T) {
		m := randomImage(side.Draw(t, "w"), side.Draw(t, "h"), rapid.SampledFrom([]int{1, 1, 3}).Draw(t, "frames"), rapid.SampledFrom(typeNames).Draw(t, "type"))
		o := Options{Scheme: scheme(t, fmt.Sprint(strings.Join(rapid.SliceOfN(stage, 1, 3).Draw(t, "stages"), ","), ",block=", rapid.IntRange(1, 12).Draw(t, "block")))}
		if len(m.Frames) == 1 {
			o.Format = rapid.SampledFrom([]imgio.Format{imgio.PNG, imgio.PNG, imgio.TIFF}).Draw(t, "format")
		}
		if got := restored(t, encrypted(t, fixture.PNG(t, m), o)); !reflect.DeepEqual(got, m) {
			t.Fatalf("%v came back as %v, with the same colours: %v", m.Layout, got.Layout, sameColours(got, m))
		}
	})
}

func TestCorpusComesBackWhole(t *testing.T) {
	suite := 0
	for _, name := range fixture.Corpus(t, "*/*") {
		file := fixture.Read(t, name)
		o := Options{}
		want, err := imgio.Decode(bytes.NewReader(file), nil)
		if errors.Is(err, imgio.ErrFrame) {
			o.Frame = 1
			want, err = imgio.Decode(bytes.NewReader(file), &imgio.DecodeOptions{Frame: 1})
		}
		if errors.Is(err, imgio.ErrUnsupported) { // imgio's tests pin down which
			continue
		}
		fixture.Check(t, err)
		if len(want.Frames) == 1 {
			want.Frames[0].Delay, want.Plays = [2]uint16{}, 0
		}
		byType := func(a, b imgio.Chunk) int { return strings.Compare(a.Type, b.Type) }
		slices.SortStableFunc(want.Meta, byType)
		for _, text := range []string{"default", "tiles,diffuse"} {
			o.Scheme = scheme(t, text)
			out, _, err := decrypt(t, encrypted(t, file, o), key, Options{})
			fixture.Check(t, err)
			got := fixture.Decode(t, out)
			slices.SortStableFunc(got.Meta, byType)
			if got.Lossy = want.Lossy; !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: the image or its metadata changed", name, text)
			}
			if filepath.Base(filepath.Dir(name)) == "pngsuite" {
				before, _ := png.Decode(bytes.NewReader(file))
				after, err := png.Decode(bytes.NewReader(out))
				if suite++; err != nil || !reflect.DeepEqual(before, after) || !bytes.Equal(file[16:26], out[16:26]) {
					t.Errorf("%s, %s: image/png sees a difference (%v)", name, text, err)
				}
			}
		}
	}
	if suite != 2*161 {
		t.Errorf("checked %d files of PngSuite", suite/2)
	}
}

func TestFramesHaveTheirOwnKeys(t *testing.T) {
	m := randomImage(20, 20, 2, "rgb8")
	m.Frames[1].Pix = m.Pix()
	if s := fixture.Decode(t, encrypted(t, fixture.PNG(t, m), Options{})); bytes.Equal(s.Pix(), s.Frames[1].Pix) || s.Plays != 4 {
		t.Error("equal frames were scrambled alike, or the loop count was lost")
	}
}

func TestMetadataIsHiddenAndRestored(t *testing.T) {
	m := randomImage(20, 21, 1, "rgb8")
	m.Meta = imgio.Metadata{{Type: "eXIf", Data: []byte("II*\x00 secret position")}, imgio.TextChunk("Title", "secret caption")}
	file := fixture.PNG(t, m)
	for _, format := range []imgio.Format{imgio.PNG, imgio.TIFF, imgio.PPM} {
		scrambled := encrypted(t, file, Options{Format: format})
		h, err := parseHeader(findHeader(fixture.Decode(t, scrambled).Meta))
		if err != nil || bytes.Contains(scrambled, []byte("secret")) || bytes.Contains(h.data, []byte("secret")) || !reflect.DeepEqual(restored(t, scrambled), m) {
			t.Errorf("%s: the metadata shows, or does not come back (%v)", format, err)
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

func TestEditorsDoNoHarm(t *testing.T) {
	fewColours, _ := randomImage(40, 30, 1, "palette4").Convert(layoutNamed("rgb8"))
	wideGrey, _ := randomImage(40, 30, 1, "gray8").Convert(layoutNamed("rgba16"))
	images := []*imgio.Image{fixture.Decode(t, fixture.Read(t, samplePath)), fewColours, wideGrey, randomImage(40, 32, 1, "gray2"), randomImage(41, 30, 1, "palette8"), randomImage(40, 30, 1, "graya16")}
	for i, m := range images {
		for _, text := range []string{"default", "xor"} {
			m.Meta = imgio.Metadata{imgio.TextChunk("Title", strings.Repeat("long ", 500))}
			scrambled := encrypted(t, fixture.PNG(t, m), Options{Scheme: scheme(t, text)})
			for _, editor := range [][]string{{"vips", "copy", "IN", "OUT.png"}, {"convert", "IN", "OUT.png"}, {"convert", "IN", "-strip", "OUT.png"}} {
				stripped := slices.Contains(editor, "-strip")
				if stripped && text != "default" {
					continue
				}
				out, notes, err := decrypt(t, fixture.Resave(t, scrambled, editor[0], editor[1:]...), key, Options{})
				if err != nil || !sameColours(fixture.Decode(t, out), m) || stripped != strings.Contains(notes, "unverified") {
					t.Errorf("image %d, %s, %s: %v %s", i, text, editor, err, notes)
				} else if !stripped && !reflect.DeepEqual(fixture.Decode(t, out), m) {
					t.Errorf("image %d, %s, %s: the type or the metadata did not come back", i, text, editor)
				}
			}
		}
	}
}

func TestChecksumIgnoresTheTypeAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := randomImage(rapid.IntRange(1, 9).Draw(t, "w"), rapid.IntRange(1, 9).Draw(t, "h"), 1, rapid.SampledFrom(typeNames).Draw(t, "from"))
		other, exact := m.Convert(layoutNamed(rapid.SampledFrom(typeNames[:11]).Draw(t, "to")))
		if same := checksum(m, 1) == checksum(other, 2); same != exact {
			t.Fatalf("exact %v, same checksum %v", exact, same)
		}
		wide, _ := m.Clone().Convert(layoutNamed("rgba16"))
		if wide.Pix()[rapid.IntRange(0, len(wide.Pix())-1).Draw(t, "at")] ^= 1; checksum(m, 1) == checksum(wide, 1) {
			t.Fatal("a changed bit went unnoticed")
		}
	})
}

func TestWithoutAHeader(t *testing.T) {
	plain := fixture.Decode(t, fixture.Read(t, samplePath))
	for text, warning := range map[string]string{"default": "like noise", "tiles": "looks scrambled"} {
		m, err := Apply(t.Context(), plain, key, scheme(t, text))
		fixture.Check(t, err)
		out, notes, err := decrypt(t, fixture.PNG(t, m), key, Options{})
		if err != nil || !sameColours(fixture.Decode(t, out), plain) || strings.Count(notes, "\n") != 1 {
			t.Errorf("%s: %v %s", text, err, notes)
		}
		if _, notes, _ := decrypt(t, fixture.PNG(t, m), permute.NewKey("43"), Options{}); !strings.Contains(notes, warning) {
			t.Errorf("%s with a wrong seed: %s", text, notes)
		}
	}
}

func TestStandardImagesComeBack(t *testing.T) {
	bounds := image.Rect(3, 4, 30, 25)
	for _, img := range []interface {
		image.Image
		Set(int, int, color.Color)
	}{image.NewGray(bounds), image.NewRGBA(bounds), image.NewNRGBA(bounds), image.NewRGBA64(bounds), image.NewCMYK(bounds)} {
		for i := range bounds.Dx() * bounds.Dy() {
			img.Set(3+i%27, 4+i/27, color.NRGBA64{R: uint16(999 * i), G: uint16(77 * i), B: 5, A: uint16(113 * i)})
		}
		scrambled, err := ScrambleImage(img, key, scheme(t, "default,xor"))
		fixture.Check(t, err)
		got, err := RestoreImage(scrambled, key, scheme(t, "default,xor"))
		fixture.Check(t, err)
		for i := range bounds.Dx() * bounds.Dy() {
			if a, b := color.RGBA64Model.Convert(img.At(3+i%27, 4+i/27)), color.RGBA64Model.Convert(got.At(i%27, i/27)); a != b {
				t.Fatalf("%T: %v came back as %v", img, a, b)
			}
		}
	}
}

func TestHeaderLimits(t *testing.T) {
	line := findHeader(fixture.Decode(t, encrypted(t, fixture.PNG(t, randomImage(4, 4, 1, "rgb8")), Options{})).Meta)
	for _, change := range [][2]string{
		{"scheme=", "scheme=" + strings.Repeat("board,", 32)}, {"size=4x4", "size=99999x99999"}, {"size=4x4", "size=0x4"},
		{"scheme=", "scheme=block=5000,"}, {"rgb8", "rgb9"}, {" check=", " chek="}, {"scramble/1", "scramble/0"},
	} {
		if _, err := parseHeader(strings.Replace(line, change[0], change[1], 1)); !errors.Is(err, imgio.ErrMalformed) {
			t.Errorf("%s: %v", change[1], err)
		}
	}
}

// FuzzHeader signs what it is given, to reach what lies behind the keyed check.
func FuzzHeader(f *testing.F) {
	f.Add("scramble/1 scheme=blocks,xor,block=3 size=5x4 frames=1 type=gray8 key=seed sum="+strings.Repeat("0", 32), []byte("\x03\x01abcdefgh"))
	f.Add("scramble/1 scheme=tiles size=9x9 frames=2 type=rgba16 key=tours data=AAAA", []byte("\x00\x04\x00\x01"))
	f.Fuzz(func(t *testing.T, text string, layout []byte) {
		m := randomImage(5, 4, 1, "gray8")
		if line := headerIn(imgio.TextChunk(headerKeyword, text+" check="+keyedCheck(key, text))); line != "" {
			if h, err := parseHeader(line); err == nil && h.Width*h.Height <= 400 {
				out, _, err := Options{Anyway: true}.restore(t.Context(), m.Clone(), key, line)
				if err == nil && len(out.Pix()) != h.Width*h.Height*out.PixelSize() {
					t.Fatal("the image does not have the header's size")
				}
			}
		}
		got := hidden{{Type: layoutRecord, Data: layout}, {Type: indexRecord, Data: layout}}.restore(m.Clone())
		if !sameColours(got, m) {
			t.Fatal("a layout record changed the colours")
		}
	})
}
