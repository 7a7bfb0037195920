package envelope

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/internal/otherkeys"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// Each test here fails if one check behind a verdict is taken out.

func resultOfDecrypt(t *testing.T, file []byte, o Options) (Result, error) {
	return Decrypt(t.Context(), io.Discard, bytes.NewReader(file), key, &o)
}

// dotted changes one pixel of a lossless file, and keeps or strips its header.
func dotted(t *testing.T, file []byte, at image.Point, keep bool) []byte {
	m := fixture.Decode(t, file)
	m.Pix()[(at.Y*m.Width+at.X)*m.PixelSize()] ^= 1
	if !keep {
		m.Meta = nil
	}
	return fixture.PNG(t, m)
}

// nudged changes the mean of one block of a JPEG, and keeps its header.
func nudged(t *testing.T, file []byte, block int) []byte {
	blocks := blocksOf(t, file)
	blocks.Planes[0].DC[block]++
	return recoded(t, blocks, file)
}

func TestOnlyAnUnchangedFileIsIntactAndVerified(t *testing.T) {
	t.Parallel()
	png, jpeg := fixture.Read(t, samplePath), asJPEG(t, sample(t))
	regions := Options{Regions: regionsOf(t, "0,0,64x64")}
	for name, file := range map[string][]byte{
		"pixels":            encrypted(t, png, Options{}),
		"study":             encrypted(t, png, studyOptions(t)),
		"dct":               encrypted(t, jpeg, Options{}),
		"mosaic":            encrypted(t, png, mosaicOptions(t)),
		"regions":           encrypted(t, png, regions),
		"regions of a JPEG": encrypted(t, jpeg, regions),
		"seal":              sealed(t, png, "png"),
	} {
		result, err := resultOfDecrypt(t, file, Options{})
		_, intact, _ := Inspect(bytes.NewReader(file), nil)
		if err != nil || !result.Verified || !intact {
			t.Errorf("%s: verified %v, intact %v (%v)", name, result.Verified, intact, err)
		}

		changed := dotted(t, file, image.Pt(80, 80), true)
		if imgio.FormatOf(file) == imgio.JPEG {
			changed = nudged(t, file, 500)
		}
		result, _ = resultOfDecrypt(t, changed, Options{Anyway: true})
		_, intact, _ = Inspect(bytes.NewReader(changed), nil)
		if result.Verified || result.Identical || intact {
			t.Errorf("%s, changed: verified %v, identical %v, intact %v", name, result.Verified, result.Identical, intact)
		}
	}
}

func TestAFileWithNoChecksumIsNeverIntact(t *testing.T) {
	t.Parallel()
	png := fixture.Read(t, samplePath)
	for name, file := range map[string][]byte{
		"tiles in a JPEG":   encrypted(t, png, Options{Scheme: scheme(t, "tiles"), Format: imgio.JPEG}),
		"stripped regions":  withoutMetadata(t, encrypted(t, png, Options{Regions: regionsOf(t, "0,0,64x64")})),
		"a stripped mosaic": withoutMetadata(t, encrypted(t, png, mosaicOptions(t))),
	} {
		if _, intact, err := Inspect(bytes.NewReader(file), nil); intact || err != nil {
			t.Errorf("%s: intact %v (%v)", name, intact, err)
		}
	}
}

func TestAPictureWithARegionStillHiddenIsNotVerified(t *testing.T) {
	t.Parallel()
	file := encrypted(t, fixture.Read(t, samplePath), Options{Regions: regionsOf(t, "0,0,64x64;100,100,64x64")})
	for _, keep := range []bool{true, false} {
		result, err := resultOfDecrypt(t, dotted(t, file, image.Pt(130, 130), keep), Options{Anyway: true})
		if err != nil || result.Verified {
			t.Errorf("header %v: verified %v (%v)", keep, result.Verified, err)
		}
	}
}

// The checksum of the blocks is made of CRCs, so only the original's hash is proof.
func TestAJPEGThatFailsItsHashIsNotTheOriginal(t *testing.T) {
	t.Parallel()
	for _, o := range []Options{{}, {Regions: regionsOf(t, "0,0,64x64")}} {
		file := encrypted(t, asJPEG(t, sample(t)), o)
		h, hidden := headerOf(t, file)
		record, _ := hidden.Find("FILE")
		record[0] ^= 1
		line, err := h.Sign(mode.NewKey(key).For(h.Header), hidden, header.Origin{})
		fixture.Check(t, err)
		forged := withSegments(t, file, jpeg.Segment{Marker: markerComment, Data: []byte(line)})

		if _, err := resultOfDecrypt(t, forged, Options{}); !errors.Is(err, ErrEdited) {
			t.Errorf("%v: got %v", o.Regions, err)
		}
		result, err := resultOfDecrypt(t, forged, Options{Anyway: true})
		if err != nil || result.Verified || result.Identical {
			t.Errorf("%v, anyway: verified %v, identical %v (%v)", o.Regions, result.Verified, result.Identical, err)
		}
	}
}

func TestAConvertedJPEGIsNotTheOriginal(t *testing.T) {
	t.Parallel()
	file := encrypted(t, phonePhoto(t), Options{})
	for _, o := range []Options{{Format: imgio.PNG}, {Strip: true}} {
		if result, err := resultOfDecrypt(t, file, o); err != nil || !result.Verified || result.Identical {
			t.Errorf("%+v: verified %v, identical %v (%v)", o, result.Verified, result.Identical, err)
		}
	}
}

func TestNoiseThatIsWrittenAnywayIsCalledSo(t *testing.T) {
	t.Parallel()
	png := fixture.Read(t, samplePath)
	pixels, dct := encrypted(t, png, Options{}), encrypted(t, asJPEG(t, sample(t)), Options{})
	tiles := encrypted(t, png, Options{Scheme: scheme(t, "tiles"), Format: imgio.JPEG})
	for name, file := range map[string][]byte{
		"pixels, flipped":              edit(t, pixels, imgio.PNG, true, imaging.FlipH),
		"pixels, flipped and stripped": edit(t, pixels, imgio.PNG, false, imaging.FlipH),
		"tiny, flipped":                edit(t, moved(t, photo(t, 4, 4), key), imgio.PNG, true, imaging.FlipH),
		"dct, flipped":                 edit(t, dct, imgio.JPEG, true, imaging.FlipH),
		"tiles, flipped":               edit(t, tiles, imgio.JPEG, true, imaging.FlipH),
	} {
		if result, err := resultOfDecrypt(t, file, Options{Anyway: true}); err != nil || !result.LooksScrambled {
			t.Errorf("%s: looks scrambled %v (%v)", name, result.LooksScrambled, err)
		}
	}

	// A size allows a change, but not one that leaves noise.
	flipped := edit(t, pixels, imgio.PNG, true, imaging.FlipH)
	if _, err := resultOfDecrypt(t, flipped, Options{OriginalSize: image.Pt(256, 256)}); !errors.Is(err, ErrEdited) {
		t.Errorf("with a size: got %v", err)
	}
}

func TestNoPictureIsScrambledIntoALossyFile(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	_, err := Encrypt(t.Context(), &out, bytes.NewReader(fixture.Read(t, samplePath)), key, &Options{Format: imgio.JPEG})
	if !errors.Is(err, ErrLossy) || out.Len() > 0 {
		t.Errorf("wrote %d bytes (%v)", out.Len(), err)
	}
}

func TestAHeaderWithNoChecksumVerifiesNothing(t *testing.T) {
	t.Parallel()
	file := encrypted(t, fixture.Read(t, samplePath), studyOptions(t))
	h, _ := headerOf(t, file)
	h.Checksum = ""
	line, err := h.Sign(key, nil, header.Origin{})
	fixture.Check(t, err)
	m := fixture.Decode(t, file)
	m.Meta = header.Carrier(imgio.PNG, line)
	if result, err := resultOfDecrypt(t, fixture.PNG(t, m), Options{Anyway: true}); err != nil || result.Verified {
		t.Errorf("verified %v (%v)", result.Verified, err)
	}
}

func TestLostFramesAreNamed(t *testing.T) {
	t.Parallel()
	m := fixture.Decode(t, encrypted(t, fixture.PNG(t, randomImage(9, 9, 3, "rgb8")), studyOptions(t)))
	m.Frames = m.Frames[:2]
	_, err := resultOfDecrypt(t, fixture.PNG(t, m), Options{})
	if !errors.Is(err, ErrEdited) || !strings.Contains(err.Error(), "from 3 frames to 2") {
		t.Errorf("got %v", err)
	}
}

func TestStudyRegionsThatACropHasMovedAreCalledNoise(t *testing.T) {
	t.Parallel()
	o := Options{Scheme: scheme(t, "default"), Regions: regionsOf(t, "40,40,120x120")}
	moved := edit(t, encrypted(t, fixture.Read(t, samplePath), o), imgio.PNG, true, cropTo(0, 37, 256, 256))
	if result, err := resultOfDecrypt(t, moved, Options{Anyway: true}); err != nil || !result.LooksScrambled {
		t.Errorf("looks scrambled %v (%v)", result.LooksScrambled, err)
	}
}

// Without a header, grey pixels in RGBA would be taken for grey with alpha.
func TestAColourPictureThatComesOutGreyIsNotWrittenAsBMP(t *testing.T) {
	t.Parallel()
	o := Options{Scheme: scheme(t, "xor"), Format: imgio.BMP}
	grey, _ := randomImage(4, 4, 1, "graya8").Convert(header.LayoutNamed("rgba8"))
	plain, err := Invert(t.Context(), grey, key, o.Scheme)
	fixture.Check(t, err)
	_, err = Encrypt(t.Context(), io.Discard, bytes.NewReader(fixture.PNG(t, plain)), key, &o)
	if !errors.Is(err, imgio.ErrInexact) {
		t.Errorf("got %v", err)
	}
}

// Every permutation leaves one colour as it is, but a mask does not.
func TestOneColourIsNoProofOfAMasksSeed(t *testing.T) {
	t.Parallel()
	blank := fixture.PNG(t, imgio.New(60, 60, header.LayoutNamed("rgb8")))
	if _, err := resultOfDecrypt(t, blank, Options{Scheme: scheme(t, "xor")}); !errors.Is(err, ErrNoPicture) {
		t.Errorf("got %v", err)
	}
}

// Chance puts one of several wrong keys ahead, by a little.
func TestAnotherKeyIsTakenOnlyIfItLeadsClearly(t *testing.T) {
	t.Parallel()
	o := studyOptions(t)
	tiny := photo(t, 4, 4)
	file := withoutMetadata(t, encrypted(t, fixture.PNG(t, tiny), o))
	ctx := otherkeys.With(t.Context(), func() (keys []permute.Key) {
		for i := range 200 {
			keys = append(keys, permute.NewKey(fmt.Sprint("other", i)))
		}
		return keys
	})
	var given, withOthers bytes.Buffer
	wrong := permute.NewKey("43")
	_, err := Decrypt(t.Context(), &given, bytes.NewReader(file), wrong, &o)
	fixture.Check(t, err)
	_, err = Decrypt(ctx, &withOthers, bytes.NewReader(file), wrong, &o)
	if err != nil || !bytes.Equal(given.Bytes(), withOthers.Bytes()) {
		t.Errorf("another key was taken (%v)", err)
	}
}
