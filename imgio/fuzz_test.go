package imgio

import (
	"bytes"
	"testing"
)

// checkDecode demands an error or an image that survives being written.
func checkDecode(t *testing.T, file []byte, salvage bool) {
	m, err := Decode(bytes.NewReader(file), &DecodeOptions{MaxPixels: 1 << 14, Jobs: 1, Salvage: salvage})
	if err != nil {
		return
	}
	for _, c := range m.Meta {
		c.Text()
	}
	again, err := Decode(bytes.NewReader(encoded(t, m, nil)), &DecodeOptions{Salvage: salvage})
	if err != nil || !sameColours(again, m) {
		t.Fatal("the image does not survive being written: ", err)
	}
}

// FuzzPNG mends the chunks' checksums, which would otherwise stop every mutation.
func FuzzPNG(f *testing.F) {
	for i, l := range allLayouts {
		m := pattern(5, 4, l, i)
		m.Meta = Metadata{TextChunk("a", "b"), {"eXIf", exifWith(be, 6)}}
		if i%3 == 0 {
			m.Frames, m.Poster = append(m.Frames, m.Frames[0]), i%2 == 0
		}
		file := encoded(f, m, nil)
		f.Add(file, false)
		f.Add(append(appendChunk(bytes.Clone(file[:33]), bandChunk, uint32s(4)), file[33:]...), true)
	}
	f.Fuzz(func(t *testing.T, file []byte, salvage bool) {
		file = bytes.Clone(file)
		for at := int64(8); at+12 <= int64(len(file)); {
			end := at + 8 + int64(be.Uint32(file[at:]))
			if end+4 <= int64(len(file)) {
				endChunk(file[:end], int(at))
			}
			at = end + 4
		}
		checkDecode(t, file, salvage)
	})
}

func FuzzEXIF(f *testing.F) {
	f.Add(exifWith(le, 6))
	f.Add(exifWith(be, 3))
	f.Fuzz(func(t *testing.T, exif []byte) {
		m := New(3, 2, Layout{Color: Gray, Depth: 8})
		m.Meta.add("eXIf", exif)
		if m = m.upright(); orientation(m.Meta) != 1 {
			t.Fatal("the orientation was not reset")
		}
		var file bytes.Buffer
		if Encode(&file, m, &EncodeOptions{Format: TIFF}) == nil && !sameColours(decoded(t, file.Bytes()), m) {
			t.Fatal("EXIF changed a TIFF's pixels")
		}
	})
}

// FuzzOtherFormats covers the TIFF, BMP and PNM readers, and the outlines of JPEG, GIF and WebP.
func FuzzOtherFormats(f *testing.F) {
	for i, l := range allLayouts {
		m := pattern(5, 4, l, i)
		m.Meta = Metadata{TextChunk("Comment", "b"), {"eXIf", exifWith(be, 6)}}
		for _, format := range []Format{TIFF, BMP, PNM, GIF, JPEG} {
			f.Add(encoded(f, m, &EncodeOptions{Format: format, Lossy: true}))
		}
	}
	f.Add([]byte("P2 2 1 9 1 2"))
	f.Add([]byte("RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"))
	f.Fuzz(func(t *testing.T, file []byte) { checkDecode(t, file, false) })
}
