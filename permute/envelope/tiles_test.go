package envelope

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
)

// A website is what re-saves a picture as JPEG without its metadata.
type website struct{ quality, scale string }

func (w website) resave(t *testing.T, file []byte) []byte {
	return fixture.Resave(t, file, "convert", "IN", "-resize", w.scale, "-strip",
		"-quality", w.quality, "-sampling-factor", "4:2:0", "OUT.jpg")
}

// With -v this prints the figures in docs/sending.md.
func TestTilesSurviveJPEG(t *testing.T) {
	usual := website{quality: "85", scale: "100%"}
	sites := []website{
		{quality: "70", scale: "100%"}, usual, {quality: "95", scale: "100%"}, {quality: "85", scale: "75%"},
	}
	for _, name := range fixture.Photos {
		plain := fixture.Photo(t, name)
		file := fixture.PNG(t, plain)
		scrambled := encrypted(t, file, Options{Scheme: scheme(t, "tiles")})

		tableRow := "| " + name
		for _, site := range sites {
			var o Options
			if site.scale != "100%" {
				o.OriginalSize = plain.Size()
			}
			received := site.resave(t, scrambled)
			out, notes, err := decrypt(t, received, key, o)
			if err != nil {
				t.Fatalf("%s, %s: %v %s", name, site, err, notes)
			}
			if _, _, err := decrypt(t, received, permute.NewKey("43"), o); !errors.Is(err, ErrNoPicture) {
				t.Errorf("%s, %s, with a wrong seed: %v", name, site, err)
			}

			exactSize := fmt.Sprintf("%dx%d!", plain.Width, plain.Height)
			merelySent := fixture.Resave(t, site.resave(t, file), "convert", "IN", "-resize", exactSize, "OUT.png")
			ours := psnr(t, plain, fixture.Decode(t, out))
			theirs := psnr(t, plain, fixture.Decode(t, merelySent))
			if site == usual && ours < theirs-1.5 {
				t.Errorf("%s: %.2f dB against %.2f", name, ours, theirs)
			}
			tableRow += fmt.Sprintf(" | %.1f (%+.1f)", ours, ours-theirs)
		}
		t.Log(tableRow, "|")
	}
}

func TestTilesWrittenAsJPEGKeepTheirHeader(t *testing.T) {
	o := Options{Scheme: scheme(t, "tiles"), Format: imgio.JPEG, Quality: 95}
	jpeg := encrypted(t, fixture.Read(t, samplePath), o)
	out, notes, err := decrypt(t, jpeg, key, Options{})
	fixture.Check(t, err)
	db := psnr(t, sample(t), fixture.Decode(t, out))
	if db < 30 || !strings.Contains(notes, "lossy") || strings.Contains(notes, "unverified") {
		t.Errorf("%.1f dB; %s", db, notes)
	}
}

// resized returns a file with an image scaled by a filter, and no header.
func resized(t *testing.T, m *imgio.Image, side int, filter imaging.ResampleFilter) []byte {
	return fixture.PNG(t, imgio.FromStd(imaging.Resize(m.Std(0), side, side, filter)))
}

func TestShrunkTilesComeBackWithTheirSeamsMended(t *testing.T) {
	plain := imgio.FromStd(imaging.Blur(sample(t).Std(0), 2)) // as smooth as a photo
	tiles := scheme(t, "tiles")
	scrambled, err := Apply(t.Context(), plain, key, tiles)
	fixture.Check(t, err)
	shrunk := resized(t, scrambled, 192, imaging.Lanczos)

	out, notes, err := decrypt(t, shrunk, key, Options{OriginalSize: plain.Size()})
	fixture.Check(t, err)
	if !strings.Contains(notes, "from 192×192 back to 256×256") {
		t.Errorf("the notes are %q", notes)
	}

	enlarged := fixture.Decode(t, resized(t, fixture.Decode(t, shrunk), 256, imaging.Lanczos))
	unmended, err := Invert(t.Context(), enlarged, key, tiles)
	fixture.Check(t, err)
	ours := psnr(t, plain, fixture.Decode(t, out))
	if without := psnr(t, plain, unmended); ours < 28 || ours < without+1 {
		t.Errorf("%.1f dB, and %.1f dB without mending", ours, without)
	}
}

func TestEnlargedNoiseComesBackExactly(t *testing.T) {
	plain := sample(t)
	scrambled, err := Apply(t.Context(), plain, key, permute.Scheme{})
	fixture.Check(t, err)
	doubled := resized(t, scrambled, 512, imaging.NearestNeighbor)

	out, _, err := decrypt(t, doubled, key, Options{OriginalSize: image.Pt(256, 256)})
	if err != nil || !sameColours(fixture.Decode(t, out), plain) {
		t.Errorf("the picture differs (%v)", err)
	}
}
