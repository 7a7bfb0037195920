package imgio

import (
	"bytes"
	"slices"
	"testing"

	"example.com/scramble/imgio/internal/raw"
)

func withoutIEND(file []byte) []byte { return slices.Clip(file[:len(file)-chunkOverhead]) }

// withWrongCRC returns a copy of a file in which a chunk's CRC is wrong.
func withWrongCRC(file []byte, c Chunk) []byte {
	right := appendPNGChunk(nil, c.Type, c.Data)
	wrong := bytes.Clone(right)
	wrong[len(wrong)-1]++
	return bytes.Replace(file, right, wrong, 1)
}

func flawedPNGs() []flawedFile {
	return slices.Concat(pngsWithFlawedEnds(), pngsWithFlawedChunks(), pngsWithFlawedAnimations())
}

func pngsWithFlawedEnds() []flawedFile {
	const sumSize = 4
	grey := ihdr(2, 1, Gray, interlaceNone)
	pixels := idat(filterNone, 0, 1)
	control := pngFile(grey, pixels)
	noEnd := withoutIEND(control)
	wrongSum := idat(filterNone, 0, 1)
	wrongSum.Data[len(wrongSum.Data)-1]++
	noSum := Chunk{Type: "IDAT", Data: pixels.Data[:len(pixels.Data)-sumSize]}
	tests := []flawedFile{
		{name: "extra row", file: pngFile(grey, idat(filterNone, 0, 1, filterNone, 2, 3)), note: "more pixel data"},
		{name: "extra IDAT", file: pngFile(grey, pixels, Chunk{Type: "IDAT", Data: []byte{0}})},
		{name: "wrong Adler sum", file: pngFile(grey, wrongSum), note: "may be wrong"},
		{name: "no Adler sum", file: pngFile(grey, noSum), note: "lacks its final checksum"},
		{name: "no IEND", file: noEnd, note: "end is missing"},
		{name: "cut in the last CRC", file: noEnd[:len(noEnd)-2], note: "end is missing"},
		{name: "junk for IEND", file: append(noEnd, make([]byte, 40)...), note: "end is missing"},
		{name: "junk after IEND", file: slices.Concat(control, []byte("junk"))},
		{name: "late critical chunk", file: pngFile(grey, pixels, Chunk{Type: "NEWS"}), note: "NEWS"},
		{name: "second IHDR", file: pngFile(grey, pixels, grey), note: "damaged"},
	}
	for i := range tests {
		tests[i].like = control
	}
	return tests
}

func pngsWithFlawedChunks() []flawedFile {
	grey := ihdr(2, 1, Gray, interlaceNone)
	indexed := ihdr(2, 1, Paletted, interlaceNone)
	pixels := idat(filterNone, 0, 1)
	plte := func(rgb ...byte) Chunk { return Chunk{Type: "PLTE", Data: rgb} }
	trns := func(data ...byte) Chunk { return Chunk{Type: "tRNS", Data: data} }
	corrupt := func(c Chunk) []byte { return withWrongCRC(pngFile(grey, c, pixels), c) }
	colours := plte(9, 8, 7, 0, 0, 0)
	plain := pngFile(grey, pixels)
	keyed := pngFile(grey, trns(0, 1), pixels)
	coloured := pngFile(indexed, colours, pixels)
	return []flawedFile{
		{name: "corrupt text", file: corrupt(TextChunk("a", "b")), like: plain, note: "tEXt"},
		{name: "corrupt pHYs", file: corrupt(Chunk{Type: "pHYs"}), like: plain, note: "pHYs"},
		{name: "corrupt private chunk", file: corrupt(Chunk{Type: "prIV"}), like: plain, note: "prIV"},
		{name: "corrupt tRNS", file: corrupt(trns(0, 1)), like: plain, note: "tRNS"},
		{name: "short tRNS", file: pngFile(grey, trns(1), pixels), like: plain, note: "tRNS"},
		{name: "long tRNS", file: pngFile(grey, trns(0, 1, 0), pixels), like: keyed},
		{name: "late tRNS", file: pngFile(grey, pixels, trns(0, 1)), like: plain, note: "tRNS"},
		{name: "early tRNS", file: pngFile(indexed, trns(0), colours, pixels), like: coloured, note: "tRNS"},
		{name: "second tRNS", file: pngFile(grey, trns(0, 1), trns(0, 0), pixels), like: keyed, note: "tRNS"},
		{name: "second PLTE", file: pngFile(indexed, colours, plte(1, 1, 1), pixels), like: coloured, note: "PLTE"},
		{name: "index past the palette", file: pngFile(indexed, plte(9, 8, 7), pixels), like: coloured, note: "black"},
	}
}

func pngsWithFlawedAnimations() []flawedFile {
	grey := ihdr(2, 1, Gray, interlaceNone)
	actl := func(frames uint32) Chunk { return Chunk{Type: "acTL", Data: raw.Uint32s(frames, 0)} }
	first := fctl(0, 2, 0, blendSource)
	pixels := idat(filterNone, 0, 1)
	second := fctl(1, 2, 0, blendSource)
	more := fdat(2, filterNone, 2, 3)
	animation := pngFile(grey, actl(2), first, pixels, second, more)

	tests := []flawedFile{
		{name: "no frames", file: pngFile(grey, actl(0), pixels)},
		{name: "frame past the edge", file: pngFile(grey, actl(2), first, pixels, fctl(1, 2, 1, blendSource), more)},
		{name: "small first frame", file: pngFile(grey, actl(2), fctl(0, 1, 0, blendSource), pixels, second, more)},
		{name: "no fcTL", file: pngFile(grey, actl(2), first, pixels, more)},
		{name: "no fdAT", file: pngFile(grey, actl(2), first, pixels, second)},
		{name: "corrupt fcTL", file: withWrongCRC(animation, second)},
		{name: "corrupt acTL", file: withWrongCRC(animation, actl(2))},
		{name: "late acTL", file: pngFile(grey, pixels, actl(1), second, more)},
	}
	for i := range tests {
		tests[i].like = pngFile(grey, pixels)
		tests[i].note = "only its still image"
	}
	miscounted := pngFile(grey, actl(3), first, pixels, second, more)
	repeated := pngFile(grey, actl(2), first, pixels, actl(2), second, more)
	return append(tests,
		flawedFile{name: "miscounted frames", file: miscounted, like: animation, note: "declares 3 frames and holds 2"},
		flawedFile{name: "second acTL", file: repeated, like: animation, note: "acTL"},
		flawedFile{name: "APNG without IEND", file: withoutIEND(animation), like: animation, note: "end is missing"},
	)
}

func TestFlawedPNGsAreRead(t *testing.T) { checkFlawed(t, flawedPNGs()) }

func TestACorruptChunkIsLeftOut(t *testing.T) {
	text := TextChunk("a", "b")
	file := pngFile(ihdr(1, 1, Gray, interlaceNone), text, idat(filterNone, 1))
	if m := decoded(t, withWrongCRC(file, text)); m.Meta != nil {
		t.Errorf("got %v", m.Meta)
	}
}

func TestACorruptHeaderIsLeftOutOnlyInSalvage(t *testing.T) {
	grey := ihdr(1, 1, Gray, interlaceNone)
	pixel := idat(filterNone, 1)
	header := TextChunk("scramble", "scramble/1 size=1x1")
	for _, file := range [][]byte{pngFile(grey, header, pixel), pngFile(grey, pixel, header)} {
		start := bytes.Index(file, header.Data)
		for i := range header.Data {
			damaged := bytes.Clone(file)
			damaged[start+i] ^= 1
			checkRefused(t, damaged, ErrMalformed, "header")
			if m := decodedWith(t, damaged, &DecodeOptions{Salvage: true}); m.Meta != nil {
				t.Errorf("salvage kept %v", m.Meta)
			}
		}
	}
}
