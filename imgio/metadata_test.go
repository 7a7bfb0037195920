package imgio

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const (
	tagProcessingMethod = 27
	positionMethod      = "ASCII\x00\x00\x00MANUAL"
)

// exifChunk returns EXIF with an orientation, a camera and a GPS directory.
func exifChunk(order byteOrder, code int) Chunk {
	gps := directory{order: order}
	gps.setBytes(tagProcessingMethod, typeUndefined, []byte(positionMethod))

	d := directory{order: order, file: gps.asEXIF()}
	d.set(tagOrientation, typeShort, uint32(code))
	d.set(tagGPS, typeLong, tiffHeaderSize)
	d.setBytes(tagMake, typeASCII, []byte("Pinhole\x00"))
	return Chunk{Type: "eXIf", Data: d.asEXIF()}
}

// Digits are drawn as blocks of grey, which JPEG keeps well enough to be read.
const (
	digitSide = 8
	digitGrey = 40 // for each unit
)

// drawDigits returns 1 2 3 over 4 5 6.
func drawDigits() *Image {
	m := New(3*digitSide, 2*digitSide, gray8)
	for y := range m.Height {
		for x := range m.Width {
			digit := 1 + x/digitSide + 3*(y/digitSide)
			m.row(y)[x] = byte(digitGrey * digit)
		}
	}
	return m
}

// readDigits returns the rows of digits, each followed by a slash.
func readDigits(m *Image) string {
	var text string
	for y := digitSide / 2; y < m.Height; y += digitSide {
		for x := digitSide / 2; x < m.Width; x += digitSide {
			text += fmt.Sprint((int(m.row(y)[x]) + digitGrey/2) / digitGrey)
		}
		text += "/"
	}
	return text
}

// withXMPFirst swaps two segments of our JPEG that have the same marker.
func withXMPFirst(file []byte) []byte {
	exif := bytes.Index(file, []byte(exifPrefix)) - segmentHeadSize
	xmp := bytes.Index(file, []byte(xmpPrefix)) - segmentHeadSize
	end := xmp + markerSize + int(be.Uint16(file[xmp+markerSize:]))
	return slices.Concat(file[:exif], file[xmp:end], file[exif:xmp], file[end:])
}

func TestAllOrientationsInEveryFormat(t *testing.T) {
	upright := map[int]string{
		1: "123/456/", 2: "321/654/", 3: "654/321/", 4: "456/123/",
		5: "14/25/36/", 6: "41/52/63/", 7: "63/52/41/", 8: "36/25/14/",
	}
	xmpFor := func(code int) string { return fmt.Sprintf(`<x tiff:Orientation="%d"/>`, code) }
	stored := drawDigits()
	for code, want := range upright {
		var order byteOrder = le
		if code%2 == 1 {
			order = be
		}
		stored.Meta = Metadata{exifChunk(order, code), TextChunk(xmpKeyword, xmpFor(code))}
		for _, format := range []Format{PNG, JPEG, TIFF} {
			file := encoded(t, stored, &EncodeOptions{Format: format, Lossy: true})
			if format == JPEG {
				file = withXMPFirst(file)
			}
			m := decoded(t, file)
			got := readDigits(m)
			tag := m.Meta.Orientation()
			xmp := m.Meta.text(xmpKeyword)
			if got != want || tag != topLeft || xmp != xmpFor(topLeft) {
				t.Errorf("%s, orientation %d: %s, tag %d, %s", format, code, got, tag, xmp)
			}
		}
	}
}

func TestTurningSwapsTheSidesAndTheResolution(t *testing.T) {
	stored := New(2, 1, rgb8)
	copy(stored.Pix(), []byte{1, 2, 3, 4, 5, 6})
	stored.Meta = Metadata{exifChunk(le, leftBottom)}
	stored.Meta.addResolution(100, 200)

	var announced string
	sized := func(width, height int, _ Metadata) { announced = fmt.Sprint(width, height) }
	m := decodedWith(t, encoded(t, stored, nil), &DecodeOptions{Sized: sized})
	checkPixels(t, m, "rgb8", []byte{4, 5, 6, 1, 2, 3})
	x, y := m.Meta.resolution()
	if announced != "1 2" || x != 200 || y != 100 {
		t.Errorf("announced %s, with a resolution of %d and %d", announced, x, y)
	}
}

func TestMetadataCrossesFormats(t *testing.T) {
	// The profile and the comment are too long for one segment of a JPEG.
	profile := fakeProfile("RGB ", 160_000)
	comment := strings.Repeat("é long ", 12_000) + "end"
	m := pattern(8, 8, Layout{Color: RGB, Depth: 16}, noise)
	m.Meta = Metadata{
		exifChunk(le, topLeft),
		TextChunk(xmpKeyword, "<xmp/>"),
		TextChunk(commentKeyword, comment),
		TextChunk("Title", "T"),
	}
	m.Meta.addProfile(profile)
	m.Meta.addResolution(11811, 11811)

	for _, format := range []Format{PNG, JPEG, TIFF} {
		var notes noteList
		file := encoded(t, m, &EncodeOptions{Format: format, Lossy: true, Note: notes.add})
		got := decoded(t, file).Meta
		x, _ := got.resolution()
		exif := exifDirectory(got.find("eXIf"))
		position := exif.child(tagGPS).field(tagProcessingMethod).value
		survived := map[string]bool{
			"profile":    bytes.Equal(got.Profile(), profile),
			"comment":    got.text(commentKeyword) == comment,
			"XMP":        got.text(xmpKeyword) == "<xmp/>",
			"EXIF":       textOf(exif, tagMake) == "Pinhole" && string(position) == positionMethod,
			"resolution": x == 11811,
		}
		for what, ok := range survived {
			if !ok {
				t.Errorf("%s lost the %s", format, what)
			}
		}
		keptTitle := got.text("Title") == "T"
		if keptTitle == notes.mention("metadata: text") {
			t.Errorf("%s: title kept %v, notes %q", format, keptTitle, notes)
		}
	}
}

func TestCompressedText(t *testing.T) {
	heads := map[string]string{"zTXt": "Title\x00\x00", "iTXt": "Title\x00\x01\x00de\x00Titel\x00"}
	for chunkType, head := range heads {
		chunk := Chunk{Type: chunkType, Data: append([]byte(head), deflate([]byte("text"))...)}
		keyword, text := chunk.Text()
		if keyword != "Title" || text != "text" {
			t.Errorf("%s: %q is %q", chunkType, keyword, text)
		}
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

// A picture this tall is turned in several parts.
func TestALargePictureIsTurnedWhole(t *testing.T) {
	for _, l := range []Layout{gray8, rgb8, rgba16} {
		stored := pattern(150, 70, l, noise)
		stored.Meta = Metadata{exifChunk(le, rightTop)}
		turned := stored.upright(3)
		for y := range turned.Height {
			for x := range turned.Width {
				want := stored.at(stored.Pix(), (stored.Height-1-x)*stored.Width+y)
				if got := turned.at(turned.Pix(), y*turned.Width+x); got != want {
					t.Fatalf("%v: pixel (%d, %d) is %v, want %v", l, x, y, got, want)
				}
			}
		}
	}
}
