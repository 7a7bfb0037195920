package envelope

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"filippo.io/age"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
)

func sealed(t *testing.T, file []byte, extension string) []byte {
	var out bytes.Buffer
	_, err := Seal(&out, bytes.NewReader(file), extension, key, nil)
	fixture.Check(t, err)
	return out.Bytes()
}

// These are from docs/format.md.
const (
	sealMagic = "scramble-sealed"
	ageMagic  = "age-encryption.org/v1"
	versionAt = 15
	sumAt     = 16
	lengthAt  = 48
	payloadAt = 56
)

// forgedSeal returns a sealed image of one row whose hash is right, whatever it holds.
func forgedSeal(payload []byte) *imgio.Image {
	m := imgio.New((payloadAt+len(payload)+2)/3, 1, header.LayoutNamed("rgb8"))
	samples := m.Pix()
	copy(samples, sealMagic+"\x02")
	binary.BigEndian.PutUint64(samples[lengthAt:], uint64(len(payload)))
	copy(samples[payloadAt:], payload)
	sum := sha256.Sum256(samples[lengthAt:])
	copy(samples[sumAt:], sum[:])
	return m
}

// This test uses nothing of ours to open the image: only docs/format.md, image/png and age.
func TestAgeOpensASealedImage(t *testing.T) {
	t.Parallel()
	jpeg := encrypted(t, fixture.Read(t, samplePath), Options{Scheme: scheme(t, "tiles"), Format: imgio.JPEG})
	img, err := png.Decode(bytes.NewReader(sealed(t, jpeg, ".jpg")))
	fixture.Check(t, err)
	var samples []byte
	for i, v := range img.(*image.RGBA).Pix {
		if i%4 != 3 {
			samples = append(samples, v)
		}
	}
	if string(samples[:16]) != "scramble-sealed\x02" || [32]byte(samples[16:48]) != sha256.Sum256(samples[48:]) {
		t.Fatal("the prefix is not as documented")
	}
	identity, err := age.NewScryptIdentity("42")
	fixture.Check(t, err)
	length := binary.BigEndian.Uint64(samples[48:])
	r, err := age.Decrypt(bytes.NewReader(samples[56:][:length]), identity)
	fixture.Check(t, err)
	if plain, err := io.ReadAll(r); err != nil || strings.TrimRight(string(plain), "\x00") != "\njpg\n"+string(jpeg)+"\x80" {
		t.Errorf("age gives %d bytes, %v", len(plain), err)
	}
}

func TestSealedFilesComeBack(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		size                     int
		extension, wantExtension string
	}{
		{size: 0, extension: "../x", wantExtension: "bin"},
		{size: 100_000_000, extension: "HEIC", wantExtension: "HEIC"},
	} {
		if !slow.On() && c.size > 0 {
			continue
		}
		file := make([]byte, c.size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(file)
		var out bytes.Buffer
		result, err := Decrypt(t.Context(), &out, bytes.NewReader(sealed(t, file, c.extension)), key, nil)
		if err != nil || !bytes.Equal(out.Bytes(), file) || result.Extension != c.wantExtension || !result.Sealed {
			t.Errorf("%d bytes: %+v, %v", c.size, result, err)
		}
	}
}

// A pipe cannot tell its size, and a long one is met in another way than a short one.
func TestSealingFromAPipe(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	file := make([]byte, 17<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(file)
	var image bytes.Buffer
	_, err := Seal(&image, io.MultiReader(bytes.NewReader(file)), "", key, nil)
	fixture.Check(t, err)
	if out, _, err := decrypt(t, image.Bytes(), key, Options{}); err != nil || !bytes.Equal(out, file) {
		t.Errorf("%d bytes came back (%v)", len(out), err)
	}
}

func TestSealedImageUnderAttack(t *testing.T) {
	t.Parallel()
	file := sealed(t, []byte("a short secret"), "txt")
	m := fixture.Decode(t, file)
	for i := range m.Pix() {
		if i > 400 && i < len(m.Pix())-200 && i%50 > 0 { // These are all alike: ciphertext of the padding.
			continue
		}
		changed := m.Clone()
		changed.Pix()[i] ^= 2
		if _, _, err := decrypt(t, fixture.PNG(t, changed), key, Options{Anyway: true}); !errors.Is(err, ErrEdited) {
			t.Fatalf("byte %d changed: %v", i, err)
		}
	}
	if _, _, err := decrypt(t, file, permute.NewKey("43"), Options{}); !errors.Is(err, ErrWrongKey) {
		t.Errorf("wrong seed: %v", err)
	}
	// A forger can mend the hash, and is then stopped by age.
	payload := m.Pix()[payloadAt:][:binary.BigEndian.Uint64(m.Pix()[lengthAt:])]
	forged := func(payload []byte) error {
		_, _, err := decrypt(t, fixture.PNG(t, forgedSeal(payload)), key, Options{})
		return err
	}
	costly := bytes.Replace(payload, []byte(" 1\n"), []byte(" 21\n"), 1)
	if err := forged(costly); err == nil || !strings.Contains(err.Error(), "work factor") {
		t.Errorf("a huge work factor: %v", err)
	}
	payload[len(payload)-1] ^= 1
	if !errors.Is(forged(payload), ErrEdited) {
		t.Error("a forged payload was not refused")
	}
	_, err := Seal(io.Discard, bytes.NewReader(make([]byte, 4000)), "", key, &Options{MaxPixels: 1000})
	if !errors.Is(err, imgio.ErrTooLarge) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestSealSurvivesStripping(t *testing.T) {
	t.Parallel()
	file := fixture.Resave(t, sealed(t, []byte("a short secret"), "txt"), "convert", "IN", "-strip", "OUT.png")
	if out, _, err := decrypt(t, file, key, Options{}); err != nil || string(out) != "a short secret" {
		t.Errorf("%q, %v", out, err)
	}
}

// age checks its last 64 KiB at once, and the others only as they are read.
func TestAForgedBeginningOfALongSealIsRefused(t *testing.T) {
	t.Parallel()
	samples := fixture.Decode(t, sealed(t, make([]byte, 100_000), "txt")).Pix()
	payload := samples[payloadAt:][:binary.BigEndian.Uint64(samples[lengthAt:])]
	payload[1000] ^= 1
	if _, _, err := decrypt(t, fixture.PNG(t, forgedSeal(payload)), key, Options{}); !errors.Is(err, ErrEdited) {
		t.Errorf("got %v", err)
	}
}
