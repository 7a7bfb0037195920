package envelope

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
)

func encryptNotes(t *testing.T, m *imgio.Image, key permute.Key, text string) (notes string) {
	o := Options{Note: func(note string) { notes += note + "\n" }}
	if text != "" {
		o.Scheme = scheme(t, text)
	}
	_, err := Encrypt(t.Context(), new(bytes.Buffer), bytes.NewReader(fixture.PNG(t, m)), key, &o)
	fixture.Check(t, err)
	return notes
}

func TestEncryptSaysWhenLittleIsHidden(t *testing.T) {
	t.Parallel()
	square := randomImage(64, 64, 1, "gray8")
	oneDot := imgio.New(300, 300, header.LayoutNamed("gray8"))
	oneDot.Pix()[777] = 255
	for _, c := range []struct {
		image        *imgio.Image
		scheme, want string
	}{
		{square, "grid,block=64", "nothing moved"},
		{square, "blocks,block=1", "nothing moved"},
		{randomImage(100, 100, 1, "palette4"), "grid,block=64", "nothing moved"},
		{randomImage(500, 1, 1, "rgb8"), "queens", "nothing moved"},
		{randomImage(1, 500, 1, "rgb16"), "queens,queens", "nothing moved"},
		{oneDot, "grid,block=300", "nothing moved"},
		{sample(t), "blocks,block=2", "nearly as it was"},
		{sample(t), "grid,block=254", "nothing moved"},
		{imgio.New(30, 30, header.LayoutNamed("rgb8")), "default", "one solid colour"},
		{randomImage(4, 4, 1, "rgb8"), "default", "only 16 pixels"},
		{square, "tiles,block=64", "block=64 has no effect on the scheme tiles"},
		{square, "grid,queens,same-tour", "same-tour has no effect"},

		{randomImage(30, 30, 1, "rgba8"), "xor,diffuse", "leaves transparency in place"},

		{randomImage(30, 30, 1, "rgba8"), "default,xor", ""},
		{square, "default", ""},
		{square, "default,block=1", ""},
		{oneDot, "default", ""},
		{randomImage(500, 1, 1, "rgb8"), "default", ""},
		{imgio.New(30, 30, header.LayoutNamed("rgb8")), "xor", ""},
		{sample(t), "blocks", ""},
		{sample(t), "grid,block=64", ""},
		{sample(t), "tiles", ""},
	} {
		notes := encryptNotes(t, c.image, key, c.scheme)
		if !strings.Contains(notes, c.want) || c.want == "" && notes != "" {
			t.Errorf("%s on %v: got %q, want %q", c.scheme, c.image.Size(), notes, c.want)
		}
	}

	oneSquare, err := permute.NewTourKey([]knight.Walk{{Board: knight.Board{Width: 1, Height: 1}, Squares: []int32{0}}})
	fixture.Check(t, err)
	if notes := encryptNotes(t, square, oneSquare, ""); !strings.Contains(notes, "nothing moved") {
		t.Errorf("a tour of one square: got %q", notes)
	}
}

// edit passes a file through an editor that keeps the metadata if asked to.
func edit(t *testing.T, file []byte, format imgio.Format, keep bool, change func(image.Image) *image.NRGBA) []byte {
	m := fixture.Decode(t, file)
	changed, _ := imgio.FromStd(change(m.Std(0))).Convert(header.LayoutNamed("rgb8"))
	if keep {
		changed.Meta = m.Meta
	}
	var out bytes.Buffer
	fixture.Check(t, imgio.Encode(&out, changed, &imgio.EncodeOptions{Format: format, Lossy: true}))
	return out.Bytes()
}

func cropTo(left, top, right, bottom int) func(image.Image) *image.NRGBA {
	return func(m image.Image) *image.NRGBA { return imaging.Crop(m, image.Rect(left, top, right, bottom)) }
}

func scaleTo(width, height int) func(image.Image) *image.NRGBA {
	return func(m image.Image) *image.NRGBA { return imaging.Resize(m, width, height, imaging.Lanczos) }
}

func TestACroppedJPEGOfTilesIsNamed(t *testing.T) {
	t.Parallel()
	jpeg := encrypted(t, fixture.Read(t, samplePath), Options{Scheme: scheme(t, "tiles"), Format: imgio.JPEG})
	cropAndShrink := func(m image.Image) *image.NRGBA { return scaleTo(170, 170)(cropTo(20, 30, 220, 230)(m)) }
	frame := func(m image.Image) *image.NRGBA { return imaging.PasteCenter(imaging.New(290, 290, image.White), m) }

	for _, c := range []struct {
		change        func(image.Image) *image.NRGBA
		refusal, note string
	}{
		{change: cropTo(0, 0, 192, 192), refusal: "cropped from 256×256 to 192×192"},
		{change: cropTo(0, 0, 128, 128), refusal: "cropped from"},
		{change: cropTo(7, 21, 200, 256), refusal: "cropped from"},
		{change: cropTo(0, 0, 256, 254), refusal: "cropped from"},
		{change: cropAndShrink, refusal: "cropped"},
		{change: frame, refusal: "given a border"},
		{change: imaging.FlipH, refusal: "turned, flipped or edited"},
		{change: scaleTo(192, 192), note: "resized from 256×256 to 192×192"},
		{change: scaleTo(128, 128), note: "resized from"},
		{change: scaleTo(90, 90), note: "resized from"},
		{change: scaleTo(255, 200), note: "resized from"},
		{change: scaleTo(512, 512), note: "resized from"},
		{change: imaging.Clone, note: "close to the original"},
	} {
		received := edit(t, jpeg, imgio.JPEG, true, c.change)
		_, notes, err := decrypt(t, received, key, Options{})
		if c.refusal == "" {
			if err != nil || !strings.Contains(notes, c.note) {
				t.Errorf("want the note %q; got %q, %v", c.note, notes, err)
			}
			continue
		}
		if err == nil || !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("want the refusal %q; got %q, %v", c.refusal, notes, err)
		}
		_, notes, err = decrypt(t, received, key, Options{Anyway: true})
		if err != nil || !strings.Contains(notes, c.refusal) || strings.Contains(notes, "close to") {
			t.Errorf("anyway, want the note %q; got %q, %v", c.refusal, notes, err)
		}
	}
}

func TestAnywayRestoresTheTilesThatACropLeft(t *testing.T) {
	t.Parallel()
	jpeg := encrypted(t, fixture.Read(t, samplePath), Options{Scheme: scheme(t, "tiles"), Format: imgio.JPEG})
	out, _, err := decrypt(t, edit(t, jpeg, imgio.JPEG, true, cropTo(0, 0, 256, 192)), key, Options{Anyway: true})
	fixture.Check(t, err)

	got, want := fixture.Decode(t, out).Std(0), sample(t).Std(0)
	right := 0
	for tile := range 256 {
		x, y := tile%16*permute.TileSide, tile/16*permute.TileSide
		cut := cropTo(x, y, x+permute.TileSide, y+permute.TileSide)
		if psnr(t, imgio.FromStd(cut(got)), imgio.FromStd(cut(want))) > 20 {
			right++
		}
	}
	if right < 185 || right > 200 {
		t.Errorf("%d tiles are right, and 192 were left", right)
	}
}
