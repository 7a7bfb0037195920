package envelope

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/keycost"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute/internal/fixture"
)

const heic = "\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic and the rest"

func turnedPNG(t fixture.T) []byte {
	exif := bytes.TrimPrefix(orientationSegment(6)[0].Data, []byte("Exif\x00\x00"))
	return fixture.PNG(t, sample(t).WithMeta(imgio.Metadata{{Type: "eXIf", Data: exif}}))
}

// animated gives each frame a delay that a GIF can hold.
func animated(m *imgio.Image) *imgio.Image {
	for i := range m.Frames {
		m.Frames[i].Delay = [2]uint16{10, 100}
	}
	return m
}

func TestWhatWouldNotComeBackIsSealed(t *testing.T) {
	t.Parallel()
	png, tiff := fixture.Read(t, samplePath), saved(t, sample(t), imgio.TIFF)
	captioned := sample(t).WithMeta(imgio.Metadata{imgio.TextChunk("Title", "a caption")})
	withSignature := slices.Concat(png[:len(png)-12], []byte("\x00\x00\x00\x00dSIG"),
		binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte("dSIG"))), png[len(png)-12:])

	// This BMP has two pixels of 32 bits, and does not say that their last bytes are alpha.
	paddedBMP, err := binary.Append([]byte("BM"), binary.LittleEndian,
		[]uint32{62, 0, 54, 40, 2, 1, 32<<16 | 1, 0, 8, 0, 0, 0, 0, 0x10203040, 0x50607080})
	fixture.Check(t, err)
	for name, c := range map[string]struct {
		file               []byte
		options            Options
		extension, because string
	}{
		"an animation":         {file: fixture.PNG(t, randomImage(9, 9, 3, "rgb8")), extension: "png", because: "frames"},
		"a HEIC":               {file: []byte(heic), extension: "heic", because: "HEIC"},
		"a HEIC with its name": {file: []byte(heic), options: Options{Extension: ".HEIF"}, extension: "HEIF", because: "HEIC"},
		"an orientation":       {file: turnedPNG(t), extension: "png", because: "would lose"},
		"bytes after a TIFF":   {file: append(tiff, "not of the picture"...), extension: "tiff", because: "no part"},
		"a signature":          {file: withSignature, extension: "png", because: "lose"},
		"a fourth sample":      {file: paddedBMP, extension: "bmp", because: "samples"},
		"a PNG with no end":    {file: png[:len(png)-12], extension: "png", because: "rules"},
		"a JPEG into a PNG":    {file: phonePhoto(t), options: Options{Format: imgio.PNG}, extension: "jpg", because: "format"},
		"a caption into a BMP": {
			file: fixture.PNG(t, captioned), options: Options{Format: imgio.BMP}, extension: "png", because: "metadata",
		},
	} {
		for _, src := range []io.Reader{bytes.NewReader(c.file), io.MultiReader(bytes.NewReader(c.file))} {
			var file, out bytes.Buffer
			result, err := Encrypt(t.Context(), &file, src, key, &c.options)
			if err != nil || !result.Sealed || result.Notes != nil || !strings.Contains(result.Because, c.because) {
				t.Errorf("%s: %+v, %v", name, result, err)
			}
			if result.Extension != string(cmp.Or(c.options.Format, imgio.PNG)) {
				t.Errorf("%s is written as %q", name, result.Extension)
			}
			result, err = Decrypt(t.Context(), &out, &file, key, nil)
			if err != nil || !bytes.Equal(out.Bytes(), c.file) || result.Extension != c.extension {
				t.Errorf("%s comes back as %q (%v)", name, result.Extension, err)
			}
		}
	}
}

func TestWhatIsNoSoundPictureIsStillAnError(t *testing.T) {
	t.Parallel()
	png := fixture.Read(t, samplePath)
	for file, want := range map[string]error{
		"%PDF-1.7 and the rest":             imgio.ErrUnsupported,
		"<svg></svg>":                       imgio.ErrUnsupported,
		"a letter":                          imgio.ErrUnsupported,
		string(png[:len(png)/2]):            imgio.ErrMalformed,
		string(asJPEG(t, sample(t))[:3000]): imgio.ErrMalformed,
	} {
		var out bytes.Buffer
		_, err := Encrypt(t.Context(), &out, strings.NewReader(file), key, nil)
		if !errors.Is(err, want) || out.Len() > 0 {
			t.Errorf("%.10q: %v", file, err)
		}
	}
}

func TestAskingForThePictureNamesWhatIsLost(t *testing.T) {
	t.Parallel()
	tiff := append(saved(t, sample(t), imgio.TIFF), "not of the picture"...)
	for _, o := range []Options{{Strip: true}, {Frame: 1}, {Regions: regionsOf(t, "9,9,60x60")}} {
		_, result := encryptedWithResult(t, tiff, o)
		if result.Sealed || len(result.Notes) != 1 || !strings.Contains(result.Notes[0].Text, "no part") {
			t.Errorf("%+v: %+v", o, result)
		}
		_, err := Encrypt(t.Context(), io.Discard, strings.NewReader(heic), key, &o)
		if !errors.Is(err, imgio.ErrUnsupported) {
			t.Errorf("%+v, a HEIC: %v", o, err)
		}
	}
	animation := fixture.PNG(t, animated(randomImage(9, 9, 3, "gray4")))
	for _, o := range []Options{{Format: imgio.GIF}, studyOptions(t), mosaicOptions(t)} {
		if _, result := encryptedWithResult(t, animation, o); result.Sealed || result.Frames != 3 {
			t.Errorf("%+v: %+v", o, result)
		}
	}
}

func TestASealedPictureIsConvertedIfItCanBeRead(t *testing.T) {
	t.Parallel()
	file := encrypted(t, turnedPNG(t), Options{})
	out, _, err := decrypt(t, file, key, Options{Format: imgio.BMP})
	upright := fixture.Decode(t, turnedPNG(t))
	if err != nil || imgio.FormatOf(out) != imgio.BMP || !samePixels(fixture.Decode(t, out), upright) {
		t.Errorf("got a %s (%v)", imgio.FormatOf(out), err)
	}
	if out, _, err := decrypt(t, file, key, Options{Format: imgio.PNG}); err != nil || !bytes.Equal(out, turnedPNG(t)) {
		t.Errorf("its own format gives other bytes (%v)", err)
	}
	out, notes, err := decrypt(t, encrypted(t, []byte(heic), Options{}), key, Options{Format: imgio.PNG})
	if err != nil || string(out) != heic || !strings.Contains(notes, "not converted") {
		t.Errorf("a HEIC: %v %s", err, notes)
	}
}

func TestASealShowsOnlyAClassOfLength(t *testing.T) {
	t.Parallel()
	var classes []int
	for size := 0; size < 60_000; size += 300 {
		file := sealed(t, make([]byte, size), strings.Repeat("x", size%7))
		classes = append(classes, int(binary.BigEndian.Uint64(fixture.Decode(t, file).Pix()[lengthAt:])))
	}
	classes = slices.Compact(classes)
	for i := range classes[1:] {
		if step := float64(classes[i+1]) / float64(classes[i]); step < 1.07 || step > 1.09 {
			t.Fatalf("the lengths are %v", classes)
		}
	}
	const size = 3_000_000
	if got := len(sealed(t, make([]byte, size), "")); got > size+size/10+50_000 {
		t.Errorf("%d bytes become %d", size, got)
	}
}

func TestPaddingIsNeverTakenForThePartOfAFile(t *testing.T) {
	t.Parallel()
	for _, content := range []string{"", "\x00\x00", "\x80", "a\x80\x00", "\n\n"} {
		file := sealed(t, []byte(content), "")
		if out, _, err := decrypt(t, file, key, Options{}); err != nil || string(out) != content {
			t.Errorf("%q comes back as %q (%v)", content, out, err)
		}
		m := fixture.Decode(t, file)
		m.Pix()[versionAt] = 1
		if _, _, err := decrypt(t, fixture.PNG(t, m), key, Options{}); !errors.Is(err, ErrEdited) {
			t.Errorf("%q, called seal 1: %v", content, err)
		}
	}
}

func TestAnUnaskedSealIsQuickerAndNoQuickerThanThat(t *testing.T) {
	keycost.Real(t)
	m := fixture.Decode(t, encrypted(t, []byte(heic), Options{}))
	if !regexp.MustCompile(`\n-> scrypt \S+ 15\n`).Match(m.Pix()) {
		t.Errorf("the age file begins %q", m.Pix()[payloadAt:][:70])
	}
}

// Samples and metadata are compared by independent readers in package imgio.
func TestEverySoundFileComesBackWithNoWarning(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	counts := map[string]int{}
	var names []string
	for _, pattern := range []string{"*/*", "../faults/*/*", "../cases/*/*"} {
		names = append(names, fixture.Corpus(t, pattern)...)
	}
	for _, name := range names {
		original, err := os.ReadFile(name)
		_, _, isPicture := imgio.PictureKind(original[:min(len(original), imgio.HeadSize)])
		if err != nil || !isPicture { // It may be a folder.
			continue
		}
		var file, out bytes.Buffer
		result, err := Encrypt(t.Context(), &file, bytes.NewReader(original), key, nil)
		if errors.Is(err, imgio.ErrMalformed) || errors.Is(err, imgio.ErrTooLarge) {
			t.Logf("%s: %v", name, err)
			counts["refused"]++
			continue
		}
		fixture.Check(t, err)
		back, err := Decrypt(t.Context(), &out, &file, key, nil)
		fixture.Check(t, err)
		isLoss := func(note imgio.Note) bool {
			return note.Kind == imgio.NoteLeftOut || note.Kind == imgio.NoteInexact || note.Kind == NoteDecoded
		}
		if notes := slices.Concat(result.Notes, back.Notes); slices.ContainsFunc(notes, isLoss) {
			t.Errorf("%s: %v", name, notes)
		}
		if bytes.Equal(out.Bytes(), original) {
			counts[result.Mode()+", byte for byte"]++
			continue
		}
		counts[result.Mode()]++
		want, got := fixture.Decode(t, original), fixture.Decode(t, out.Bytes())
		if imgio.FormatOf(out.Bytes()) != imgio.FormatOf(original) || !samePixels(got, want) || back.Identical {
			t.Errorf("%s comes back as another %s", name, imgio.FormatOf(out.Bytes()))
		}
	}
	t.Log(counts)
}

func TestAJPEGThatHoldsTooMuchForAHeaderIsSealed(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	video := make([]byte, 50<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(video)
	original := append(asJPEG(t, sample(t)), video...)
	file, result := encryptedWithResult(t, original, Options{})
	out, _, err := decrypt(t, file, key, Options{})
	if err != nil || !result.Sealed || result.Extension != "png" || !bytes.Equal(out, original) {
		t.Errorf("%+v, %v", result, err)
	}
}
