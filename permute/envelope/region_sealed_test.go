package envelope

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/rects"
)

// tiling returns squares that cover most of a picture, and do not touch even in a JPEG.
func tiling(size, offset image.Point) (squares []image.Rectangle) {
	const side, pitch = 48, 64
	for y := offset.Y; y+side <= size.Y; y += pitch {
		for x := offset.X; x+side <= size.X; x += pitch {
			squares = append(squares, image.Rect(x, y, x+side, y+side))
		}
	}
	return squares
}

func TestEverySquareOf48RestoresWithoutItsHeader(t *testing.T) {
	t.Parallel()
	for _, name := range fixture.Photos {
		m := fixture.Photo(t, name)
		for _, offset := range []image.Point{{0, 0}, {32, 32}, {5, 43}, {37, 11}} {
			o := Options{Regions: tiling(m.Size(), offset)}
			png, jpeg := fixture.PNG(t, m), asJPEG(t, m)
			if strings.HasSuffix(name, ".jpg") {
				jpeg = fixture.Read(t, fixture.Corpus(t, "photos/"+name)[0])
			}
			for original, stripped := range map[*[]byte][]byte{
				&png:  withoutMetadata(t, encrypted(t, png, o)),
				&jpeg: withSegments(t, encrypted(t, jpeg, o)),
			} {
				var out bytes.Buffer
				result, err := Decrypt(t.Context(), &out, bytes.NewReader(stripped), key, nil)
				if !result.Verified || !samePixels(fixture.Decode(t, out.Bytes()), fixture.Decode(t, *original)) {
					t.Errorf("%s as %s, from %v: %v", name, imgio.FormatOf(*original), offset, err)
				}
			}
		}
	}
}

func TestAJPEGWithATenthHiddenGrowsByAtMostHalf(t *testing.T) {
	t.Parallel()
	names := fixture.Corpus(t, "photos/*.jpg")
	if slow.On() {
		names = append(names, fixture.Corpus(t, "../large/*.jpg")...)
	}
	for _, name := range names {
		original := fixture.Read(t, name)
		size := fixture.Decode(t, original).Size()
		tenth := image.Rectangle{Max: size.Mul(316).Div(1000)}
		var worst float64
		for _, ninth := range []image.Point{{0, 0}, {1, 1}, {1, 2}, {2, 1}} {
			region := tenth.Add(image.Pt(size.X*ninth.X/3, size.Y*ninth.Y/3))
			scrambled := encrypted(t, original, Options{Regions: []image.Rectangle{region}})
			worst = max(worst, float64(len(scrambled))/float64(len(original))-1)
		}
		if t.Logf("%s grows by up to %.0f%%", name, 100*worst); worst > 0.5 {
			t.Fail()
		}
	}
}

func TestEachSealedRegionOpensByItself(t *testing.T) {
	t.Parallel()
	m, regions := sample(t), regionsOf(t, "20,20,60x60;50,50,60x60;150,150,60x60")
	file := encrypted(t, fixture.PNG(t, m), Options{Regions: regions})
	dot := func(x, y int) func(image.Image) *image.NRGBA {
		return func(m image.Image) *image.NRGBA {
			return imaging.Paste(m, imaging.New(1, 1, color.White), image.Pt(x, y))
		}
	}
	for _, keep := range []bool{true, false} {
		for what, change := range map[string]func(image.Image) *image.NRGBA{
			"drawn on outside": dot(100, 20), "cropped": cropTo(10, 5, 230, 220), "pasted": framed(color.Black),
		} {
			out, _, err := decrypt(t, edit(t, file, imgio.PNG, keep, change), key, Options{})
			if err != nil || !samePixels(fixture.Decode(t, out), imgio.FromStd(change(m.Std(0)))) {
				t.Errorf("%s, header %v: the picture differs (%v)", what, keep, err)
			}
		}
		for _, at := range []image.Point{{150, 150}, {160, 150}, {209, 209}} {
			changed := edit(t, file, imgio.PNG, keep, dot(at.X, at.Y))
			if _, _, err := decrypt(t, changed, key, Options{}); !errors.Is(err, ErrEdited) {
				t.Errorf("a change at %v, header %v: %v", at, keep, err)
			}
			out, _, err := decrypt(t, changed, key, Options{Anyway: true})
			others := image.Rect(0, 0, 140, 140)
			if err != nil || !samePixels(rects.CutOut(fixture.Decode(t, out), others), rects.CutOut(m, others)) {
				t.Errorf("a change at %v, header %v: the other regions differ (%v)", at, keep, err)
			}
		}
		received := edit(t, file, imgio.PNG, keep, imaging.Clone)
		if _, _, err := decrypt(t, received, permute.NewKey("43"), Options{}); !errors.Is(err, ErrWrongKey) {
			t.Errorf("a wrong seed, header %v: %v", keep, err)
		}
	}
}

func TestAChangeInsideAJPEGsRegionIsDetected(t *testing.T) {
	t.Parallel()
	file := encrypted(t, phonePhoto(t), Options{Regions: regionsOf(t, "0,0,256x128")})
	blocks := blocksOf(t, file)
	blocks.Planes[0].DC[3*32+3]++
	if _, _, err := decrypt(t, recoded(t, blocks, file), key, Options{}); !errors.Is(err, ErrEdited) {
		t.Errorf("got %v", err)
	}
}

func TestARegionThatDoesNotFitNeedsTheHeader(t *testing.T) {
	t.Parallel()
	noise := fixture.PNG(t, randomImage(80, 80, 1, "rgb8"))
	for _, text := range []string{"9,9,60x60", "9,9,2x2"} {
		o := Options{Regions: regionsOf(t, text)}
		if notes := notesOfEncrypt(t, noise, o); !strings.Contains(notes, "lost its header") {
			t.Errorf("%s: the notes are %q", text, notes)
		}
		if _, _, err := decrypt(t, withoutMetadata(t, encrypted(t, noise, o)), key, Options{}); err == nil {
			t.Errorf("%s passes without its header", text)
		}
		o.Format = imgio.BMP
		if _, err := Encrypt(t.Context(), io.Discard, bytes.NewReader(noise), key, &o); !errors.Is(err, imgio.ErrInexact) {
			t.Errorf("%s into a BMP: %v", text, err)
		}
	}
}
