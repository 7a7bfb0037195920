package imgio

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

// exifWith returns EXIF with an orientation, a camera and a GPS directory.
func exifWith(order byteOrder, code int) []byte {
	gps := directory{order: order}
	gps.setBytes(27, typeUndefined, []byte("51N 0E somewhere"))
	d := directory{order: order, file: gps.appendTo(gps.header(8), 0, 0)}
	d.set(tagOrientation, typeShort, uint32(code))
	d.set(tagGPS, typeLong, 8)
	d.setBytes(271, typeASCII, []byte("Pinhole\x00"))
	return d.appendTo(d.header(8), 0, 0)
}

func TestAllOrientationsInEveryFormat(t *testing.T) {
	// The stored image is 1 2 3 over 4 5 6, in blocks of 8×8.
	stored := New(24, 16, Layout{Color: Gray, Depth: 8})
	for i := range stored.Pix() {
		stored.Pix()[i] = byte(40 * (1 + i%24/8 + i/24/8*3))
	}
	for code, want := range []string{1: "123/456/", "321/654/", "654/321/", "456/123/", "14/25/36/", "41/52/63/", "63/52/41/", "36/25/14/"} {
		for _, format := range []Format{PNG, JPEG, TIFF} {
			if code == 0 {
				continue
			}
			stored.Meta = Metadata{{"eXIf", exifWith([]byteOrder{le, be}[code%2], code)}, TextChunk(xmpKeyword, `<x tiff:Orientation="`+string(rune('0'+code))+`"/>`)}
			file := encoded(t, stored, &EncodeOptions{Format: format, Lossy: true})
			if exif, xmp := bytes.Index(file, []byte(exifPrefix))-4, bytes.Index(file, []byte(xmpPrefix))-4; format == JPEG {
				end := xmp + 2 + int(be.Uint16(file[xmp+2:]))
				file = slices.Concat(file[:exif], file[xmp:end], file[exif:xmp], file[end:]) // XMP first
			}
			m, got := decoded(t, file), ""
			for y := 4; y < m.Height; y += 8 {
				for x := 4; x < m.Width; x += 8 {
					got += string(rune('0' + (int(m.Pix()[y*m.Width+x])+20)/40))
				}
				got += "/"
			}
			if got != want || orientation(m.Meta) != 1 || m.Meta.text(xmpKeyword) != `<x tiff:Orientation="1"/>` {
				t.Errorf("%s, orientation %d: %s, tag %d, %s", format, code, got, orientation(m.Meta), m.Meta.text(xmpKeyword))
			}
		}
	}
}

func TestMetadataCrossesFormats(t *testing.T) {
	m := pattern(8, 8, Layout{Color: RGB, Depth: 16}, 0)
	profile, comment := bytes.Repeat([]byte("profile "), 20_000), strings.Repeat("é long ", 12_000)+"end"
	m.Meta = Metadata{{"eXIf", exifWith(le, 1)}, TextChunk(xmpKeyword, "<xmp/>"), TextChunk("Comment", comment), TextChunk("Title", "T")}
	m.Meta.addProfile(profile)
	m.Meta.addResolution(11811, 11811)
	for _, format := range []Format{PNG, JPEG, TIFF} {
		var notes string
		got := decoded(t, encoded(t, m, &EncodeOptions{Format: format, Lossy: true, Note: func(note string) { notes += note }})).Meta
		x, _ := got.resolution()
		if !bytes.Equal(got.profile(), profile) || got.text("Comment") != comment || got.text(xmpKeyword) != "<xmp/>" || x != 11811 || !bytes.Equal(got.find("eXIf"), exifWith(le, 1)) {
			t.Errorf("%s lost metadata", format)
		}
		if kept, told := got.text("Title") == "T", strings.Contains(notes, "metadata: text"); kept == told {
			t.Errorf("%s: title kept %v, notes %q", format, kept, notes)
		}
	}
}

func TestIPTCComesBackToJPEG(t *testing.T) {
	const segment = "\xff\xed\x00\x17Photoshop 3.0\x00caption"
	asJPEG := &EncodeOptions{Format: JPEG, Lossy: true}
	file := encoded(t, New(8, 8, Layout{Color: Gray, Depth: 8}), asJPEG)
	m := decoded(t, slices.Concat(file[:2], []byte(segment), file[2:]))
	if !bytes.Contains(encoded(t, decoded(t, encoded(t, m, nil)), asJPEG), []byte(segment)) {
		t.Error("the segment was lost on its way through PNG")
	}
}
