package imgio

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"testing"
)

// tags holds the numbers of each field of a page.
type tags map[uint16][]uint32

// tiffPage returns the directory of a page of 8-bit grey, with some fields changed.
func tiffPage(width, height uint32, changes tags) directory {
	fields := tags{
		tagWidth:         {width},
		tagHeight:        {height},
		tagBitsPerSample: {8},
		tagPhotometric:   {blackIsZero},
	}
	maps.Copy(fields, changes)
	page := directory{order: le}
	for tag, numbers := range fields {
		page.set(tag, typeLong, numbers...)
	}
	return page
}

// tiffFile builds a file from a page and its strips or tiles.
func tiffFile(page directory, blocks ...[]byte) []byte {
	var offsets, sizes []uint32
	end := uint32(tiffHeaderSize)
	for _, block := range blocks {
		offsets = append(offsets, end)
		sizes = append(sizes, uint32(len(block)))
		end += uint32(len(block))
	}
	if page.number(tagTileWidth, 0) == 0 {
		page.set(tagStripOffsets, typeLong, offsets...)
		page.set(tagStripSizes, typeLong, sizes...)
	} else {
		page.set(tagTileOffsets, typeLong, offsets...)
		page.set(tagTileSizes, typeLong, sizes...)
	}
	return slices.Concat(page.header(end), slices.Concat(blocks...), page.appendTo(nil, end, 0))
}

// fromBits packs a text of zeros and ones, high bit first. Spaces are ignored.
func fromBits(text string) []byte {
	var bits []byte
	for _, digit := range []byte(text) {
		if digit != ' ' {
			bits = append(bits, digit-'0')
		}
	}
	packed := make([]byte, ceilDiv(len(bits), 8))
	pack(packed, bits, 1)
	return packed
}

// greyTable is the colour map of a 1-bit page that is black and one grey.
func greyTable(grey uint32) []uint32 { return []uint32{0, grey, 0, grey, 0, grey} }

var tiffTests = map[string]struct {
	page     directory
	blocks   [][]byte
	wantType string
	want     []byte
	wantNote string
}{
	"strips, the last one short": {
		page:     tiffPage(1, 3, tags{tagRowsPerStrip: {2}}),
		blocks:   [][]byte{{1, 2}, {3}},
		wantType: "gray8", want: []byte{1, 2, 3},
	},
	"tiles with padding": {
		page:     tiffPage(3, 3, tags{tagTileWidth: {2}, tagTileHeight: {2}}),
		blocks:   [][]byte{{1, 2, 4, 5}, {3, 99, 6, 99}, {7, 8, 99, 99}, {9, 99, 99, 99}},
		wantType: "gray8", want: []byte{1, 2, 3, 4, 5, 6, 7, 8, 9},
	},
	"planes": {
		page:     tiffPage(2, 1, tags{tagPhotometric: {photoRGB}, tagSamples: {3}, tagPlanar: {planarSeparate}}),
		blocks:   [][]byte{{1, 4}, {2, 5}, {3, 6}},
		wantType: "rgb8", want: []byte{1, 2, 3, 4, 5, 6},
	},
	"white is zero": {
		page:     tiffPage(2, 1, tags{tagPhotometric: {whiteIsZero}, tagBitsPerSample: {4}}),
		blocks:   [][]byte{{0x03}},
		wantType: "gray4", want: []byte{15, 12},
	},
	"the low bit first": {
		page:     tiffPage(3, 1, tags{tagBitsPerSample: {1}, tagFillOrder: {fillLowBitFirst}}),
		blocks:   [][]byte{{0b011}},
		wantType: "gray1", want: []byte{1, 1, 0},
	},
	"PackBits": {
		page:     tiffPage(5, 1, tags{tagCompression: {tiffPackBits}}),
		blocks:   [][]byte{{0xfe, 7, 0x80, 1, 8, 9}},
		wantType: "gray8", want: []byte{7, 7, 7, 8, 9},
	},
	"LZW": {
		// The codes are a clearing, 7, the new entry for 7 7, and the end.
		page:     tiffPage(3, 1, tags{tagCompression: {tiffLZW}}),
		blocks:   [][]byte{fromBits("100000000 000000111 100000010 100000001")},
		wantType: "gray8", want: []byte{7, 7, 7},
	},
	"deflate of 16-bit differences": {
		page: tiffPage(2, 1, tags{
			tagCompression: {tiffDeflate}, tagPredictor: {predictorHorizontal}, tagBitsPerSample: {16},
		}),
		blocks:   [][]byte{deflate([]byte{0xff, 0x01, 0x02, 0x00})},
		wantType: "gray16", want: []byte{0x01, 0xff, 0x02, 0x01},
	},
	"Group 3 fax with padding": {
		// The first row is 2 white and 2 black, and the second is 4 white.
		page: tiffPage(4, 2, tags{
			tagCompression: {tiffFax3}, tagPhotometric: {whiteIsZero}, tagBitsPerSample: {1},
		}),
		blocks:   [][]byte{fromBits("000000000001 0111 11 000 000000000001 1011")},
		wantType: "gray1", want: []byte{1, 1, 0, 0, 1, 1, 1, 1},
	},
	"Group 4 fax": {
		// The first row is 2 white and 2 black, and the second has its edges below those.
		page: tiffPage(4, 2, tags{
			tagCompression: {tiffFax4}, tagPhotometric: {whiteIsZero}, tagBitsPerSample: {1},
		}),
		blocks:   [][]byte{fromBits("001 0111 11 1 1 000000000001 000000000001")},
		wantType: "gray1", want: []byte{1, 1, 0, 0, 1, 1, 0, 0},
	},
	"CMYK": {
		page:     tiffPage(2, 1, tags{tagPhotometric: {photoCMYK}, tagSamples: {4}}),
		blocks:   [][]byte{{255, 0, 55, 0, 0, 255, 55, 51}},
		wantType: "rgb8", want: []byte{0, 255, 200, 204, 0, 160},
		wantNote: "converted CMYK",
	},
	"premultiplied alpha": {
		page:     tiffPage(2, 1, tags{tagSamples: {2}, tagExtraSamples: {premultipliedAlpha}}),
		blocks:   [][]byte{{20, 51, 0, 0}},
		wantType: "graya8", want: []byte{100, 51, 0, 0},
		wantNote: "premultiplied",
	},
	"a palette of true 16-bit colours": {
		page: tiffPage(1, 1, tags{
			tagPhotometric: {photoPalette}, tagBitsPerSample: {1}, tagColorMap: {0, 0x0102, 0, 0x0304, 0, 0x0506},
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
			tagPhotometric: {photoPalette}, tagBitsPerSample: {1}, tagColorMap: greyTable(grey),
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

	page := tiffPage(1, 1, tags{tagCompression: {tiffJPEG}, tagPhotometric: {photoRGB}, tagSamples: {3}})
	page.setBytes(tagJPEGTables, typeUndefined, tables)
	m := decoded(t, tiffFile(page, strip))
	checkPixels(t, m, "rgb8", []byte{10, 20, 30})
	if !m.Lossy {
		t.Error("the image is not marked as lossy")
	}
}

func TestTIFFWithJPEGStripsInYCbCr(t *testing.T) {
	page := tiffPage(1, 1, tags{tagCompression: {tiffJPEG}, tagPhotometric: {photoYCbCr}, tagSamples: {3}})
	m := decoded(t, tiffFile(page, flatJPEG(100, 148, 98)))
	checkPixels(t, m, "rgb8", []byte{58, 115, 135})
}

func TestTIFFPages(t *testing.T) {
	// A thumbnail and a second page follow, and take their pixels from this strip.
	file := tiffFile(tiffPage(1, 1, nil), []byte{1, 2, 3, 4})
	first, _ := firstDirectory(file)
	link := int(le.Uint32(file[4:])) + ifdCountSize + ifdEntrySize*len(first.fields)
	for i, subfileType := range []uint32{subfileReduced, 0} {
		page := tiffPage(1, 1, tags{
			tagSubfileType:  {subfileType},
			tagStripOffsets: {uint32(tiffHeaderSize + 1 + i)},
			tagStripSizes:   {1},
		})
		le.PutUint32(file[link:], uint32(len(file)))
		file = page.appendTo(file, 0, 0)
		link = len(file) - ifdNextSize
	}
	checkRefused(t, file, ErrFrame, "2 pages")
	checkPixels(t, decodedWith(t, file, &DecodeOptions{Frame: 2}), "gray8", []byte{3})
}

func TestTIFFResolutionInInches(t *testing.T) {
	page := tiffPage(1, 1, nil)
	page.set(tagXResolution, typeRational, 600, 2)
	page.set(tagYResolution, typeRational, 72, 1)
	x, y := decoded(t, tiffFile(page, []byte{0})).Meta.resolution()
	if x != 11811 || y != 2835 {
		t.Errorf("got %d and %d pixels to the metre", x, y)
	}
}

func TestTIFFRefusals(t *testing.T) {
	refusals := map[string]tags{
		"Lab TIFF with 3 channels":       {tagPhotometric: {photoLab}, tagSamples: {3}},
		"floating-point":                 {tagSampleFormat: {3}},
		"12-bit":                         {tagBitsPerSample: {12}},
		"LZMA":                           {tagCompression: {tiffLZMA}},
		"type 99":                        {tagCompression: {99}},
		"predictor 3":                    {tagCompression: {tiffLZW}, tagPredictor: {3}},
		"two-dimensional":                {tagCompression: {tiffFax3}, tagBitsPerSample: {1}, tagFaxOptions: {1}},
		"fax-compressed TIFF with 2-bit": {tagCompression: {tiffFax3}, tagBitsPerSample: {2}},
		"fax-compressed TIFF with 4-bit": {tagCompression: {tiffFax4}, tagBitsPerSample: {4}},
		"fax-compressed TIFF with 8-bit": {tagCompression: {tiffFax4}},
		"JPEG-compressed":                {tagCompression: {tiffJPEG}, tagPhotometric: {photoCMYK}, tagSamples: {4}},
		"raw file":                       {tagSubfileType: {subfileReduced}, tagSubDirectories: {8}},
	}
	for words, changes := range refusals {
		checkRefused(t, tiffFile(tiffPage(1, 1, changes), []byte{0}), ErrUnsupported, words)
	}
	twoStrips := tiffPage(1, 2, tags{tagRowsPerStrip: {1}})
	checkRefused(t, tiffFile(twoStrips, []byte{0}), ErrMalformed, "fewer strips")
}

func TestTIFFPixelsThatSpellCanonsMark(t *testing.T) {
	mark := []byte("CR\x02\x00")
	strip := tiffPage(4, 1, nil)
	tile := tiffPage(4, 1, tags{tagTileWidth: {4}, tagTileHeight: {1}})
	for _, page := range []directory{strip, tile} {
		checkPixels(t, decoded(t, tiffFile(page, mark)), "gray8", mark)
	}
}

func TestRawFilesAreRefusedByName(t *testing.T) {
	// A CR2 has the mark and the offset of the sensor's directory before its preview.
	const canonHeader = "CR\x02\x00" + "\x00\x00\x00\x00"
	const previewOffset = uint32(tiffHeaderSize + len(canonHeader))
	page := tiffPage(2, 1, tags{tagStripOffsets: {previewOffset}, tagStripSizes: {2}})
	cr2 := slices.Concat(page.header(previewOffset+2), []byte(canonHeader), []byte{1, 2})
	cr2 = page.appendTo(cr2, 0, 0)
	checkRefused(t, cr2, ErrUnsupported, "a camera's raw file")

	const dngVersion, colourFilterArray = 50706, 32803
	dng := tiffPage(1, 1, tags{dngVersion: {0x0401}, tagPhotometric: {colourFilterArray}})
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
			fields: tags{tagPhotometric: {photoRGB}, tagSamples: {4}, tagExtraSamples: {0}},
			strip:  []byte{1, 2, 3, 0, 4, 5, 6, 9}, wantType: "rgb8", want: []byte{1, 2, 3, 4, 5, 6}, warns: true,
		},
		{
			fields: tags{tagPhotometric: {photoRGB}, tagSamples: {4}, tagExtraSamples: {0}},
			strip:  []byte{1, 2, 3, 9, 4, 5, 6, 9}, wantType: "rgb8", want: []byte{1, 2, 3, 4, 5, 6},
		},
		{
			fields: tags{tagBitsPerSample: {16}, tagSamples: {2}, tagExtraSamples: {0}},
			strip:  []byte{2, 1, 8, 9, 4, 3, 7, 9}, wantType: "gray16", want: []byte{1, 2, 3, 4}, warns: true,
		},
		{
			fields: tags{tagSamples: {2}},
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
	m := pattern(300, 500, gray8, noise)
	oneStrip := tiffFile(tiffPage(300, 500, tags{tagCompression: {tiffDeflate}}), deflate(m.Pix()))
	if !sameColours(decoded(t, oneStrip), m) {
		t.Error("the strip's pixels differ")
	}

	// The tile reaches several pieces past the bottom of the page.
	oneTile := tiffFile(tiffPage(300, 10, tags{tagTileWidth: {300}, tagTileHeight: {500}}), m.Pix())
	checkPixels(t, decoded(t, oneTile), "gray8", m.Pix()[:300*10])
}

func TestOverlappingFieldsShareMemory(t *testing.T) {
	const fields, valueSize = 50, 1000
	file := le.AppendUint16(directory{order: le}.header(tiffHeaderSize), fields)
	for tag := range uint32(fields) {
		file = append(file, littleEndian(tag|typeByte<<16, valueSize, 0)...)
	}
	file = append(file, make([]byte, valueSize)...)

	d := &decoder{file: io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))}
	pages, _, err := d.tiffPages()
	if err != nil {
		t.Fatal(err)
	}
	if &pages[0].field(fields - 1).value[0] != &pages[0].field(fields - 2).value[0] {
		t.Error("each field has its own copy")
	}
}
