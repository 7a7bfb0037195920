package envelope

import (
	"bytes"
	"context"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
)

// imitations are bytes that a reader might take for something other than pixels.
var imitations = []string{
	"", "CR\x02\x00", "II*\x00", "MM\x00*", "\x89PNG\r\n\x1a\n", "\xff\xd8\xff", "GIF89a", "BM", "RIFF",
	"P6\n1 1\n255\n", "\n\n", " \t\r", "# comment\n", "scramble/1 ", "\x00\x00\x00\x00",
	sealMagic + "\x01", string(make([]byte, payloadAt)) + ageMagic,
}

// imitating changes an image so that it begins with some bytes once it is scrambled.
func imitating(t *rapid.T, m *imgio.Image, s permute.Scheme, imitation string) *imgio.Image {
	scrambled, err := Apply(context.Background(), m, key, s)
	fixture.Check(t, err)
	if imitation == "" || scrambled.Depth < 8 {
		return m
	}
	copy(scrambled.Pix(), imitation)
	m, err = Invert(context.Background(), scrambled, key, s)
	fixture.Check(t, err)
	return m
}

// losslessFormats are all that are written but JPEG, which promises no exact pixels.
func losslessFormats() []imgio.Format {
	var formats []imgio.Format
	for _, info := range imgio.Formats() {
		if info.Name != "JPEG" {
			formats = append(formats, info.Writes...)
		}
	}
	return formats
}

func TestWhatEncryptWritesDecryptRestores(t *testing.T) {
	for _, format := range losslessFormats() {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			written := 0
			rapid.Check(t, func(t *rapid.T) {
				o := Options{Format: format}
				if rapid.IntRange(0, 4).Draw(t, "has a scheme") > 0 {
					o.Scheme = drawScheme(t)
				}
				m := drawImage(t)
				// PGM holds only one grey frame, which few drawn images are.
				if format == imgio.PGM && rapid.Bool().Draw(t, "is grey") {
					m = randomImage(m.Width, m.Height, 1, "gray8")
				}
				m = imitating(t, m, o.Scheme, rapid.SampledFrom(imitations).Draw(t, "imitation"))
				if rapid.IntRange(0, 7).Draw(t, "is a mosaic") == 7 {
					o.Scheme = scheme(t, "mosaic")
				}

				var file bytes.Buffer
				_, err := Encrypt(context.Background(), &file, bytes.NewReader(fixture.PNG(t, m)), key, &o)
				if errors.Is(err, imgio.ErrInexact) && file.Len() == 0 {
					return
				}
				fixture.Check(t, err)
				written++

				// These images are noise, and only a header can vouch for that.
				out, notes, err := decrypt(t, file.Bytes(), key, Options{Scheme: o.Scheme, Anyway: format == imgio.BMP})
				fixture.Check(t, err)
				if !samePixels(fixture.Decode(t, out), m) {
					t.Fatalf("%s came back with other colours: %s", m.Type(), notes)
				}
			})
			if written == 0 {
				t.Error("every image was refused")
			}
		})
	}
}

func TestGreyComesBackFromBMP(t *testing.T) {
	for _, typeName := range []string{"gray1", "gray8", "graya8"} {
		for _, text := range []string{"xor", "diffuse", "default,xor,tiles"} {
			m := randomImage(30, 30, 1, typeName)
			o := Options{Scheme: scheme(t, text), Format: imgio.BMP}
			out, _, err := decrypt(t, encrypted(t, fixture.PNG(t, m), o), key, Options{Scheme: o.Scheme, Anyway: true})
			if err != nil || !sameColours(fixture.Decode(t, out), m) {
				t.Errorf("%s, %s: the colours differ (%v)", typeName, text, err)
			}
		}
	}
}

func TestASealedImageThatDidNotMoveIsNotWrittenAsBMP(t *testing.T) {
	file := fixture.PNG(t, forgedSeal(make([]byte, 300)))
	o := Options{Scheme: scheme(t, "blocks,block=1"), Format: imgio.BMP}
	_, err := Encrypt(t.Context(), new(bytes.Buffer), bytes.NewReader(file), key, &o)
	if !errors.Is(err, imgio.ErrInexact) {
		t.Errorf("got %v", err)
	}
}
