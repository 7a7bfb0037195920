package envelope

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/internal/slow"
	"example.com/scramble/permute/internal/fixture"
)

// These tests have other programs stand in for chat apps.

// A trip is what an app does to a picture, in the words of three programs. An empty one has no such step.
type trip struct{ magick, vips, pillow string }

const linearLight = `Image.fromarray((np.asarray(Image.fromarray((np.asarray(m, "f4") / 255) ** 2.2)` +
	`.resize((1080, 1080), 1)).clip(0, 1) ** (1 / 2.2) * 255).round().astype("u1"))`

var trips = map[string]trip{
	"quality 70": {"-quality 70", "copy IN OUT.jpg[Q=70]", "jpeg(m, 70)"},
	"quality 50": {"-quality 50", "copy IN OUT.jpg[Q=50]", "jpeg(m, 50)"},
	"1080 by area": {
		"-scale 1080 -quality 70", "thumbnail IN OUT.jpg[Q=70] 1080", "jpeg(m.resize((1080, 1080), Image.BOX), 70)",
	},
	"1080 in linear light": {
		"-colorspace RGB -resize 1080 -colorspace sRGB -quality 70",
		"thumbnail IN OUT.jpg[Q=70] 1080 --linear",
		"jpeg(" + linearLight + ", 70)",
	},
	"1080 sharpened": {
		"-resize 1080 -unsharp 0x1 -quality 70",
		"thumbnail IN OUT.png 1080 | sharpen IN OUT.jpg[Q=70]",
		"jpeg(to(m, 1080).filter(ImageFilter.UnsharpMask(1, 60, 0)), 70)",
	},
	"1080 as WebP": {
		"-resize 1080 -quality 75 OUT.webp", "thumbnail IN OUT.webp[Q=75] 1080", `saved(to(m, 1080), "WEBP", 75)`,
	},
	"1080 by two JPEGs": {
		"-quality 80 | -resize 1080 -quality 70",
		"copy IN OUT.jpg[Q=80] | thumbnail IN OUT.jpg[Q=70] 1080",
		"jpeg(to(Image.open(jpeg(m, 80)), 1080), 70)",
	},
	"1080 with a gamma": {
		"-resize 1080 -gamma 1.15 -quality 70",
		"thumbnail IN OUT.png 1080 | gamma IN OUT.jpg[Q=70] --exponent 1.15",
		"jpeg(to(m, 1080).point(lambda v: 255 * (v / 255) ** (1 / 1.15)), 70)",
	},
	"1024 bilinear": {
		"-filter Triangle -resize 1024 -quality 70",
		"resize IN OUT.jpg[Q=70] 0.8 --kernel linear",
		"jpeg(m.resize((1024, 1024), Image.BILINEAR), 70)",
	},
	"1024 bilinear with aliasing": {
		"-interpolate bilinear -interpolative-resize 1024 -quality 70",
		"similarity IN OUT.jpg[Q=70] --scale 0.8",
		"jpeg(m.transform((1024, 1024), Image.AFFINE, (1.25, 0, 0, 0, 1.25, 0), Image.BILINEAR), 70)",
	},
	"960": {"-filter Lanczos -resize 960 -quality 60", "thumbnail IN OUT.jpg[Q=60] 960", "jpeg(to(m, 960), 60)"},
	"a phone's screenshot": {
		"-resize 1080 -quality 70 | -resize 1170 -background #202020 -gravity center -extent 1170x2532 -quality 80",
		"thumbnail IN OUT.jpg[Q=70] 1080 | thumbnail IN OUT.png 1170 | embed IN OUT.jpg[Q=80] 0 600 1170 2532",
		"jpeg(ImageOps.expand(to(Image.open(jpeg(to(m, 1080), 70)), 1170), (0, 600), 250), 80)",
	},
	"enlarged and turned": {magick: "-resize 2048 -rotate 90 -flop -quality 70"},
	"as a palette":        {magick: "-colors 8 PNG8:OUT.png"},
}

const pillowScript = `
import io, sys, numpy as np
from PIL import Image, ImageFilter, ImageOps
def saved(m, kind, quality):
    file = io.BytesIO()
    m.save(file, kind, quality=quality)
    return file
jpeg = lambda m, quality: saved(m, "JPEG", quality)
to = lambda m, side: m.resize((side, side), Image.LANCZOS)
m = Image.open(sys.argv[1]).convert("L")
open(sys.argv[2], "wb").write(eval(sys.argv[3]).getvalue())
`

// by returns what arrives of a file, for each program that can make the trip.
func (trip trip) by(t *testing.T, file []byte) map[string][]byte {
	inSteps := func(steps string, run func(file []byte, args []string) []byte) []byte {
		received := file
		for step := range strings.SplitSeq(steps, " | ") {
			received = run(received, strings.Fields(step))
		}
		return received
	}
	received := map[string][]byte{"ImageMagick": inSteps(trip.magick, func(file []byte, args []string) []byte {
		if !strings.Contains(args[len(args)-1], "OUT") {
			args = append(args, "OUT.jpg")
		}
		return fixture.Resave(t, file, "convert", append([]string{"IN"}, args...)...)
	})}
	if trip.vips != "" {
		received["vips"] = inSteps(trip.vips, func(file []byte, args []string) []byte {
			return fixture.Resave(t, file, "vips", args...)
		})
		received["Pillow"] = fixture.Resave(t, file, "/usr/bin/python3", "-c", pillowScript, "IN", "OUT", trip.pillow)
	}
	return received
}

func TestAPanelSurvivesWhatOtherProgramsDo(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	file := noiseFile(ChatRoom())
	sent := encrypted(t, file, Options{Chat: true})
	for name, trip := range trips {
		for program, received := range trip.by(t, sent) {
			if got, _, err := decrypt(t, received, key, Options{}); !bytes.Equal(got, file) {
				t.Errorf("%s, by %s: %v", name, program, err)
			}
		}
	}
}

// With -v this prints the table of photos in docs/sending.md.
func TestPhotosThroughAChatApp(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	app := chatApps[0]
	var losses, regionLosses []float64
	for _, name := range fixture.Corpus(t, "../large/*.jpg") {
		original := fixture.Read(t, name)
		merelySent := fixture.Decode(t, app.send(t, original, 1280))
		reference := fixture.Decode(t, scaled(t, original, merelySent.Size()))
		usual := psnr(t, reference, merelySent)
		measure := func(regions ...image.Rectangle) (db float64, h Header) {
			sent, result := encryptedWithResult(t, original, Options{Chat: true, Regions: regions})
			back, _, err := decrypt(t, app.send(t, sent, 1280), key, Options{})
			fixture.Check(t, err)
			return psnr(t, reference, fixture.Decode(t, scaled(t, back, reference.Size()))), result.Header
		}

		whole, h := measure()
		const sideOfATenth = 316 // thousandths
		tenth := image.Rectangle{Max: h.Original.Mul(sideOfATenth).Div(1000)}.Add(h.Original.Div(3))
		withRegion, _ := measure(tenth)
		losses, regionLosses = append(losses, usual-whole), append(regionLosses, usual-withRegion)
		t.Logf("| %s | %d×%d | %.1f (%+.1f) | %.1f (%+.1f) |",
			filepath.Base(name), h.Fitted.X, h.Fitted.Y, whole, whole-usual, withRegion, withRegion-usual)
	}
	slices.Sort(losses)
	if losses[len(losses)/2] > 1 || slices.Max(regionLosses) > 1.5 {
		t.Errorf("whole photos lose %.1f dB, and with regions %.1f", losses, regionLosses)
	}
}

// With -v this prints the table of limits in docs/sending.md.
func TestTheLeastQualityForAPanel(t *testing.T) {
	if os.Getenv("SCRAMBLE_SENDING") == "" {
		t.Skip("SCRAMBLE_SENDING is not set")
	}
	sent := encrypted(t, noiseFile(ChatRoom()), Options{Chat: true})
	for _, side := range []int{1280, 1080, 1024, 960, 900, 800, 720} {
		least := 0
		for quality := 95; quality > 0; quality -= 5 {
			received := trip{magick: fmt.Sprintf("-filter Lanczos -resize %d -quality %d", side, quality)}.by(t, sent)
			if _, _, err := decrypt(t, received["ImageMagick"], key, Options{}); err != nil {
				break
			}
			least = quality
		}
		t.Logf("| %d | %d |", side, least)
		if side >= 960 && (least == 0 || least > 60) {
			t.Errorf("at %d pixels it needs quality %d", side, least)
		}
	}
}
