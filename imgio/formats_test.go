package imgio

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var allFormats = []Format{PNG, TIFF, BMP, PGM, PPM, PNM, JPEG, GIF}

func TestAFormatIsExactOrSaysSo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyImage(t)
		for _, format := range allFormats {
			var file bytes.Buffer
			err := Encode(&file, m, &EncodeOptions{Format: format})
			if err == nil && sameColours(decoded(t, file.Bytes()), m) {
				continue
			}
			if !errors.Is(err, ErrInexact) || file.Len() > 0 || format == PNG || format == TIFF {
				t.Fatalf("%s changed the pixels, with error %v", format, err)
			}
			notes := 0
			if got := decoded(t, encoded(t, m, &EncodeOptions{Format: format, Lossy: true, Note: func(string) { notes++ }})); notes == 0 || got.Width != m.Width {
				t.Fatalf("%s lost something without a note", format)
			}
		}
	})
}

func TestEveryTruncationIsAnError(t *testing.T) {
	m := pattern(9, 7, Layout{Color: Gray, Depth: 8}, 0)
	for _, format := range allFormats {
		file := encoded(t, m, &EncodeOptions{Format: format, Lossy: true})
		whole := decoded(t, file)
		for n := range len(file) {
			// A TIFF can spare the pointer to a next page.
			if got, err := Decode(bytes.NewReader(file[:n]), nil); err == nil && (format != TIFF || !sameColours(got, whole)) {
				t.Errorf("%s cut to %d of %d bytes was read", format, n, len(file))
			}
		}
	}
}

// declaring returns a tiny file that claims to be side×side.
func declaring(t *testing.T, format Format, side int) []byte {
	file := encoded(t, pattern(8, 8, Layout{Color: Gray, Depth: 8}, 0), &EncodeOptions{Format: format, Lossy: true})
	put := func(order byteOrder, at ...int) {
		for _, i := range at {
			order.PutUint16(file[i:], uint16(side))
		}
	}
	switch format {
	case PNG:
		put(be, 18, 22)
		endChunk(file[8:29], 0)
	case JPEG:
		at := bytes.Index(file, []byte{0xff, 0xc0})
		put(be, at+5, at+7)
	case GIF:
		at := bytes.Index(file, []byte(",\x00\x00\x00\x00\x08"))
		put(le, 6, 8, at+5, at+7)
	case BMP:
		put(le, 18, 22)
	case TIFF:
		put(le, 8+64+2+8, 8+64+2+12+8)
	default:
		file = bytes.Replace(file, []byte("8 8"), fmt.Append(nil, side, side), 1)
	}
	return file
}

func TestATinyFileCannotDemandMemory(t *testing.T) {
	for _, format := range allFormats {
		for side, want := range map[int]error{60000: ErrTooLarge, 9000: ErrMalformed} {
			file := declaring(t, format, side)
			var err error
			allocated := allocatedBy(func() { _, err = Decode(bytes.NewReader(file), nil) })
			if !errors.Is(err, want) || allocated > 1<<20 {
				t.Errorf("%s of side %d: %d bytes allocated, %v", format, side, allocated, err)
			}
		}
	}
}

func TestAValidTinyFileCannotEither(t *testing.T) {
	const onePixelOn20000Squared = "GIF89a\x20\x4e\x20\x4e\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"
	if _, err := Decode(strings.NewReader(onePixelOn20000Squared), nil); !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
}

func TestLimits(t *testing.T) {
	m := pattern(10, 10, Layout{Color: Gray, Depth: 8}, 0)
	m.Frames = slices.Repeat(m.Frames, 3)
	for _, format := range []Format{PNG, GIF} {
		file := encoded(t, m, &EncodeOptions{Format: format})
		for limit, want := range map[int64]error{299: ErrTooLarge, 300: nil} {
			if _, err := Decode(bytes.NewReader(file), &DecodeOptions{MaxPixels: limit}); !errors.Is(err, want) {
				t.Errorf("%s, limit %d: %v", format, limit, err)
			}
		}
	}
	m.Meta = Metadata{{"tEXt", make([]byte, MaxMetadata)}}
	if _, err := Decode(bytes.NewReader(encoded(t, m, nil)), nil); err == nil || !strings.Contains(err.Error(), "metadata") {
		t.Errorf("too much metadata: %v", err)
	}
	bomb := Chunk{"zTXt", append([]byte("a\x00\x00"), deflate(make([]byte, MaxMetadata+1))...)}
	if keyword, text := bomb.Text(); keyword != "" || text != "" {
		t.Error("text past the limit was inflated")
	}
}

func TestRefusalsNameTheFormat(t *testing.T) {
	for head, want := range map[string]string{
		"\x00\x00\x00\x18ftypheic": "HEIC", "\x00\x00\x00\x1cftypavif": "AVIF", "II+\x00\x08": "BigTIFF", "hello": "not a PNG",
		"RIFF\x0c\x00\x00\x00WEBPANIM\x00\x00\x00\x00": "animated WebP",
	} {
		if _, err := Decode(strings.NewReader(head), nil); !errors.Is(err, ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestPNMSpellings(t *testing.T) {
	for _, text := range []string{
		"P2 3 1 255 0 51 255", "P2\r\n# made by hand\r\n3 1\r\n255\r\n0\t51\t255\r\n\r\n", "\ufeffP2\n3 1\n5\n0 1 5\n",
		"P5 3 1 255\n\x00\x33\xff", "P5\r\n3 1\r\n255\r\n\x00\x33\xff", "P5 3 1 255\n\x00\x33\xff\n",
	} {
		if got := decoded(t, []byte(text)).Pix(); !bytes.Equal(got, []byte{0, 51, 255}) {
			t.Errorf("%q: %v", text, got)
		}
	}
	for _, text := range []string{"P1 3 1 101", "P4 3 1\n\xa0"} {
		if got := decoded(t, []byte(text)).Pix(); !bytes.Equal(got, []byte{0, 1, 0}) {
			t.Errorf("%q: %v", text, got)
		}
	}
	for text, want := range map[string]error{"P2 1 1 9 10": ErrMalformed, "P2 1 1 9 1 2": ErrMalformed, "P2 1 1 9 1 P2 1 1 9 2": ErrFrame} {
		if _, err := Decode(strings.NewReader(text), nil); !errors.Is(err, want) {
			t.Errorf("%q: %v", text, err)
		}
	}
	tenBit := []byte("P5\n2 1\n1023\n\x00\x07\x03\xfe")
	if got := encoded(t, decoded(t, encoded(t, decoded(t, tenBit), nil)), &EncodeOptions{Format: PGM}); !bytes.Equal(got, tenBit) {
		t.Errorf("ten-bit samples came back as %q", got)
	}
}

func TestAnimationIsComposited(t *testing.T) {
	colours := color.Palette{color.RGBA{}, color.RGBA{R: 10, A: 255}, color.RGBA{R: 20, A: 255}, color.RGBA{R: 30, A: 255}}
	frame := func(x int, pix ...byte) *image.Paletted {
		return &image.Paletted{Pix: pix, Stride: len(pix), Rect: image.Rect(x, 0, x+len(pix), 1), Palette: colours}
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &gif.GIF{
		Image:    []*image.Paletted{frame(0, 1, 1, 1), frame(1, 2, 0), frame(0, 3), frame(2, 2)},
		Disposal: []byte{gif.DisposalNone, gif.DisposalPrevious, gif.DisposalBackground, gif.DisposalNone},
		Delay:    []int{5, 10, 15, 20}, LoopCount: 2,
	}); err != nil {
		t.Fatal(err)
	}
	m := decoded(t, file.Bytes())
	for i, want := range [][3]byte{{10, 10, 10}, {10, 20, 10}, {30, 10, 10}, {0, 10, 20}} {
		if f := m.Frames[i]; [3]byte{f.Pix[0], f.Pix[4], f.Pix[8]} != want || f.Delay != [2]uint16{uint16(5 * (i + 1)), 100} {
			t.Errorf("frame %d: %v", i, f)
		}
	}
	for _, format := range []Format{PNG, GIF} {
		if again := decoded(t, encoded(t, m, &EncodeOptions{Format: format})); m.Plays != 3 || !reflect.DeepEqual(again, m) {
			t.Errorf("through %s: %+v", format, again)
		}
	}
	if third, err := Decode(&file, &DecodeOptions{Frame: 3}); err != nil || len(third.Frames) != 1 || third.Pix()[0] != 30 {
		t.Errorf("frame 3: %v", err)
	}
	if err := Encode(&file, m, &EncodeOptions{Format: TIFF, Lossy: true}); !errors.Is(err, ErrInexact) {
		t.Errorf("frames were dropped: %v", err)
	}
}

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestPagesOfUnequalSizeCountTowardsTheLimit(t *testing.T) {
	const pages = "P2 3 1 9 1 2 3 P2 1 1 9 4"
	for limit, want := range map[int64]error{3: ErrTooLarge, 4: nil} {
		if _, err := Decode(strings.NewReader(pages), &DecodeOptions{MaxPixels: limit, Frame: 1}); !errors.Is(err, want) {
			t.Errorf("limit %d: %v", limit, err)
		}
	}
}
