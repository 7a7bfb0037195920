package envelope

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/rects"
)

// regionsOf reads regions that are joined as in a header.
func regionsOf(t fixture.T, text string) []image.Rectangle {
	var regions []image.Rectangle
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' }) {
		region, err := ParseRegion(item)
		fixture.Check(t, err)
		regions = append(regions, region)
	}
	return regions
}

// drawRegions draws regions that touch a picture. They may overlap, and reach past it.
func drawRegions(t *rapid.T, size image.Point) []image.Rectangle {
	var regions []image.Rectangle
	for range rapid.IntRange(1, 4).Draw(t, "regions") {
		left := rapid.IntRange(-3, size.X-1).Draw(t, "left")
		top := rapid.IntRange(-3, size.Y-1).Draw(t, "top")
		right := rapid.IntRange(max(left, 0)+1, size.X+3).Draw(t, "right")
		bottom := rapid.IntRange(max(top, 0)+1, size.Y+3).Draw(t, "bottom")
		regions = append(regions, image.Rect(left, top, right, bottom))
	}
	return regions
}

// blanked returns a picture's colours with the regions cleared.
func blanked(m *imgio.Image, regions []image.Rectangle) *imgio.Image {
	m, _ = m.Clone().Convert(imgio.Layout{Color: imgio.RGBA, Depth: 16})
	for frame := range m.Frames {
		std := m.Std(frame).(*image.NRGBA64) // it shares m's pixels
		for _, r := range regions {
			draw.Draw(std, r, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return m
}

func notesOfEncrypt(t fixture.T, file []byte, o Options) (notes string) {
	o.Note = func(note string) { notes += note + "\n" }
	encrypted(t, file, o)
	return notes
}

func withoutMetadata(t fixture.T, file []byte) []byte {
	m := fixture.Decode(t, file)
	m.Meta = nil
	return fixture.PNG(t, m)
}

func TestParseRegion(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"-1,2,30x40", " -1 , 2, 30 × 40 ", "-1,2,30X40"} {
		got, err := ParseRegion(text)
		if err != nil || got != image.Rect(-1, 2, 29, 42) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"":                  "X,Y,WxH",
		"1,2,3,4":           "X,Y,WxH",
		"1,2,-3x4":          "X,Y,WxH",
		"1.5,2,3x4":         "whole pixels",
		"1,2,0x4":           "empty",
		"1,2,3x99999999999": "too large",
		"2147483647,2,3x4":  "too large",
	} {
		if _, err := ParseRegion(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestRegionsLeaveTheRestAndComeBack(t *testing.T) {
	t.Parallel()
	formats := []imgio.Format{imgio.PNG, imgio.PNG, imgio.TIFF, imgio.BMP, imgio.PNM, imgio.GIF}
	rapid.Check(t, func(t *rapid.T) {
		m := drawImage(t)
		o := Options{Scheme: drawScheme(t), Regions: drawRegions(t, m.Size())}
		o.Format = rapid.SampledFrom(formats).Draw(t, "format")
		original := fixture.PNG(t, m)

		var scrambled bytes.Buffer
		result, err := Encrypt(t.Context(), &scrambled, bytes.NewReader(original), key, &o)
		if errors.Is(err, imgio.ErrInexact) && o.Format != imgio.PNG {
			o.Format = imgio.PNG
			result, err = Encrypt(t.Context(), &scrambled, bytes.NewReader(original), key, &o)
		}
		fixture.Check(t, err)
		if result.Version != 2 || len(regionsOf(t, result.Regions)) != len(o.Regions) {
			t.Fatalf("the header is %+v", result.Header)
		}
		if !samePixels(blanked(fixture.Decode(t, scrambled.Bytes()), o.Regions), blanked(m, o.Regions)) {
			t.Fatal("a pixel outside the regions has changed")
		}

		var again Options
		if o.Format == imgio.BMP {
			again = Options{Scheme: o.Scheme, Regions: o.Regions, Anyway: true} // the image is noise
		}
		out, _, err := decrypt(t, scrambled.Bytes(), key, again)
		fixture.Check(t, err)
		back := fixture.Decode(t, out)
		if !samePixels(back, m) {
			t.Fatal("the picture does not come back")
		}
		if o.Format == imgio.PNG && !reflect.DeepEqual(back, fixture.Decode(t, original)) {
			t.Fatal("the picture comes back stored in another way")
		}
	})
}

func TestEachRegionIsAnImageOfItsOwn(t *testing.T) {
	t.Parallel()
	m := randomImage(40, 30, 3, "rgb8")
	regions := regionsOf(t, "3,4,20x11;3,4,20x11")
	xor := scheme(t, "xor")
	got := fixture.Decode(t, encrypted(t, fixture.PNG(t, m), Options{Scheme: xor, Regions: regions}))

	want := rects.CutOut(m, regions[0])
	for place := range regions {
		var err error
		want, err = Apply(t.Context(), want, key.Child("region", place), xor)
		fixture.Check(t, err)
	}
	if !samePixels(rects.CutOut(got, regions[0]), want) || samePixels(got, m) {
		t.Error("two equal regions are not scrambled one after the other, each under its own key")
	}
}

func TestRegionsThatAreRefused(t *testing.T) {
	t.Parallel()
	png := fixture.PNG(t, sample(t))
	tours := readTourKey(t, vectorsDir+"/tours-8x8.txt")
	tooMany := strings.Repeat("0,0,9x9;", rects.Most+1)
	for _, c := range []struct {
		file    []byte
		key     permute.Key
		options Options
		regions string
		naming  string
	}{
		{file: png, key: key, regions: "0,0,9x9;256,0,9x9", naming: "256,0,9x9: it lies wholly outside the 256×256"},
		{file: png, key: key, regions: "-9,0,9x9", naming: "wholly outside"},
		{file: png, key: key, regions: tooMany, naming: "256 at most"},
		{file: phonePhoto(t), key: key, options: dctOptions(t), regions: "0,300,9x9", naming: "wholly outside"},
		{file: png, key: tours, regions: "0,0,7x20", naming: "fit neither"},
		{file: png, key: tours, regions: "0,0,8x8;0,0,20x20", naming: "one scheme"},
		{
			file: png, key: key, options: Options{Scheme: scheme(t, "tiles"), Format: imgio.JPEG},
			regions: "20,30,100x300", naming: "use 16,16,112x240",
		},
	} {
		c.options.Regions = regionsOf(t, c.regions)
		_, err := Encrypt(t.Context(), io.Discard, bytes.NewReader(c.file), c.key, &c.options)
		if !errors.Is(err, ErrRegion) || !strings.Contains(err.Error(), c.naming) {
			t.Errorf("%.30s: got %v, want %s", c.regions, err, c.naming)
		}
	}
	_, err := Seal(io.Discard, bytes.NewReader(png), "png", key, &Options{Regions: regionsOf(t, "0,0,9x9")})
	if !errors.Is(err, ErrRegion) {
		t.Errorf("a seal gives %v", err)
	}
}

func TestRegionsShowOnlyTheColourSpace(t *testing.T) {
	t.Parallel()
	m := sample(t)
	gamma := imgio.Chunk{Type: "gAMA", Data: []byte{0, 0, 0xb1, 0x8f}}
	m.Meta = imgio.Metadata{gamma, imgio.TextChunk("Title", "secret")}
	for _, strip := range []bool{false, true} {
		file := encrypted(t, fixture.PNG(t, m), Options{Regions: regionsOf(t, "9,9,50x50"), Strip: strip})
		visible := header.Without(fixture.Decode(t, file).Meta)
		if !reflect.DeepEqual(visible, imgio.Metadata{gamma}) {
			t.Errorf("strip %v: the file shows %v", strip, visible)
		}
		want := m.Meta
		if strip {
			want = visible
		}
		if got := restored(t, file).Meta; !reflect.DeepEqual(got, want) {
			t.Errorf("strip %v: got back %v", strip, got)
		}
	}
}

func TestRegionsGivenAgain(t *testing.T) {
	t.Parallel()
	m := sample(t)
	regions := regionsOf(t, "-10,20,120x130;80,100,300x90")
	for _, name := range []string{"default", "tiles"} {
		file := encrypted(t, fixture.PNG(t, m), Options{Scheme: scheme(t, name), Regions: regions})
		bare := withoutMetadata(t, file)

		out, notes, err := decrypt(t, bare, key, Options{Regions: regions})
		fixture.Check(t, err)
		if !samePixels(fixture.Decode(t, out), m) {
			t.Errorf("%s does not come back: %s", name, notes)
		}
		for what, o := range map[string]Options{"other regions": {Regions: regionsOf(t, "0,20,180x130")}, "none": {}} {
			if _, _, err := decrypt(t, bare, key, o); !errors.Is(err, ErrNoPicture) {
				t.Errorf("%s with %s: %v", name, what, err)
			}
		}
		_, _, err = decrypt(t, bare, permute.NewKey("43"), Options{Regions: regions})
		if !errors.Is(err, ErrProbablyWrongKey) {
			t.Errorf("%s with a wrong seed: %v", name, err)
		}

		if _, notes, err := decrypt(t, file, key, Options{Regions: regions}); err != nil || notes != "" {
			t.Errorf("%s with its own regions: %v, %s", name, err, notes)
		}
		_, notes, _ = decrypt(t, file, key, Options{Regions: regions[:1]})
		if !strings.Contains(notes, "header's regions, 0,20,110x130;80,100,176x90,") {
			t.Errorf("%s with other regions: %s", name, notes)
		}
	}
}

func TestNotesJudgeEachRegion(t *testing.T) {
	t.Parallel()
	m := randomImage(200, 200, 1, "rgb8")
	clear(m.Pix()[:20*200*3])
	file := fixture.PNG(t, m)
	for _, c := range []struct{ scheme, regions, want string }{
		{scheme: "default", regions: "50,50,12x12"},
		{scheme: "default", regions: "50,50,90x90;150,50,4x4", want: "150,50,4x4 has so few pixels"},
		{scheme: "default", regions: "0,0,90x20", want: "0,0,90x20 is one solid colour"},
		{scheme: "tiles", regions: "50,50,32x32", want: "so few 16×16 tiles"},
		{scheme: "grid,block=64", regions: "50,50,40x40", want: "nearly as it was"},
	} {
		notes := notesOfEncrypt(t, file, Options{Scheme: scheme(t, c.scheme), Regions: regionsOf(t, c.regions)})
		warning, notes, _ := strings.Cut(notes, "\n")
		if !strings.Contains(warning, "can be read") || !strings.Contains(notes, c.want) || c.want == "" && notes != "" {
			t.Errorf("%+v: got %q", c, notes)
		}
	}
}

func TestRegionsOfTilesSurviveJPEG(t *testing.T) {
	t.Parallel()
	m := sample(t)
	o := Options{Scheme: scheme(t, "tiles"), Format: imgio.JPEG, Regions: regionsOf(t, "32,48,128x96;96,96,200x200")}
	file := encrypted(t, fixture.PNG(t, m), o)
	merelyCompressed := psnr(t, fixture.Decode(t, asJPEG(t, m)), m)
	if got := psnr(t, restored(t, file), m); got < merelyCompressed-1.5 {
		t.Errorf("%.1f dB, and JPEG alone gives %.1f", got, merelyCompressed)
	}

	scrambled := fixture.Decode(t, file)
	withHeader := func(img image.Image) []byte {
		changed := imgio.FromStd(img)
		changed.Meta = scrambled.Meta
		return fixture.PNG(t, changed)
	}
	shrunk := withHeader(imaging.Resize(scrambled.Std(0), 200, 200, imaging.Lanczos))
	back, _ := restored(t, shrunk).Convert(m.Layout)
	if got := psnr(t, back, m); got < 22 {
		t.Errorf("shrunk: %.1f dB", got)
	}
	cropped := withHeader(imaging.Crop(scrambled.Std(0), image.Rect(0, 0, 256, 200)))
	if _, _, err := decrypt(t, cropped, key, Options{}); !errors.Is(err, ErrEdited) {
		t.Errorf("cropped: %v", err)
	}
}

func TestACropOutsideTheRegionsIsNotStretched(t *testing.T) {
	t.Parallel()
	o := studyOptions(t)
	o.Regions = regionsOf(t, "20,30,100x60")
	cropped := edit(t, encrypted(t, fixture.Read(t, samplePath), o), imgio.PNG, true, cropTo(0, 0, 256, 150))
	if _, _, err := decrypt(t, cropped, key, Options{}); !errors.Is(err, ErrEdited) {
		t.Errorf("got %v", err)
	}
	out, _, err := decrypt(t, cropped, key, Options{Anyway: true})
	if err != nil || !samePixels(fixture.Decode(t, out), rects.CutOut(sample(t), image.Rect(0, 0, 256, 150))) {
		t.Errorf("anyway, the picture differs (%v)", err)
	}
}
