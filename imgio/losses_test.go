package imgio

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
)

// twoPixels returns a TIFF of two bytes of samples, with some fields changed.
func twoPixels(changes tags) []byte { return tiffFile(tiffPage(2, 1, changes), []byte{0, 1}) }

// paletteTIFF returns a 1-bit TIFF whose second colour is a grey.
func paletteTIFF(grey uint32) []byte {
	page := tiffPage(2, 1, tags{meta.TagPhotometric: {photoPalette}, meta.TagBitsPerSample: {1}})
	page.Set(meta.TagColorMap, meta.TypeShort, greyTable(grey)...)
	return tiffFile(page, []byte{0x40})
}

// describedTIFF returns a TIFF with a description.
func describedTIFF(text string) []byte {
	page := tiffPage(2, 1, nil)
	page.SetBytes(meta.TagDescription, meta.TypeASCII, []byte(text))
	return tiffFile(page, []byte{0, 1})
}

func TestLose(t *testing.T) {
	const unused = "data that is no part of its picture"
	secret := []byte("a secret")
	greyPNG := func(chunks ...Chunk) []byte {
		return pngFile(slices.Concat([]Chunk{ihdr(1, 1, Gray, interlaceNone)}, chunks, []Chunk{idat(0, 7)})...)
	}
	oneFrame := Chunk{Type: "acTL", Data: raw.Uint32s(1, 0)}
	const twoColours = "\x00\x00\x00\xff\xff\xff"
	gifWithBackground := gifFile(gifHead(1, 1, twoColours), gifRow(0, 1), ";")
	gifWithBackground[11] = 1
	twoInRuns := func(runs ...byte) []byte { return bmpFile(commonInfo(2, 1, 8, bmpRLE8), sixteenBlacks, runs) }
	paddedRGB := tiffPage(1, 1, tags{meta.TagPhotometric: {photoRGB}, meta.TagSamples: {4}, meta.TagExtraSamples: {0}})

	tests := map[string]struct {
		file []byte
		want string // the beginning of the only loss, or "" for none
	}{
		"a plain TIFF":           {twoPixels(nil), ""},
		"zeros after a TIFF":     {append(twoPixels(nil), make([]byte, 99)...), ""},
		"data after a TIFF":      {append(twoPixels(nil), secret...), unused + " (8 B)"},
		"one byte after a TIFF":  {append(twoPixels(nil), 1), unused + " (1 B)"},
		"a strip too many":       {tiffFile(tiffPage(2, 1, nil), []byte{0, 1}, secret), unused + " (8 B)"},
		"a strip too long":       {tiffFile(tiffPage(2, 1, nil), append([]byte{0, 1}, secret...)), unused + " (8 B)"},
		"a byte that aligns":     {tiffFile(tiffPage(1, 1, nil), []byte{0, 99}), ""},
		"white is zero":          {twoPixels(tags{meta.TagPhotometric: {whiteIsZero}}), "its samples as stored"},
		"an 8-bit palette":       {paletteTIFF(0x8080), ""},
		"a 16-bit palette":       {paletteTIFF(0x8081), "its 16-bit palette"},
		"a palette beside grey":  {twoPixels(tags{meta.TagColorMap: greyTable(1)}), "the palette beside"},
		"a constant channel":     {tiffFile(paddedRGB, []byte{1, 2, 3, 4}), "a channel that has one value"},
		"a mark as a thumbnail":  {twoPixels(tags{meta.TagSubfileType: {1}}), "the TIFF tag 254"},
		"a turned TIFF":          {twoPixels(tags{meta.TagOrientation: {meta.RightTop}}), "its orientation"},
		"one description":        {describedTIFF("one\x00"), ""},
		"two descriptions":       {describedTIFF("one\x00two\x00"), "the zero bytes inside a text"},
		"a plain PNG":            {greyPNG(TextChunk("Title", "a")), ""},
		"an illegal keyword":     {greyPNG(TextChunk(" Title", "a")), "the exact form of its metadata"},
		"an APNG of one frame":   {greyPNG(oneFrame, fctl(0, 1, 0, blendSource)), "its timing"},
		"a plain GIF":            {gifFile(gifHead(1, 1, twoColours), gifRow(0, 1), ";"), ""},
		"a GIF with a delay":     {gifFile(gifHead(1, 1, twoColours), gifKey(0), gifRow(0, 1), ";"), "its timing"},
		"a GIF with a margin":    {gifFile(gifHead(2, 1, twoColours), gifRow(0, 1), ";"), "its palette and"},
		"a GIF's background":     {gifWithBackground, "its background colour"},
		"a BMP of 5-bit samples": {bmpFile(commonInfo(1, 1, 16, bmpPlain), nil, []byte{1, 2, 0, 0}), "the depth"},
		"a BMP with a gap":       {bmpFile(commonInfo(1, 1, 24, bmpPlain), secret, []byte{1, 2, 3, 0}), unused},
		"a BMP's opaque padding": {bmpFile(commonInfo(1, 1, 32, bmpPlain), nil, []byte{1, 2, 3, 255}), ""},
		"a BMP's other padding":  {bmpFile(commonInfo(1, 1, 32, bmpPlain), nil, []byte{1, 2, 3, 9}), "a channel"},
		"runs that fill a BMP":   {twoInRuns(2, 7, 0, 1), ""},
		"runs with gaps":         {twoInRuns(1, 7, 0, 1), "the gaps"},
	}
	for name, test := range tests {
		_, got, err := lossesOf(test.file)
		isRight := len(got) == 0
		if test.want != "" {
			isRight = len(got) == 1 && strings.HasPrefix(got[0], test.want)
		}
		if err != nil || !isRight {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, test.want)
		}
	}
}

func TestWhatWeWriteLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyImage(t)
		m.Meta = Metadata{TextChunk(meta.CommentKeyword, "a comment"), exifChunk(be, meta.TopLeft)}
		m.Meta.AddResolution(2835, 1234)
		for _, format := range []Format{PNG, TIFF, BMP, PNM, GIF} {
			_, got, err := lossesOf(encoded(t, m, &EncodeOptions{Format: format, Lossy: true}))
			if err != nil || len(got) > 0 {
				t.Fatalf("%s: got %q and %v", format, got, err)
			}
		}
	})
}

func TestATIFFKeepsItsScaleAndItsPaletteAsWritten(t *testing.T) {
	scaled := func(unit uint32) []byte {
		page := tiffPage(2, 1, tags{meta.TagResolutionUnit: {unit}})
		page.Set(meta.TagXResolution, meta.TypeRational, 31416, 10000)
		page.Set(meta.TagYResolution, meta.TypeRational, 31416, 10000)
		return tiffFile(page, []byte{0, 1})
	}
	tests := map[string]struct {
		file []byte
		tags []uint16
	}{
		"no unit":         {scaled(meta.UnitNone), meta.ResolutionTags},
		"inches":          {scaled(meta.UnitInch), meta.ResolutionTags},
		"shifted colours": {paletteTIFF(0x8000), []uint16{meta.TagColorMap}},
		"narrow colours":  {paletteTIFF(0x80), []uint16{meta.TagColorMap}},
	}
	for name, test := range tests {
		m := decoded(t, test.file)
		checkLost(t, m) // another format has nothing to name
		written := encoded(t, m, &EncodeOptions{Format: TIFF})
		for _, tag := range test.tags {
			want := meta.EXIFDirectory(test.file).Numbers(tag)
			if got := meta.EXIFDirectory(written).Numbers(tag); !slices.Equal(got, want) {
				t.Errorf("%s: tag %d is %v, want %v", name, tag, got, want)
			}
		}
	}
}

func TestOtherPagesAreNotUnused(t *testing.T) {
	const stripOffset = meta.HeaderSize + 2
	file := tiffFile(tiffPage(2, 1, nil), []byte{0, 1}, []byte("the second page's strip!"))
	first := meta.EXIFDirectory(file)
	first.Next = uint32(len(file))
	second := tiffPage(24, 1, tags{meta.TagStripOffsets: {stripOffset}, meta.TagStripSizes: {24}})
	link := int(le.Uint32(file[4:])) + ifdCountSize + ifdEntrySize*len(first.Fields)
	le.PutUint32(file[link:], first.Next)
	file = second.AppendTo(file, 0, 0)

	for frame := 1; frame <= 2; frame++ {
		lose := func(what string) { t.Errorf("page %d loses %s", frame, what) }
		decodedWith(t, file, &DecodeOptions{Frame: frame, Lose: lose})
	}
}
