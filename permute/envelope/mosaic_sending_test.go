package envelope

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/scramble/permute/internal/fixture"
)

// A chatApp shrinks a picture to a longer side, and saves it as a stripped JPEG
// of quality 75 at 4:2:0.
type chatApp struct {
	name string
	send func(t *testing.T, file []byte, side int) []byte
}

var chatApps = []chatApp{
	{name: "ImageMagick", send: func(t *testing.T, file []byte, side int) []byte {
		return fixture.Resave(t, file, "convert", "IN", "-auto-orient", "-resize", fmt.Sprintf("%dx%[1]d", side),
			"-strip", "-quality", "75", "-sampling-factor", "4:2:0", "OUT.jpg")
	}},
	{name: "vips", send: func(t *testing.T, file []byte, side int) []byte {
		return fixture.Resave(t, file, "vips", "thumbnail", "IN", "OUT.jpg[Q=75,strip]", fmt.Sprint(side))
	}},
}

// scaled returns a file at another size, by ImageMagick's Lanczos filter.
func scaled(t *testing.T, file []byte, size image.Point) []byte {
	return fixture.Resave(t, file, "convert", "IN", "-auto-orient", "-filter", "Lanczos",
		"-resize", fmt.Sprintf("%dx%d!", size.X, size.Y), "-strip", "OUT.ppm")
}

// This takes minutes, so it runs only if SCRAMBLE_SENDING is set. With -v it prints
// the figures in docs/sending.md.
//
// A mosaic's picture comes back a little smaller than one that was merely sent. It
// is enlarged to the same size first, so that the lost resolution counts against it.
func TestMosaicThroughChatApps(t *testing.T) {
	if os.Getenv("SCRAMBLE_SENDING") == "" {
		t.Skip("SCRAMBLE_SENDING is not set")
	}
	var losses []float64
	for _, name := range fixture.Corpus(t, "../large/*.jpg") {
		original := fixture.Read(t, name)
		scrambled := encrypted(t, original, mosaicOptions(t))
		references := map[image.Point][]byte{}
		for _, app := range chatApps {
			tableRow := fmt.Sprintf("| %s | %s", filepath.Base(name), app.name)
			for _, side := range []int{2048, 1280} {
				merelySent := fixture.Decode(t, app.send(t, original, side))
				size := merelySent.Size()
				if references[size] == nil {
					references[size] = scaled(t, original, size)
				}
				reference := fixture.Decode(t, references[size])

				restored, _, err := decrypt(t, app.send(t, scrambled, side), key, Options{})
				fixture.Check(t, err)
				ours := psnr(t, reference, fixture.Decode(t, scaled(t, restored, size)))
				loss := psnr(t, reference, merelySent) - ours
				if loss > 2.5 {
					t.Errorf("%s, %s, %d: %.2f dB are lost", name, app.name, side, loss)
				}
				losses = append(losses, loss)
				tableRow += fmt.Sprintf(" | %.1f (%+.1f)", ours, -loss)
			}
			t.Log(tableRow, "|")
		}
	}
	slices.Sort(losses)
	median := (losses[(len(losses)-1)/2] + losses[len(losses)/2]) / 2
	t.Logf("the median loss is %.2f dB, and the worst %.2f", median, losses[len(losses)-1])
	if median > 1.5 {
		t.Fail()
	}
}

// With -v this prints the loss in each case. Both pictures are measured as
// they are seen, in sRGB.
func TestMosaicThroughWhatSitesDo(t *testing.T) {
	if os.Getenv("SCRAMBLE_SENDING") == "" {
		t.Skip("SCRAMBLE_SENDING is not set")
	}
	convert := func(file []byte, args ...string) []byte {
		return fixture.Resave(t, file, "convert", slices.Concat([]string{"IN"}, args, []string{"OUT.png"})...)
	}
	photo := convert(fixture.Read(t, fixture.Corpus(t, "../large/jolla.jpg")[0]), "-auto-orient", "-strip")
	sticker := convert(photo, "(", "+clone", "-evaluate", "set", "0", "-fill", "white",
		"-draw", "circle 1300,1200 1300,200", ")", "-alpha", "off", "-compose", "CopyOpacity", "-composite")
	inSRGB := func(file []byte) []byte {
		return fixture.Resave(t, file, "vips", "icc_transform", "IN", "OUT.png", "srgb",
			"--embedded", "--input-profile", "srgb")
	}
	p3 := fixture.Resave(t, photo, "vips", "icc_transform", "IN", "OUT.png", "p3", "--input-profile", "srgb")
	card := fixture.Read(t, fixture.Corpus(t, "../faults/chat/wide.jpg")[0])
	profile := filepath.Join(t.TempDir(), "adobe.icc")
	fixture.Check(t, os.WriteFile(profile, fixture.Decode(t, card).Meta.Profile(), 0o600))
	jpegIn := func(profile string) []byte {
		return fixture.Resave(t, photo, "vips", "icc_transform", "IN", "OUT.jpg[Q=95]", profile, "--input-profile", "srgb")
	}
	onWhite := func(file []byte) []byte { return convert(file, "-background", "white", "-flatten") }
	unchanged := func(file []byte) []byte { return file }

	for _, c := range []struct {
		name     string
		original []byte
		seen     func([]byte) []byte // what the site does to the picture itself
		toMosaic []string            // what else it does to the mosaic
	}{
		{"transparent, put on white", sticker, onWhite, nil},
		{"Display P3, as PNG", p3, inSRGB, nil},
		{"Display P3, as JPEG", jpegIn("p3"), inSRGB, nil},
		{"Adobe RGB, as JPEG", jpegIn(profile), inSRGB, nil},
		{"trimmed by 1% on each side", photo, unchanged, []string{"-shave", "1%x1%"}},
		{"turned", photo, unchanged, []string{"-rotate", "90"}},
	} {
		send := func(file []byte) []byte { return chatApps[0].send(t, c.seen(file), 1600) }
		merelySent := fixture.Decode(t, send(c.original))
		reference := fixture.Decode(t, scaled(t, c.seen(c.original), merelySent.Size()))

		mosaic := convert(encrypted(t, c.original, mosaicOptions(t)), c.toMosaic...)
		restored, _, err := decrypt(t, send(mosaic), key, Options{})
		fixture.Check(t, err)
		ours := psnr(t, reference, fixture.Decode(t, scaled(t, restored, merelySent.Size())))
		loss := psnr(t, reference, merelySent) - ours
		if t.Logf("| %s | %.1f (%+.1f) |", c.name, ours, -loss); loss > 2.5 {
			t.Fail()
		}
	}
}
