package imgio

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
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
	wantRefused := strings.Fields("avif heic heif jxl jp2 psd dng")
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

func TestWithoutLayout(t *testing.T) {
	var meta Metadata
	for _, chunkType := range []string{"bKGD", "gAMA", "hIST", "sBIT", "PLTE", "mxVl", "tEXt"} {
		meta = append(meta, Chunk{Type: chunkType})
	}
	before := slices.Clone(meta)

	want := Metadata{{Type: "gAMA"}, {Type: "tEXt"}}
	if got := meta.WithoutLayout(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	if !reflect.DeepEqual(meta, before) {
		t.Errorf("the receiver became %v", meta)
	}
}
