package imgio

import (
	"bytes"
	"slices"
	"testing"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// checkDecode demands an error or an image that survives being written.
func checkDecode(t *testing.T, file []byte, salvage bool) {
	opts := &DecodeOptions{MaxPixels: 1 << 14, Jobs: 1, Salvage: salvage, Lose: func(string) {}}
	m, err := Decode(bytes.NewReader(file), opts)
	if err != nil {
		return
	}
	for _, c := range m.Meta {
		c.Text() // it must not panic
	}
	again := decodedWith(t, encoded(t, m, nil), &DecodeOptions{Salvage: salvage})
	if !sameColours(again, m) {
		t.Fatal("the image does not survive being written")
	}
	if format := FormatOf(file); format != "" {
		checkKeep(t, m, format)
	}
}

// withRightCRCs returns a copy of a PNG in which every whole chunk is intact.
func withRightCRCs(file []byte) []byte {
	file = bytes.Clone(file)
	size := int64(len(file))
	start := int64(len(pngSignature))
	for start+chunkOverhead <= size {
		endOfData := start + chunkHeadSize + int64(be.Uint32(file[start:]))
		if endOfData+chunkCRCSize <= size {
			mendCRC(file[start : endOfData+chunkCRCSize])
		}
		start = endOfData + chunkCRCSize
	}
	return file
}

// FuzzPNG mends the chunks' checksums, which would otherwise stop every mutation.
func FuzzPNG(f *testing.F) {
	for i, l := range allLayouts {
		m := pattern(5, 4, l, i)
		m.Meta = Metadata{TextChunk("a", "b"), exifChunk(be, meta.RightTop)}
		if i%3 == 0 {
			m.Frames = append(m.Frames, m.Frames[0])
			m.Poster = i%2 == 0
		}
		file := encoded(f, m, nil)
		f.Add(file, false)

		oneBand := appendPNGChunk(nil, bandChunk, raw.Uint32s(4))
		f.Add(slices.Concat(file[:afterIHDR], oneBand, file[afterIHDR:]), true)
	}
	for _, test := range flawedPNGs() {
		f.Add(test.file, false)
	}
	f.Fuzz(func(t *testing.T, file []byte, salvage bool) {
		checkDecode(t, withRightCRCs(file), salvage)
	})
}

func FuzzEXIF(f *testing.F) {
	f.Add(exifChunk(le, meta.RightTop).Data)
	f.Add(exifChunk(be, meta.BottomRight).Data)
	f.Fuzz(func(t *testing.T, exif []byte) {
		m := New(3, 2, raster.Gray8)
		m.Meta.Add("eXIf", exif)
		m = m.Upright(1)
		if m.Meta.Orientation() != meta.TopLeft {
			t.Fatal("the orientation was not reset")
		}
		var file bytes.Buffer
		err := Encode(&file, m, &EncodeOptions{Format: TIFF})
		if err == nil && !sameColours(decoded(t, file.Bytes()), m) {
			t.Fatal("EXIF changed a TIFF's pixels")
		}
	})
}

func FuzzGIFAndWebP(f *testing.F) {
	for _, test := range slices.Concat(flawedGIFs(), flawedWebPs()) {
		f.Add(test.file)
	}
	f.Add(animatedWebP())
	f.Fuzz(func(t *testing.T, file []byte) { checkDecode(t, file, false) })
}

// FuzzJPEG follows a JPEG all the way to its pixels.
func FuzzJPEG(f *testing.F) {
	for _, name := range []string{"control", "progressive-restart", "separate-scans-restart", "sampling-3x1-1x1-1x1"} {
		f.Add(jpegCase(f, name))
	}
	f.Add(sampledJPEG([]byte{0x31, 0x21, 0x12}, []byte{1, 2, 3}))
	f.Add(sampledJPEG([]byte{0x22, 0x11, 0x11, 0x22}, []byte{1, 2, 3, 4}))
	f.Fuzz(func(t *testing.T, file []byte) { checkDecode(t, file, false) })
}

// FuzzOtherFormats begins with a file of each format but PNG.
func FuzzOtherFormats(f *testing.F) {
	for i, l := range allLayouts {
		m := pattern(5, 4, l, i)
		m.Meta = Metadata{TextChunk(meta.CommentKeyword, "b"), exifChunk(be, meta.RightTop)}
		for _, format := range []Format{TIFF, BMP, PNM, GIF, JPEG} {
			f.Add(encoded(f, m, &EncodeOptions{Format: format, Lossy: true}))
		}
	}
	for _, test := range tiffTests {
		f.Add(tiffFile(test.page, test.blocks...))
	}
	for _, test := range extrasFiles() {
		f.Add(test.file)
	}
	f.Add([]byte("P2 2 1 9 1 2"))
	f.Add(webpFile(losslessPixels))
	f.Fuzz(func(t *testing.T, file []byte) { checkDecode(t, file, false) })
}
