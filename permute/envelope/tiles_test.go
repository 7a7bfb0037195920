package envelope

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/internal/fixture"
)

func psnr(t *testing.T, a, b *imgio.Image) float64 {
	channels, err := analysis.Compare(a, b)
	fixture.Check(t, err)
	var mse float64
	for _, c := range channels {
		mse += float64(c.MSE) / float64(len(channels))
	}
	return 10 * math.Log10(255*255/mse)
}

// With -v this prints the table in docs/sending.md.
func TestTilesSurviveJPEG(t *testing.T) {
	for _, name := range fixture.Photos {
		plain, row := fixture.Photo(t, name), "| "+name
		file := fixture.PNG(t, plain)
		scrambled := encrypted(t, file, Options{Scheme: scheme(t, "tiles")})
		for _, site := range [][2]string{{"70", "100%"}, {"85", "100%"}, {"95", "100%"}, {"85", "75%"}} {
			resave := func(file []byte) []byte {
				return fixture.Resave(t, file, "convert", "IN", "-resize", site[1], "-strip", "-quality", site[0], "-sampling-factor", "4:2:0", "OUT.jpg")
			}
			var o Options
			if site[1] != "100%" {
				o.OriginalSize = image.Pt(plain.Width, plain.Height)
			}
			out, notes, err := decrypt(t, resave(scrambled), key, o)
			if err != nil || !strings.Contains(notes, "scheme tiles") || strings.Contains(notes, "still looks") {
				t.Fatalf("%s, %s: %v %s", name, site, err, notes)
			}
			if _, notes, _ := decrypt(t, resave(scrambled), permute.NewKey("43"), o); !strings.Contains(notes, "still looks") {
				t.Errorf("%s, %s, with a wrong seed: %s", name, site, notes)
			}
			merely := fixture.Resave(t, resave(file), "convert", "IN", "-resize", fmt.Sprintf("%dx%d!", plain.Width, plain.Height), "OUT.png")
			ours, theirs := psnr(t, plain, fixture.Decode(t, out)), psnr(t, plain, fixture.Decode(t, merely))
			if row += fmt.Sprintf(" | %.1f (%+.1f)", ours, ours-theirs); site == [2]string{"85", "100%"} && ours < theirs-1.5 {
				t.Errorf("%s: %.2f dB against %.2f", name, ours, theirs)
			}
		}
		t.Log(row, "|")
	}
}

func TestTilesWrittenAsJPEGKeepTheirHeader(t *testing.T) {
	file := fixture.Read(t, samplePath)
	jpeg := encrypted(t, file, Options{Scheme: scheme(t, "tiles"), Format: imgio.JPEG, Quality: 95})
	out, notes, err := decrypt(t, jpeg, key, Options{})
	fixture.Check(t, err)
	if db := psnr(t, fixture.Decode(t, file), fixture.Decode(t, out)); db < 30 || !strings.Contains(notes, "lossy") || strings.Contains(notes, "unverified") {
		t.Errorf("%.1f dB; %s", db, notes)
	}
}
