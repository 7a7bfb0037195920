package imgio

import (
	"bytes"
	"errors"
	"hash/crc32"
	"image/png"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// afterIHDR is the offset of a PNG's second chunk.
const afterIHDR = len(pngSignature) + chunkOverhead + 13

func appendPNGChunk(dst []byte, chunkType string, data []byte) []byte {
	checked := append([]byte(chunkType), data...)
	return slices.Concat(dst, raw.Uint32s(uint32(len(data))), checked, raw.Uint32s(crc32.ChecksumIEEE(checked)))
}

// mendCRC sets the CRC that ends a chunk.
func mendCRC(chunk []byte) {
	end := len(chunk) - chunkCRCSize
	be.PutUint32(chunk[end:], crc32.ChecksumIEEE(chunk[chunkLengthSize:end]))
}

// pngFile builds a file from its chunks, all but IEND.
func pngFile(chunks ...Chunk) []byte {
	file := []byte(pngSignature)
	for _, c := range chunks {
		file = appendPNGChunk(file, c.Type, c.Data)
	}
	return appendPNGChunk(file, "IEND", nil)
}

// ihdr returns the header of an image of 8 bits a sample.
func ihdr(width, height uint32, colour Color, interlace byte) Chunk {
	return Chunk{Type: "IHDR", Data: append(raw.Uint32s(width, height), 8, byte(colour), 0, 0, interlace)}
}

func idat(filteredRows ...byte) Chunk {
	return Chunk{Type: "IDAT", Data: meta.Deflate(filteredRows)}
}

// fctl begins a frame that is one row high.
func fctl(sequence, width, left uint32, blend byte) Chunk {
	data := raw.Uint32s(sequence, width, 1, left, 0)
	data = append(data, 0, 7, 0, 0) // 7 over the default denominator
	return Chunk{Type: "fcTL", Data: append(data, byte(codec.DisposeNone), blend)}
}

func fdat(sequence uint32, filteredRows ...byte) Chunk {
	return Chunk{Type: "fdAT", Data: append(raw.Uint32s(sequence), meta.Deflate(filteredRows)...)}
}

func checkAgainstStandardLibrary(t fataler, m *Image) {
	file := encoded(t, m, nil)
	if !reflect.DeepEqual(decoded(t, file), m) {
		t.Fatal("the image does not survive our own codec")
	}
	theirs, err := png.Decode(bytes.NewReader(file))
	if err != nil || !sameColours(FromStd(theirs), m) {
		t.Fatal("image/png reads other pixels: ", err)
	}
	var theirFile bytes.Buffer
	if err := png.Encode(&theirFile, theirs); err != nil {
		t.Fatal(err)
	}
	if !sameColours(decoded(t, theirFile.Bytes()), m) {
		t.Fatal("we misread what image/png writes")
	}
}

func TestPNGAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkAgainstStandardLibrary(t, anyImage(t)) })
}

func TestBands(t *testing.T) {
	for texture := range textures {
		m := pattern(700, 600, raster.RGB8, texture)
		checkAgainstStandardLibrary(t, m)
		file := encoded(t, m, &EncodeOptions{Jobs: 1})
		if !bytes.Equal(file, encoded(t, m, &EncodeOptions{Jobs: 5})) {
			t.Error("the file depends on the number of jobs")
		}

		// These bands are as many as the true ones, and of another height.
		falseChunk := appendPNGChunk(nil, bandChunk, raw.Uint32s(260))
		start := bytes.Index(file, []byte(bandChunk)) - chunkLengthSize
		copy(file[start:], falseChunk)
		if !sameColours(decoded(t, file), m) {
			t.Error("a false band chunk changes the pixels")
		}
	}
}

func TestSalvageKeepsTheOtherBands(t *testing.T) {
	m := pattern(700, 600, raster.RGB8, ramp)
	file := encoded(t, m, nil)
	flipped := bytes.Clone(file)
	flipped[len(file)/2] ^= 0x10
	for name, broken := range map[string][]byte{"flipped": flipped, "cut": file[:len(file)/2]} {
		_, err := Decode(bytes.NewReader(broken), nil)
		if !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: %v", name, err)
		}
		var notes noteList
		got := decodedWith(t, broken, &DecodeOptions{Salvage: true, Note: notes.add})
		third := len(m.Pix()) / 3
		if len(notes) != 1 || !bytes.Equal(got.Pix()[:third], m.Pix()[:third]) {
			t.Errorf("%s: salvage lost the first rows, or noted %q", name, notes)
		}
	}
}

func TestInterlacedPNG(t *testing.T) {
	// Pixel (x, y) of this 5×5 image is 10y + x. Each line here is one pass.
	const f = filterNone
	file := pngFile(ihdr(5, 5, Gray, interlaceAdam7), idat(
		f, 0,
		f, 4,
		f, 40, 44,
		f, 2, filterUp, 40,
		f, 20, 22, 24,
		f, 1, 3, f, 21, 23, f, 41, 43,
		filterUp, 10, 11, 12, 13, 14, filterUp, 20, 20, 20, 20, 20,
	))
	checkPixels(t, decoded(t, file), "gray8", []byte{
		0, 1, 2, 3, 4,
		10, 11, 12, 13, 14,
		20, 21, 22, 23, 24,
		30, 31, 32, 33, 34,
		40, 41, 42, 43, 44,
	})
}

func TestAnimatedPNGBlendsOverItsCanvas(t *testing.T) {
	m := decoded(t, pngFile(
		ihdr(2, 1, GrayAlpha, interlaceNone),
		Chunk{Type: "acTL", Data: raw.Uint32s(2, 0)},
		idat(filterNone, 9, 255, 9, 255), // a poster, as no fcTL comes before it
		fctl(0, 1, 1, blendSource),
		fdat(1, filterNone, 100, 255),
		fctl(2, 2, 0, blendOver),
		fdat(3, filterNone, 200, 51, 200, 51),
	))
	want := []Frame{
		{Pix: []byte{9, 255, 9, 255}},
		{Pix: []byte{0, 0, 100, 255}, Delay: [2]uint16{7, 100}},
		{Pix: []byte{200, 51, 120, 255}, Delay: [2]uint16{7, 100}},
	}
	if !m.Poster || !reflect.DeepEqual(m.Frames, want) {
		t.Errorf("poster %v, frames %v", m.Poster, m.Frames)
	}
}

func TestPNGChunksAreWrittenInOrder(t *testing.T) {
	m := New(1, 1, Layout{Color: RGB, Depth: 8, Key: []uint16{1, 2, 3}})
	for _, chunkType := range []string{"bKGD", "PLTE", "gAMA"} {
		m.Meta.Add(chunkType, []byte{1, 2, 3})
	}
	file := encoded(t, m, nil)
	var places []int
	for _, chunkType := range []string{"IHDR", "gAMA", "PLTE", "tRNS", "bKGD", "IDAT"} {
		places = append(places, bytes.Index(file, []byte(chunkType)))
	}
	if !slices.IsSorted(places) {
		t.Errorf("the chunks lie at %v", places)
	}
}

func TestPNGRefusals(t *testing.T) {
	grey := ihdr(1, 1, Gray, interlaceNone)
	pixel := idat(filterNone, 1)
	twoFrames := Chunk{Type: "acTL", Data: raw.Uint32s(2, 0)}

	damaged := map[string][]byte{
		"one IHDR":           pngFile(pixel),
		"colour type, depth": pngFile(ihdr(1, 1, 5, interlaceNone), pixel),
		"no palette":         pngFile(ihdr(1, 1, Paletted, interlaceNone), pixel),
		"names a filter":     pngFile(grey, idat(5, 1)),
		"fails its checksum": withWrongCRC(pngFile(grey, pixel), pixel),
		"truncated":          pngFile(ihdr(1, 2, Gray, interlaceNone), pixel),
		"ends before":        withoutIEND(pngFile(grey, twoFrames, fctl(0, 1, 0, blendSource), pixel)),
	}
	for words, file := range damaged {
		checkRefused(t, file, ErrMalformed, words)
	}
	checkRefused(t, pngFile(Chunk{Type: "CgBI"}, grey, pixel), ErrUnsupported, "Apple")
	checkRefused(t, pngFile(grey, Chunk{Type: "NEWS"}, pixel), ErrUnsupported, "NEWS")
}
