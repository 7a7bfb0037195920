package imgio

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
)

func TestParseFormat(t *testing.T) {
	taken := map[string]Format{
		"png": PNG, ".PNG": PNG, "apng": PNG,
		"jpg": JPEG, "jpeg": JPEG, "jpe": JPEG,
		"tiff": TIFF, "tif": TIFF,
		"pgm": PGM, "ppm": PPM, "pnm": PNM,
		"gif": GIF, "bmp": BMP,
	}
	for extension, want := range taken {
		got, err := ParseFormat(extension)
		if got != want || err != nil {
			t.Errorf("%q: got %q and %v, want %q", extension, got, err, want)
		}
	}
	const list = "the formats are png, jpg, gif, bmp, tiff, pgm, ppm and pnm"
	for _, extension := range []string{"", ".", "..png", "mpo", "pbm", "webp", "heic", "dng", "pdf"} {
		_, err := ParseFormat(extension)
		if !errors.Is(err, ErrInexact) || !strings.HasSuffix(err.Error(), list) {
			t.Errorf("%q: %v", extension, err)
		}
	}
}

func TestExtensionsOfPictures(t *testing.T) {
	var read, refused []string
	for _, info := range Formats() {
		if info.Reads {
			read = append(read, info.Extensions...)
		} else {
			refused = append(refused, info.Extensions...)
		}
	}
	wantRead := strings.Fields("png apng jpg jpeg jpe mpo gif bmp tiff tif webp pgm ppm pnm pbm")
	if !slices.Equal(read, wantRead) {
		t.Errorf("read: %v", read)
	}
	wantRefused := strings.Fields("avif heic heif hif jxl jp2 jpx jpf j2k psd psb pam qoi " +
		"dng cr2 nef nrw arw sr2 pef srw 3fr iiq cr3 crw raf orf rw2 rwl x3f")
	if !slices.Equal(refused, wantRefused) {
		t.Errorf("refused: %v", refused)
	}
}

func TestFormatsReturnsACopy(t *testing.T) {
	changed := Formats()[0]
	changed.Extensions[0] = "changed"
	changed.Writes[0] = "changed"

	want := FormatInfo{Name: "PNG", Extensions: []string{"png", "apng"}, Reads: true, Writes: []Format{PNG}}
	if got := Formats()[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestRefusalsNameTheFormat(t *testing.T) {
	heads := map[string]string{
		"HEIC":               "\x00\x00\x00\x18ftypheic",
		"AVIF":               "\x00\x00\x00\x1cftypmif1\x00\x00\x00\x00avif",
		"BigTIFF":            "II+\x00\x08",
		"Photoshop's format": "8BPS\x00\x01",
		"PDF":                "%PDF-1.7",
	}
	for name, head := range heads {
		checkRefused(t, []byte(head), ErrUnsupported, name+" is not supported")
	}
	checkRefused(t, []byte("hello"), ErrUnsupported, "not a PNG, JPEG, GIF, BMP, TIFF, WebP or PGM/PPM image")
}

func TestAFormatIsExactOrSaysSo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyImage(t)
		for _, format := range allFormats {
			var file bytes.Buffer
			err := Encode(&file, m, &EncodeOptions{Format: format})
			if err == nil {
				if !sameColours(decoded(t, file.Bytes()), m) {
					t.Fatalf("%s changed the pixels", format)
				}
				continue
			}
			holdsEveryStill := format == PNG || format == TIFF
			if holdsEveryStill || !errors.Is(err, ErrInexact) || file.Len() > 0 {
				t.Fatalf("%s failed after %d bytes: %v", format, file.Len(), err)
			}

			var notes noteList
			lossy := encoded(t, m, &EncodeOptions{Format: format, Lossy: true, Note: notes.add})
			if len(notes) == 0 || decoded(t, lossy).Width != m.Width {
				t.Fatalf("%s lost something without a note", format)
			}
		}
	})
}

func TestEncodeHeedsTheTraits(t *testing.T) {
	wide := New(65536, 1, raster.Gray8)
	animation := New(1, 1, raster.Gray8)
	animation.Frames = slices.Repeat(animation.Frames, 2)
	tests := []struct {
		image  *Image
		format Format
		want   string
	}{
		{image: New(65501, 1, raster.Gray8), format: JPEG, want: "JPEG cannot hold a side of more than 65500 pixels"},
		{image: New(1, 65501, raster.Gray8), format: JPEG, want: "JPEG cannot hold a side of more than 65500 pixels"},
		{image: wide, format: GIF, want: "GIF cannot hold a side of more than 65535 pixels"},
		{image: animation, format: TIFF, want: "TIFF cannot hold the 2 frames of an animation"},
		{image: animation, format: PPM, want: "PPM cannot hold the 2 frames of an animation"},
	}
	for _, test := range tests {
		err := Encode(&bytes.Buffer{}, test.image, &EncodeOptions{Format: test.format, Lossy: true})
		if !errors.Is(err, ErrInexact) || err.Error() != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestEveryTruncationThatLosesPixelsIsAnError(t *testing.T) {
	m := pattern(9, 7, raster.Gray8, noise)
	for _, format := range allFormats {
		file := encoded(t, m, &EncodeOptions{Format: format, Lossy: true})
		whole := decoded(t, file)
		for n := range len(file) {
			got, err := Decode(bytes.NewReader(file[:n]), nil)
			if err != nil {
				continue
			}
			// A TIFF can spare the pointer to a next page, and a PNG, GIF or JPEG its last bytes.
			canSpare := format == TIFF || format == PNG || format == GIF || format == JPEG
			if !canSpare || !sameColours(got, whole) {
				t.Errorf("%s cut to %d of %d bytes was read", format, n, len(file))
			}
		}
	}
}

// imitations returns bytes that mean something elsewhere in a file.
func imitations() []string {
	list := []string{
		"BM", "CR", "CR\x02\x00\x10\x00\x00\x00", "\x00\x02RC", "RC\x00\x02", meta.EXIFPrefix, "ftypavif",
		" ", "\t", "\n", "\r", "\r\n", "# comment\n", "#", "255", "\ufeff", "\x00", "\x1a",
		"P5 1 1 255\n", "P6\n", "P1 1 1 0",
	}
	for _, c := range table {
		list = append(list, c.signatures...)
	}
	return list
}

func TestNoPixelsChangeHowAFileIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyImage(t)
		sequel := rapid.SampledFrom(imitations()).Draw(t, "sequel")
		usedBits := byte(m.MaxSample())
		for _, imitation := range imitations() {
			text := []byte(imitation + sequel)
			for i := range text {
				text[i] &= usedBits
			}
			copy(m.Row(m.Height-1), text) // a BMP begins with the last row
			copy(m.Pix(), text)
			for _, format := range []Format{TIFF, BMP, PGM, PPM} {
				checkExactOrRefused(t, m, format)
			}
		}
		// The other formats are slower to write, and they compress their first pixels.
		for _, format := range allFormats {
			checkExactOrRefused(t, m, format)
		}
	})
}

func checkExactOrRefused(t *rapid.T, m *Image, format Format) {
	var file bytes.Buffer
	err := Encode(&file, m, &EncodeOptions{Format: format})
	if errors.Is(err, ErrInexact) {
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	if !sameColours(decoded(t, file.Bytes()), m) {
		t.Fatalf("%s changed pixels that begin with %q", format, m.Row(0))
	}
}

func TestPictureKind(t *testing.T) {
	extensions := map[string]string{ // by a file's first bytes
		pngSignature:                 "png",
		"II*\x00":                    "tiff",
		"II+\x00\x08\x00":            "tiff",
		"\x00\x00\x00\x18ftypheic":   "heic",
		"\x00\x00\x00\x1cftypavif":   "avif",
		"\x00\x00\x00\x18ftypcrx ":   "cr3",
		"II\x1a\x00\x00\x00HEAPCCDR": "crw",
		"FUJIFILMCCD-RAW 0201":       "raf",
		"IIRO\x08\x00\x00\x00":       "orf",
		"IIU\x00\x18\x00\x00\x00":    "rw2",
		"FOVb\x02\x00\x02\x00":       "x3f",
		"\xff\x0a\xfa":               "jxl",
		"8BPS\x00\x01":               "psd",
		"P7\nWIDTH 1\n":              "pam",
		"qoif\x00\x00\x00\x01":       "qoi",
		"\x00\x00\x00\x0cjP  \r\n\x87\n\x00\x00\x00\x14ftypjp2 ": "jp2",
		"\x00\x00\x01\x00\x01\x00\x10\x10\x00\x00\x01\x00":       "ico",

		"":                                 "",
		"%PDF-1.7":                         "",
		"<svg ":                            "",
		"PK\x03\x04":                       "",
		"BMW sold more cars this year":     "",
		"P7\nis a bus stop":                "",
		"qoif is a signature":              "",
		"IIRO is a name":                   "",
		"\x00\x00\x01\x00ftypisom":         "",
		"\x00\x00\x00\x10ftypisom....avif": "",
		"\x00\x00\x00\x0cjP  \r\n\x87\n\x00\x00\x00\x14ftypmjp2": "",
	}
	for head, want := range extensions {
		name, got, isPicture := PictureKind([]byte(head))
		if got != want || isPicture != (want != "") || isPicture != (name != "") {
			t.Errorf("%q: got %q, %q and %v, want %q", head, name, got, isPicture, want)
		}
	}
	checkRefused(t, []byte("PK\x03\x04"), ErrArchive, "a zip archive is not supported")
	checkRefused(t, []byte("PK\x03\x04"), ErrUnsupported, "zip")
}
