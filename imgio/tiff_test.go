package imgio

import (
	"bytes"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// tags holds the numbers of each field of a page.
type tags map[uint16][]uint32

// tiffPage returns the directory of a page of 8-bit grey, with some fields changed.
func tiffPage(width, height uint32, changes tags) meta.Directory {
	fields := tags{
		meta.TagWidth:         {width},
		meta.TagHeight:        {height},
		meta.TagBitsPerSample: {8},
		meta.TagPhotometric:   {blackIsZero},
	}
	maps.Copy(fields, changes)
	page := meta.Directory{Order: le}
	for tag, numbers := range fields {
		page.Set(tag, meta.TypeLong, numbers...)
	}
	return page
}

// tiffFile builds a file from a page and its strips or tiles.
func tiffFile(page meta.Directory, blocks ...[]byte) []byte {
	var offsets, sizes []uint32
	end := uint32(meta.HeaderSize)
	for _, block := range blocks {
		offsets = append(offsets, end)
		sizes = append(sizes, uint32(len(block)))
		end += uint32(len(block))
	}
	if page.Number(meta.TagTileWidth, 0) == 0 {
		page.Set(meta.TagStripOffsets, meta.TypeLong, offsets...)
		page.Set(meta.TagStripSizes, meta.TypeLong, sizes...)
	} else {
		page.Set(meta.TagTileOffsets, meta.TypeLong, offsets...)
		page.Set(meta.TagTileSizes, meta.TypeLong, sizes...)
	}
	return slices.Concat(page.Header(end), slices.Concat(blocks...), page.AppendTo(nil, end, 0))
}

// fromBits packs a text of zeros and ones, high bit first. Spaces are ignored.
func fromBits(text string) []byte {
	var bits []byte
	for _, digit := range []byte(text) {
		if digit != ' ' {
			bits = append(bits, digit-'0')
		}
	}
	packed := make([]byte, raw.CeilDiv(len(bits), 8))
	raw.Pack(packed, bits, 1)
	return packed
}

// greyTable is the colour map of a 1-bit page that is black and one grey.
func greyTable(grey uint32) []uint32 { return []uint32{0, grey, 0, grey, 0, grey} }

var tiffTests = map[string]struct {
	page     meta.Directory
	blocks   [][]byte
	wantType string
	want     []byte
	wantNote string
}{
	"strips, the last one short": {
		page:     tiffPage(1, 3, tags{meta.TagRowsPerStrip: {2}}),
		blocks:   [][]byte{{1, 2}, {3}},
		wantType: "gray8", want: []byte{1, 2, 3},
	},
	"tiles with padding": {
		page:     tiffPage(3, 3, tags{meta.TagTileWidth: {2}, meta.TagTileHeight: {2}}),
		blocks:   [][]byte{{1, 2, 4, 5}, {3, 99, 6, 99}, {7, 8, 99, 99}, {9, 99, 99, 99}},
		wantType: "gray8", want: []byte{1, 2, 3, 4, 5, 6, 7, 8, 9},
	},
	"planes": {
		page: tiffPage(2, 1, tags{
			meta.TagPhotometric: {photoRGB}, meta.TagSamples: {3}, meta.TagPlanar: {planarSeparate},
		}),
		blocks:   [][]byte{{1, 4}, {2, 5}, {3, 6}},
		wantType: "rgb8", want: []byte{1, 2, 3, 4, 5, 6},
	},
	"white is zero": {
		page:     tiffPage(2, 1, tags{meta.TagPhotometric: {whiteIsZero}, meta.TagBitsPerSample: {4}}),
		blocks:   [][]byte{{0x03}},
		wantType: "gray4", want: []byte{15, 12},
	},
	"the low bit first": {
		page:     tiffPage(3, 1, tags{meta.TagBitsPerSample: {1}, meta.TagFillOrder: {fillLowBitFirst}}),
		blocks:   [][]byte{{0b011}},
		wantType: "gray1", want: []byte{1, 1, 0},
	},
	"PackBits": {
		page:     tiffPage(5, 1, tags{meta.TagCompression: {tiffPackBits}}),
		blocks:   [][]byte{{0xfe, 7, 0x80, 1, 8, 9}},
		wantType: "gray8", want: []byte{7, 7, 7, 8, 9},
	},
	"LZW": {
		// The codes are a clearing, 7, the new entry for 7 7, and the end.
		page:     tiffPage(3, 1, tags{meta.TagCompression: {tiffLZW}}),
		blocks:   [][]byte{fromBits("100000000 000000111 100000010 100000001")},
		wantType: "gray8", want: []byte{7, 7, 7},
	},
	"deflate of 16-bit differences": {
		page: tiffPage(2, 1, tags{
			meta.TagCompression: {tiffDeflate}, meta.TagPredictor: {predictorHorizontal}, meta.TagBitsPerSample: {16},
		}),
		blocks:   [][]byte{meta.Deflate([]byte{0xff, 0x01, 0x02, 0x00})},
		wantType: "gray16", want: []byte{0x01, 0xff, 0x02, 0x01},
	},
	"Group 3 fax with padding": {
		// The first row is 2 white and 2 black, and the second is 4 white.
		page: tiffPage(4, 2, tags{
			meta.TagCompression: {tiffFax3}, meta.TagPhotometric: {whiteIsZero}, meta.TagBitsPerSample: {1},
		}),
		blocks:   [][]byte{fromBits("000000000001 0111 11 000 000000000001 1011")},
		wantType: "gray1", want: []byte{1, 1, 0, 0, 1, 1, 1, 1},
	},
	"Group 4 fax": {
		// The first row is 2 white and 2 black, and the second has its edges below those.
		page: tiffPage(4, 2, tags{
			meta.TagCompression: {tiffFax4}, meta.TagPhotometric: {whiteIsZero}, meta.TagBitsPerSample: {1},
		}),
		blocks:   [][]byte{fromBits("001 0111 11 1 1 000000000001 000000000001")},
		wantType: "gray1", want: []byte{1, 1, 0, 0, 1, 1, 0, 0},
	},
	"CMYK": {
		page:     tiffPage(2, 1, tags{meta.TagPhotometric: {photoCMYK}, meta.TagSamples: {4}}),
		blocks:   [][]byte{{255, 0, 55, 0, 0, 255, 55, 51}},
		wantType: "rgb8", want: []byte{0, 255, 200, 204, 0, 160},
		wantNote: "converted CMYK",
	},
	"premultiplied alpha": {
		page:     tiffPage(2, 1, tags{meta.TagSamples: {2}, meta.TagExtraSamples: {premultipliedAlpha}}),
		blocks:   [][]byte{{20, 51, 0, 0}},
		wantType: "graya8", want: []byte{100, 51, 0, 0},
		wantNote: "premultiplied",
	},
	"a palette of true 16-bit colours": {
		page: tiffPage(1, 1, tags{
			meta.TagPhotometric: {photoPalette}, meta.TagBitsPerSample: {1},
			meta.TagColorMap: {0, 0x0102, 0, 0x0304, 0, 0x0506},
		}),
		blocks:   [][]byte{fromBits("1")},
		wantType: "rgb16", want: []byte{1, 2, 3, 4, 5, 6},
	},
}

func TestTIFFKinds(t *testing.T) {
	for name, test := range tiffTests {
		t.Run(name, func(t *testing.T) {
			var notes noteList
			m := decodedWith(t, tiffFile(test.page, test.blocks...), &DecodeOptions{Note: notes.add})
			checkPixels(t, m, test.wantType, test.want)
			if !notes.mention(test.wantNote) {
				t.Errorf("the notes are %q", notes)
			}
		})
	}
}

func TestTIFFPalettesOfWidenedBytes(t *testing.T) {
	for _, grey := range []uint32{0x0040, 0x4040, 0x4000} {
		page := tiffPage(1, 1, tags{
			meta.TagPhotometric: {photoPalette}, meta.TagBitsPerSample: {1}, meta.TagColorMap: greyTable(grey),
		})
		m := decoded(t, tiffFile(page, fromBits("1")))
		checkPixels(t, m.Expand(), "rgb8", []byte{0x40, 0x40, 0x40})
	}
}

func TestTIFFWithJPEGStrips(t *testing.T) {
	// The quantisation table is stored once, apart from the strips.
	jpeg := flatJPEG(10, 20, 30)
	frame := bytes.Index(jpeg, []byte{markerPrefix, markerBaseline})
	tables := slices.Concat(jpeg[:frame], []byte{markerPrefix, markerEnd})
	strip := slices.Concat(jpeg[:markerSize], jpeg[frame:])

	page := tiffPage(1, 1, tags{meta.TagCompression: {tiffJPEG}, meta.TagPhotometric: {photoRGB}, meta.TagSamples: {3}})
	page.SetBytes(meta.TagJPEGTables, meta.TypeUndefined, tables)
	m := decoded(t, tiffFile(page, strip))
	checkPixels(t, m, "rgb8", []byte{10, 20, 30})
	if !m.Lossy {
		t.Error("the image is not marked as lossy")
	}
}

func TestTIFFWithJPEGStripsInYCbCr(t *testing.T) {
	page := tiffPage(1, 1, tags{
		meta.TagCompression: {tiffJPEG}, meta.TagPhotometric: {photoYCbCr}, meta.TagSamples: {3},
	})
	m := decoded(t, tiffFile(page, flatJPEG(100, 148, 98)))
	checkPixels(t, m, "rgb8", []byte{58, 115, 135})
}

func TestTIFFPages(t *testing.T) {
	// A thumbnail and a second page follow, and take their pixels from this strip.
	file := tiffFile(tiffPage(1, 1, nil), []byte{1, 2, 3, 4})
	first := meta.EXIFDirectory(file)
	link := int(le.Uint32(file[4:])) + ifdCountSize + ifdEntrySize*len(first.Fields)
	for i, subfileType := range []uint32{subfileReduced, 0} {
		page := tiffPage(1, 1, tags{
			meta.TagSubfileType:  {subfileType},
			meta.TagStripOffsets: {uint32(meta.HeaderSize + 1 + i)},
			meta.TagStripSizes:   {1},
		})
		le.PutUint32(file[link:], uint32(len(file)))
		file = page.AppendTo(file, 0, 0)
		link = len(file) - ifdNextSize
	}
	checkRefused(t, file, ErrFrame, "2 pages")
	checkPixels(t, decodedWith(t, file, &DecodeOptions{Frame: 2}), "gray8", []byte{3})
}

func TestTIFFResolutionInInches(t *testing.T) {
	page := tiffPage(1, 1, nil)
	page.Set(meta.TagXResolution, meta.TypeRational, 600, 2)
	page.Set(meta.TagYResolution, meta.TypeRational, 72, 1)
	x, y := decoded(t, tiffFile(page, []byte{0})).Meta.Resolution().PerMetre()
	if x != 11811 || y != 2835 {
		t.Errorf("got %d and %d pixels to the metre", x, y)
	}
}

func TestTIFFRefusals(t *testing.T) {
	refusals := map[string]tags{
		"Lab TIFF with 3 channels": {meta.TagPhotometric: {photoLab}, meta.TagSamples: {3}},
		"floating-point":           {meta.TagSampleFormat: {3}},
		"12-bit":                   {meta.TagBitsPerSample: {12}},
		"LZMA":                     {meta.TagCompression: {tiffLZMA}},
		"type 99":                  {meta.TagCompression: {99}},
		"predictor 3":              {meta.TagCompression: {tiffLZW}, meta.TagPredictor: {3}},
		"two-dimensional": {
			meta.TagCompression: {tiffFax3}, meta.TagBitsPerSample: {1}, meta.TagFaxOptions: {1},
		},
		"fax-compressed TIFF with 2-bit": {meta.TagCompression: {tiffFax3}, meta.TagBitsPerSample: {2}},
		"fax-compressed TIFF with 4-bit": {meta.TagCompression: {tiffFax4}, meta.TagBitsPerSample: {4}},
		"fax-compressed TIFF with 8-bit": {meta.TagCompression: {tiffFax4}},
		"JPEG-compressed": {
			meta.TagCompression: {tiffJPEG}, meta.TagPhotometric: {photoCMYK}, meta.TagSamples: {4},
		},
		"raw file": {meta.TagSubfileType: {subfileReduced}, meta.TagSubDirectories: {8}},
	}
	for words, changes := range refusals {
		checkRefused(t, tiffFile(tiffPage(1, 1, changes), []byte{0}), ErrUnsupported, words)
	}
	twoStrips := tiffPage(1, 2, tags{meta.TagRowsPerStrip: {1}})
	checkRefused(t, tiffFile(twoStrips, []byte{0}), ErrMalformed, "fewer strips")
}

func TestTIFFPixelsThatSpellCanonsMark(t *testing.T) {
	mark := []byte("CR\x02\x00")
	strip := tiffPage(4, 1, nil)
	tile := tiffPage(4, 1, tags{meta.TagTileWidth: {4}, meta.TagTileHeight: {1}})
	for _, page := range []meta.Directory{strip, tile} {
		checkPixels(t, decoded(t, tiffFile(page, mark)), "gray8", mark)
	}
}

func TestRawFilesAreRefusedByName(t *testing.T) {
	// A CR2 has the mark and the offset of the sensor's directory before its preview.
	const canonHeader = "CR\x02\x00" + "\x00\x00\x00\x00"
	const previewOffset = uint32(meta.HeaderSize + len(canonHeader))
	page := tiffPage(2, 1, tags{meta.TagStripOffsets: {previewOffset}, meta.TagStripSizes: {2}})
	cr2 := slices.Concat(page.Header(previewOffset+2), []byte(canonHeader), []byte{1, 2})
	cr2 = page.AppendTo(cr2, 0, 0)
	checkRefused(t, cr2, ErrUnsupported, "a camera's raw file")

	const dngVersion, colourFilterArray = 50706, 32803
	dng := tiffPage(1, 1, tags{dngVersion: {0x0401}, meta.TagPhotometric: {colourFilterArray}})
	checkRefused(t, tiffFile(dng, []byte{0}), ErrUnsupported, "a camera's raw file")
}

func TestTIFFPaddingIsNotAlpha(t *testing.T) {
	tests := []struct {
		fields   tags
		strip    []byte
		wantType string
		want     []byte
		warns    bool
	}{
		{
			fields: tags{meta.TagPhotometric: {photoRGB}, meta.TagSamples: {4}, meta.TagExtraSamples: {0}},
			strip:  []byte{1, 2, 3, 0, 4, 5, 6, 9}, wantType: "rgb8", want: []byte{1, 2, 3, 4, 5, 6}, warns: true,
		},
		{
			fields: tags{meta.TagPhotometric: {photoRGB}, meta.TagSamples: {4}, meta.TagExtraSamples: {0}},
			strip:  []byte{1, 2, 3, 9, 4, 5, 6, 9}, wantType: "rgb8", want: []byte{1, 2, 3, 4, 5, 6},
		},
		{
			fields: tags{meta.TagBitsPerSample: {16}, meta.TagSamples: {2}, meta.TagExtraSamples: {0}},
			strip:  []byte{2, 1, 8, 9, 4, 3, 7, 9}, wantType: "gray16", want: []byte{1, 2, 3, 4}, warns: true,
		},
		{
			fields: tags{meta.TagSamples: {2}},
			strip:  []byte{1, 2, 3, 4}, wantType: "graya8", want: []byte{1, 2, 3, 4},
		},
	}
	for _, test := range tests {
		var notes noteList
		m := decodedWith(t, tiffFile(tiffPage(2, 1, test.fields), test.strip), &DecodeOptions{Note: notes.add})
		checkPixels(t, m, test.wantType, test.want)
		if notes.mention("does not declare as alpha") != test.warns {
			t.Errorf("%v: the notes are %q", test.strip, notes)
		}
	}
}

func TestTIFFBlocksOfManyPieces(t *testing.T) {
	m := pattern(300, 500, raster.Gray8, noise)
	oneStrip := tiffFile(tiffPage(300, 500, tags{meta.TagCompression: {tiffDeflate}}), meta.Deflate(m.Pix()))
	if !sameColours(decoded(t, oneStrip), m) {
		t.Error("the strip's pixels differ")
	}

	// The tile reaches several pieces past the bottom of the page.
	oneTile := tiffFile(tiffPage(300, 10, tags{meta.TagTileWidth: {300}, meta.TagTileHeight: {500}}), m.Pix())
	checkPixels(t, decoded(t, oneTile), "gray8", m.Pix()[:300*10])
}

func TestLZWCodeOutsideTheTable(t *testing.T) {
	page := tiffPage(3, 1, tags{meta.TagCompression: {tiffLZW}})
	for _, codes := range []string{"100000000 100000010", "100000000 000000111 100000011"} {
		checkRefused(t, tiffFile(page, fromBits(codes)), ErrMalformed, "not in its table")
	}
}

// fullLZW returns codes that fill the table, and then end with one more and the end code.
func fullLZW(last int) (codes []byte) {
	var text strings.Builder
	put := func(code, width int) {
		for bit := width - 1; bit >= 0; bit-- {
			text.WriteByte('0' + byte(code>>bit&1))
		}
	}
	put(256, 9)
	for next := 258; next < 4096; next++ {
		put(7, bits.Len(uint(next)))
	}
	put(last, 12)
	put(257, 12)
	return fromBits(text.String())
}

func TestSoundKindsAreNotCalledDamaged(t *testing.T) {
	lzw := tiffPage(3840, 1, tags{meta.TagCompression: {tiffLZW}})
	checkRefused(t, tiffFile(lzw, fullLZW(4095)), ErrUnsupported, "code 4095")
	checkRefused(t, tiffFile(lzw, []byte{0x00, 0x0f, 0xff, 0xff, 0xff}), ErrUnsupported, "old-style LZW")
	checkRefused(t, tiffFile(lzw, fromBits("100000000 000000111 100001111 100000001")), ErrMalformed, "LZW code")

	withFields := func(fields tags) []byte {
		page := tiffPage(2, 1, fields)
		return page.AppendTo(page.Header(meta.HeaderSize), 0, 0)
	}
	checkRefused(t, withFields(tags{meta.TagStripOffsets: {0}, meta.TagStripSizes: {0}}), ErrUnsupported, "sparse")
	checkRefused(t, withFields(tags{meta.TagStripOffsets: {8}}), ErrUnsupported, "sizes of its strips")
	checkRefused(t, withFields(nil), ErrMalformed, "fewer strips")
	checkRefused(t, bmpFile(commonInfo(1, 1, 64, bmpPlain), nil, make([]byte, 8)), ErrUnsupported, "64 bits")
	checkRefused(t, bmpFile(commonInfo(1, 1, 77, bmpPlain), nil, make([]byte, 8)), ErrMalformed, "77 bits")
}
