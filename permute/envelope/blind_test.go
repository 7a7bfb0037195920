package envelope

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
)

var seeds = flag.Int("seeds", 2, "how many wrong and right seeds to try on each stripped picture")

func TestOnlyTheRightSeedRestoresAStrippedPicture(t *testing.T) {
	for name, m := range fixture.Kinds(sample(t)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for i := range *seeds {
				right := permute.NewKey(fmt.Sprint("right", i))
				bare := withoutMetadata(t, moved(t, m, right))

				out, notes, err := decrypt(t, bare, right, Options{})
				if err != nil || !samePixels(fixture.Decode(t, out), m) || strings.Count(notes, "\n") != 1 {
					t.Errorf("right seed %d: %v %s", i, err, notes)
				}
				_, _, err = decrypt(t, bare, permute.NewKey(fmt.Sprint("wrong", i)), Options{})
				if !errors.Is(err, ErrProbablyWrongKey) {
					t.Errorf("wrong seed %d: %v", i, err)
				}
			}
		})
	}
}

// A stripped file of format 1 is a list of stages under the seed's own key. Without its scheme it
// may be refused, but never comes back wrong.
func TestStrippedStagesAreToldApart(t *testing.T) {
	t.Parallel()
	for _, name := range append(fixture.Corpus(t, "photos/*g"), fixture.Corpus(t, "pngsuite/[bs]*n[023]*")...) {
		plain, err := imgio.Decode(bytes.NewReader(fixture.Read(t, name)), nil)
		if err != nil || !slow.On() && plain.Width < 100 {
			continue
		}
		plain.Meta = nil
		for _, text := range []string{"default", "tiles"} {
			if text == "tiles" && min(plain.Width, plain.Height) < 64 {
				continue
			}
			m, err := Apply(t.Context(), plain, key, scheme(t, text))
			fixture.Check(t, err)
			out, _, err := decrypt(t, fixture.PNG(t, m), key, Options{})
			if err != nil {
				t.Logf("%s, %v, %s: %v", name, plain.Size(), text, err)
				if strings.Contains(name, "photos") {
					t.Fail()
				}
				out, _, err = decrypt(t, fixture.PNG(t, m), key, Options{Scheme: scheme(t, text), Anyway: true})
			}
			if err != nil || !samePixels(fixture.Decode(t, out), plain) {
				t.Errorf("%s, %s: the picture differs (%v)", name, text, err)
			}
		}
	}
}

func TestAFileWithoutAHeaderGetsItsLikeliestCause(t *testing.T) {
	t.Parallel()
	png, jpeg := fixture.Read(t, samplePath), asJPEG(t, sample(t))
	by := func(text string) []byte { return encrypted(t, png, Options{Scheme: scheme(t, text)}) }
	own, dct, tiles := encrypted(t, png, Options{}), encrypted(t, jpeg, Options{}), by("tiles")
	strip := func(file []byte) []byte { return withoutMetadata(t, file) }
	grid := Options{Scheme: scheme(t, "blocks,grid")}

	for what, c := range map[string]struct {
		file    []byte
		options Options
		want    error
	}{
		"never scrambled":        {file: png, want: ErrNotWhole},
		"a JPEG never scrambled": {file: jpeg, want: ErrNotWhole},
		"blocks, not named":      {file: strip(by("blocks")), want: ErrNotWhole},
		"a missing option":       {file: strip(by("blocks,grid,block=16")), options: grid, want: ErrProbablyWrongKey},
		"a missing stage":        {file: strip(by("default,xor")), want: ErrProbablyWrongKey},
		"saved as a JPEG":        {file: edit(t, own, imgio.JPEG, false, imaging.Clone), want: ErrRuined},
		"enlarged":               {file: edit(t, own, imgio.PNG, false, scaleTo(400, 400)), want: ErrResized},
		"shrunk tiles":           {file: edit(t, tiles, imgio.JPEG, false, scaleTo(170, 170)), want: ErrResized},
		"dct, pasted":            {file: edit(t, dct, imgio.PNG, false, imaging.Clone), want: ErrConverted},
		"dct, compressed again":  {file: edit(t, dct, imgio.JPEG, false, imaging.Clone), want: ErrNoPicture},
		"dct, turned":            {file: edit(t, dct, imgio.JPEG, false, imaging.Rotate90), want: ErrNoPicture},
		"dct, resized":           {file: edit(t, dct, imgio.JPEG, false, scaleTo(200, 200)), want: ErrResized},
		"too small to tell":      {file: strip(encrypted(t, fixture.PNG(t, photo(t, 3, 3)), Options{})), want: ErrWhichKey},
		"a seal saved as a JPEG": {file: edit(t, sealed(t, png, "png"), imgio.JPEG, false, imaging.Clone), want: ErrRuined},
		"cropped tiles": {
			file:    edit(t, tiles, imgio.JPEG, false, cropTo(0, 0, 200, 200)),
			options: Options{OriginalSize: image.Pt(256, 256)}, want: ErrRuined,
		},
	} {
		if _, notes, err := decrypt(t, c.file, key, c.options); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v %s, want %v", what, err, notes, c.want)
		}
		c.options.Anyway = true
		if out, _, err := decrypt(t, c.file, key, c.options); err != nil || len(out) == 0 {
			t.Errorf("%s, anyway: %v", what, err)
		}
	}
}

func TestTheRightSeedIsNotBlamedAlone(t *testing.T) {
	t.Parallel()
	animation := sample(t).Clone()
	animation.Frames = append(animation.Frames, photo(t, animation.Width, animation.Height).Frames...)
	firstFrame := fixture.Decode(t, encrypted(t, fixture.PNG(t, animation), Options{Strip: true})).Still(0)
	firstFrame.Meta = nil

	// A canvas multiplies the colours by alpha, which rounds them.
	translucent := imaging.Overlay(imaging.New(256, 256, color.Transparent), sample(t).Std(0), image.Point{}, 0.5)
	copied := fixture.Decode(t, encrypted(t, fixture.PNG(t, imgio.FromStd(translucent)), Options{}))
	canvas := image.NewRGBA(translucent.Rect)
	draw.Draw(canvas, canvas.Rect, copied.Std(0), image.Point{}, draw.Src)
	pasted := fixture.PNG(t, imgio.FromStd(imaging.Clone(canvas)))

	regions := Options{Regions: regionsOf(t, "40,40,160x96")}
	sent := edit(t, encrypted(t, fixture.Read(t, samplePath), regions), imgio.JPEG, false, imaging.Clone)

	for _, c := range []struct {
		file    []byte
		options Options
		kind    error
		cause   string
	}{
		{file: fixture.PNG(t, firstFrame), kind: ErrWrongKey, cause: "one frame of an animation"},
		{file: pasted, kind: ErrWrongKey, cause: "it was pasted"},
		{file: sent, kind: ErrNotWhole, cause: "chat app"},
		{file: sent, options: regions, kind: ErrWrongKey, cause: "chat app"},
	} {
		_, _, err := decrypt(t, c.file, key, c.options)
		if !errors.Is(err, c.kind) || !errors.Is(err, ErrNoPicture) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want the cause %q", err, c.cause)
		}
	}
}

func TestWhatShowsTooLittleIsNotCalledWrong(t *testing.T) {
	t.Parallel()
	// Its 96 blocks are light and dark at random, as those of a small busy picture may be.
	blocks := imaging.Resize(randomImage(12, 8, 1, "gray8").Std(0), 96, 64, imaging.NearestNeighbor)
	dct := Options{Scheme: scheme(t, "dct")}
	files := [][]byte{withSegments(t, encrypted(t, asJPEG(t, imgio.FromStd(blocks)), dct))}

	// A few stars fall on some grid of cells by chance.
	for i := range 8 {
		stars := imgio.New(128, 128, header.LayoutNamed("gray8"))
		for star := range 3 {
			stars.Pix()[(i+1)*(star+1)*601] = 255
		}
		files = append(files, fixture.PNG(t, stars))
	}
	for i, file := range files {
		if _, _, err := decrypt(t, file, key, Options{}); !errors.Is(err, ErrWhichKey) {
			t.Errorf("file %d: %v", i, err)
		}
	}
}

func TestWhatCannotBeJudgedIsWrittenAsUnverified(t *testing.T) {
	t.Parallel()
	for text, m := range map[string]*imgio.Image{
		"blocks":  sample(t),
		"default": photo(t, 3, 3),
		"":        imgio.New(40, 40, header.LayoutNamed("rgb8")),
	} {
		var o Options
		if text != "" {
			o.Scheme = scheme(t, text)
		}
		out, notes, err := decrypt(t, withoutMetadata(t, encrypted(t, fixture.PNG(t, m), o)), key, o)
		if err != nil || !samePixels(fixture.Decode(t, out), m) || !strings.Contains(notes, "[unverified]") {
			t.Errorf("%q: %v %s", text, err, notes)
		}
	}
}

func TestEncryptWarnsOfNoiseWithoutAHeader(t *testing.T) {
	t.Parallel()
	for m, wanted := range map[*imgio.Image]bool{sample(t): false, randomImage(50, 50, 1, "rgb8"): true} {
		notes := notesOfEncrypt(t, fixture.PNG(t, m), Options{Format: imgio.BMP})
		_, _, err := decrypt(t, encrypted(t, fixture.PNG(t, m), Options{Format: imgio.BMP}), key, Options{})
		if strings.Contains(notes, "too noisy") != wanted || errors.Is(err, ErrNoPicture) != wanted {
			t.Errorf("%v: %v, after the notes %q", m.Size(), err, notes)
		}
	}
}

func TestASmallStrippedRegionOfDCTIsNotTakenForTiles(t *testing.T) {
	t.Parallel()
	file := fixture.Read(t, vectorsDir+"/written/format2-dct-regions-sampling-3x1-1x1-1x1.jpg")
	o := Options{Regions: regionsOf(t, "5,5,30x20")}
	result, err := Decrypt(t.Context(), new(bytes.Buffer), bytes.NewReader(withSegments(t, file)), key, &o)
	if result.Mode() != "dct" && !errors.Is(err, ErrNoPicture) {
		t.Errorf("got %v, %v", result.Scheme, err)
	}
}

func TestATinyStrippedFileOfAnEarlierFormatOpens(t *testing.T) {
	t.Parallel()
	tiny := photo(t, 3, 3)
	for original, stripped := range map[*imgio.Image][]byte{
		tiny: withoutMetadata(t, encrypted(t, fixture.PNG(t, tiny), studyOptions(t))),
		fixture.Decode(t, fixture.Read(t, vectorsDir+"/plain/control.jpg")): withSegments(t,
			fixture.Read(t, vectorsDir+"/written/dct-control.jpg")),
	} {
		out, _, err := decrypt(t, stripped, key, Options{OldFormat: true})
		if err != nil || !samePixels(fixture.Decode(t, out), original) {
			t.Errorf("%v: the picture differs (%v)", original.Size(), err)
		}
	}
}
