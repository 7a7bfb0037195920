package imgio

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
)

const (
	tagProcessingMethod = 27
	positionMethod      = "ASCII\x00\x00\x00MANUAL"
)

// exifChunk returns EXIF with an orientation, a camera and a GPS directory.
func exifChunk(order meta.ByteOrder, code int) Chunk {
	gps := meta.Directory{Order: order}
	gps.SetBytes(tagProcessingMethod, meta.TypeUndefined, []byte(positionMethod))

	d := meta.Directory{Order: order, File: gps.AsEXIF()}
	d.Set(meta.TagOrientation, meta.TypeShort, uint32(code))
	d.Set(meta.TagGPS, meta.TypeLong, meta.HeaderSize)
	d.SetBytes(meta.TagMake, meta.TypeASCII, []byte("Pinhole\x00"))
	return Chunk{Type: "eXIf", Data: d.AsEXIF()}
}

// Digits are drawn as blocks of grey, which JPEG keeps well enough to be read.
const (
	digitSide = 8
	digitGrey = 40 // for each unit
)

// drawDigits returns 1 2 3 over 4 5 6.
func drawDigits() *Image {
	m := New(3*digitSide, 2*digitSide, raster.Gray8)
	for y := range m.Height {
		for x := range m.Width {
			digit := 1 + x/digitSide + 3*(y/digitSide)
			m.Row(y)[x] = byte(digitGrey * digit)
		}
	}
	return m
}

// readDigits returns the rows of digits, each followed by a slash.
func readDigits(m *Image) string {
	var text string
	for y := digitSide / 2; y < m.Height; y += digitSide {
		for x := digitSide / 2; x < m.Width; x += digitSide {
			text += fmt.Sprint((int(m.Row(y)[x]) + digitGrey/2) / digitGrey)
		}
		text += "/"
	}
	return text
}

// withXMPFirst swaps two segments of our JPEG that have the same marker.
func withXMPFirst(file []byte) []byte {
	exif := bytes.Index(file, []byte(meta.EXIFPrefix)) - segmentHeadSize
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
		var order meta.ByteOrder = le
		if code%2 == 1 {
			order = be
		}
		stored.Meta = Metadata{exifChunk(order, code), TextChunk(meta.XMPKeyword, xmpFor(code))}
		for _, format := range []Format{PNG, JPEG, TIFF} {
			file := encoded(t, stored, &EncodeOptions{Format: format, Lossy: true})
			if format == JPEG {
				file = withXMPFirst(file)
			}
			m := decoded(t, file)
			got := readDigits(m)
			tag := m.Meta.Orientation()
			xmp := m.Meta.Text(meta.XMPKeyword)
			if got != want || tag != meta.TopLeft || xmp != xmpFor(meta.TopLeft) {
				t.Errorf("%s, orientation %d: %s, tag %d, %s", format, code, got, tag, xmp)
			}
		}
	}
}

func TestTurningSwapsTheSidesAndTheResolution(t *testing.T) {
	stored := New(2, 1, raster.RGB8)
	copy(stored.Pix(), []byte{1, 2, 3, 4, 5, 6})
	stored.Meta = Metadata{exifChunk(le, meta.LeftBottom)}
	stored.Meta.AddResolution(100, 200)

	var announced string
	sized := func(width, height int, _ Metadata) { announced = fmt.Sprint(width, height) }
	m := decodedWith(t, encoded(t, stored, nil), &DecodeOptions{Sized: sized})
	checkPixels(t, m, "rgb8", []byte{4, 5, 6, 1, 2, 3})
	x, y := m.Meta.Resolution().PerMetre()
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
		exifChunk(le, meta.TopLeft),
		TextChunk(meta.XMPKeyword, "<xmp/>"),
		TextChunk(meta.CommentKeyword, comment),
		TextChunk("Title", "T"),
	}
	m.Meta.AddProfile(profile)
	m.Meta.AddResolution(11811, 11811)

	for _, format := range []Format{PNG, JPEG, TIFF} {
		var notes noteList
		file := encoded(t, m, &EncodeOptions{Format: format, Lossy: true, Note: notes.add})
		got := decoded(t, file).Meta
		x, _ := got.Resolution().PerMetre()
		exif := meta.EXIFDirectory(got.Find("eXIf"))
		position := exif.Child(meta.TagGPS).Field(tagProcessingMethod).Value
		survived := map[string]bool{
			"profile":    bytes.Equal(got.Profile(), profile),
			"comment":    got.Text(meta.CommentKeyword) == comment,
			"XMP":        got.Text(meta.XMPKeyword) == "<xmp/>",
			"EXIF":       textOf(exif, meta.TagMake) == "Pinhole" && string(position) == positionMethod,
			"resolution": x == 11811,
		}
		for what, ok := range survived {
			if !ok {
				t.Errorf("%s lost the %s", format, what)
			}
		}
		keptTitle := got.Text("Title") == "T"
		if keptTitle == notes.mention("metadata: text") {
			t.Errorf("%s: title kept %v, notes %q", format, keptTitle, notes)
		}
	}
}

// A picture this tall is turned in several parts.
func TestALargePictureIsTurnedWhole(t *testing.T) {
	for _, l := range []Layout{raster.Gray8, raster.RGB8, rgba16} {
		stored := pattern(150, 70, l, noise)
		stored.Meta = Metadata{exifChunk(le, meta.RightTop)}
		turned := stored.Upright(3)
		for y := range turned.Height {
			for x := range turned.Width {
				want := stored.ColorAt(stored.Pix(), (stored.Height-1-x)*stored.Width+y)
				if got := turned.ColorAt(turned.Pix(), y*turned.Width+x); got != want {
					t.Fatalf("%v: pixel (%d, %d) is %v, want %v", l, x, y, got, want)
				}
			}
		}
	}
}

func TestBlockTurnsWithThePicture(t *testing.T) {
	for code := meta.TopLeft; code <= meta.LeftBottom; code++ {
		m := New(21, 13, raster.Gray8)
		m.Block = image.Rect(0, 0, 16, 8)
		for y := range 8 {
			copy(m.Row(y), bytes.Repeat([]byte{1}, 16))
		}
		m = m.Turned(code, 1)
		for i, v := range m.Pix() {
			if image.Pt(i%m.Width, i/m.Width).In(m.Block) != (v == 1) {
				t.Fatalf("orientation %d: the block is %v", code, m.Block)
			}
		}
	}

	m := pattern(21, 13, raster.RGB8, noise)
	m.Meta = Metadata{exifChunk(be, meta.RightTop)}
	for format, want := range map[Format]image.Rectangle{JPEG: image.Rect(-3, 0, 13, 16), PNG: {}} {
		if got := decoded(t, encoded(t, m, &EncodeOptions{Format: format, Lossy: true})).Block; got != want {
			t.Errorf("%s: the block is %v, want %v", format, got, want)
		}
	}
}
