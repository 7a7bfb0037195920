package imgio

import (
	"image/color"
	"slices"
	"testing"
)

// bmpFile puts a file header before the other three parts.
func bmpFile(info, table, pixels []byte) []byte {
	offset := uint32(bmpFileHeaderSize + len(info) + len(table))
	header := append([]byte("BM"), littleEndian(offset+uint32(len(pixels)), 0, offset)...)
	return slices.Concat(header, info, table, pixels)
}

// commonInfo returns an info header of 40 bytes.
func commonInfo(width, height int32, depth, compression uint32) []byte {
	planesAndDepth := 1 | depth<<16
	return littleEndian(40, uint32(width), uint32(height), planesAndDepth, compression, 0, 0, 0, 0, 0)
}

func littleEndian(values ...uint32) []byte {
	var out []byte
	for _, v := range values {
		out = le.AppendUint32(out, v)
	}
	return out
}

// rgbaMasks are the usual ones of a 32-bit pixel with alpha.
var rgbaMasks = []uint32{0xff0000, 0x00ff00, 0x0000ff, 0xff000000}

// sixteenBlacks is a palette for tests that look only at indexes.
var sixteenBlacks = make([]byte, 16*4)

func TestBMPRLE8(t *testing.T) {
	runs := []byte{
		2, 7, // two of colour 7
		0, 3, 1, 2, 3, 0, // three as they are, and padding
		0, 0, // the end of the row
		0, 2, 3, 1, // a jump of three columns and one row
		4, 9, // four of colour 9, of which two fit
		0, 1, // the end of the image
	}
	file := bmpFile(commonInfo(5, 3, 8, bmpRLE8), sixteenBlacks, runs)
	checkPixels(t, decoded(t, file), "palette8", []byte{
		0, 0, 0, 9, 9,
		0, 0, 0, 0, 0,
		7, 7, 1, 2, 3,
	})
	for cut := 1; cut <= len(runs); cut++ {
		checkRefused(t, file[:len(file)-cut], ErrMalformed, "truncated")
	}
}

func TestBMPRLE4(t *testing.T) {
	runs := []byte{
		0, 5, 0x12, 0x34, 0x50, 0, // five as they are, and padding
		0, 0, // the end of the row
		5, 0xab, // five that take turns
		0, 1, // the end of the image
	}
	file := bmpFile(commonInfo(5, 2, 4, bmpRLE4), sixteenBlacks, runs)
	checkPixels(t, decoded(t, file), "palette4", []byte{
		10, 11, 10, 11, 10,
		1, 2, 3, 4, 5,
	})
}

func TestBMPMasks(t *testing.T) {
	tests := map[string]struct {
		depth, compression uint32
		masks              []uint32
		pixel              uint32
		wantType           string
		want               []byte
	}{
		"5-5-5 by default": {
			depth: 16, compression: bmpPlain, pixel: 0b11111_10000_00001,
			wantType: "rgb8", want: []byte{255, 132, 8},
		},
		"5-6-5": {
			depth: 16, compression: bmpBitFields, masks: []uint32{0xf800, 0x07e0, 0x001f, 0xffff},
			pixel:    0b11111_100000_00001,
			wantType: "rgb8", want: []byte{255, 130, 8},
		},
		"4-4-4-4": {
			depth: 16, compression: bmpAlphaBitFields, masks: []uint32{0x0f00, 0x00f0, 0x000f, 0xf000},
			pixel:    0x4123,
			wantType: "rgba8", want: []byte{0x11, 0x22, 0x33, 0x44},
		},
		"10-10-10": {
			depth: 32, compression: bmpBitFields, masks: []uint32{0x3ff00000, 0x000ffc00, 0x000003ff},
			pixel:    0x3ff<<20 | 0x200<<10 | 1,
			wantType: "rgb16", want: []byte{0xff, 0xff, 0x80, 0x20, 0x00, 0x40},
		},
		"a fourth byte that is padding": {
			depth: 32, compression: bmpPlain, pixel: 0x00010203,
			wantType: "rgb8", want: []byte{1, 2, 3},
		},
		"a fourth byte that is alpha": {
			depth: 32, compression: bmpAlphaBitFields, masks: rgbaMasks, pixel: 0x04010203,
			wantType: "rgba8", want: []byte{1, 2, 3, 4},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			info := commonInfo(1, 1, test.depth, test.compression)
			file := bmpFile(info, littleEndian(test.masks...), littleEndian(test.pixel))
			checkPixels(t, decoded(t, file), test.wantType, test.want)
		})
	}
}

func TestBMPFromTheTopDown(t *testing.T) {
	file := bmpFile(commonInfo(1, -2, 8, bmpPlain), sixteenBlacks, littleEndian(1, 2))
	checkPixels(t, decoded(t, file), "palette8", []byte{1, 2})
}

func TestBMPOfOS2(t *testing.T) {
	info := []byte{12, 0, 0, 0, 3, 0, 1, 0, 1, 0, 1, 0} // 3×1, at one bit a pixel
	table := []byte{1, 2, 3, 4, 5, 6}
	m := decoded(t, bmpFile(info, table, littleEndian(0b1010_0000)))
	checkPixels(t, m, "palette1", []byte{1, 0, 1})
	want := []color.NRGBA{{R: 3, G: 2, B: 1, A: 255}, {R: 6, G: 5, B: 4, A: 255}}
	if !slices.Equal(m.Palette, want) {
		t.Errorf("the palette is %v", m.Palette)
	}
}

func TestBMPProfile(t *testing.T) {
	const profile = "profile"
	pixel := littleEndian(0)
	info := make([]byte, bmpV5Size)
	copy(info, commonInfo(1, 1, 24, bmpPlain))
	le.PutUint32(info, bmpV5Size)
	copy(info[56:], "DEBM")
	copy(info[112:], littleEndian(uint32(len(info)+len(pixel)), uint32(len(profile))))

	m := decoded(t, append(bmpFile(info, nil, pixel), profile...))
	if got := string(m.Meta.Profile()); got != profile {
		t.Errorf("the profile is %q", got)
	}
}

func TestBMPRefusals(t *testing.T) {
	const wrapsJPEG = 4
	checkRefused(t, bmpFile(commonInfo(1, 1, 0, wrapsJPEG), nil, nil), ErrUnsupported, "compression 4")
}

func TestBMPPaddingIsNotAlpha(t *testing.T) {
	plain := commonInfo(1, -2, 32, bmpPlain)
	threeMasks := slices.Concat(commonInfo(1, -2, 32, bmpBitFields), littleEndian(0xff0000, 0xff00, 0xff))
	for _, info := range [][]byte{plain, threeMasks} {
		for _, second := range []uint32{0x80, 0x00, 0xff} {
			file := bmpFile(info, nil, littleEndian(0x80010203, second<<24|0x040506))
			var notes noteList
			m := decodedWith(t, file, &DecodeOptions{Note: notes.add})
			checkPixels(t, m, "rgb8", []byte{1, 2, 3, 4, 5, 6})
			if notes.mention("does not declare as alpha") != (second != 0x80) {
				t.Errorf("padding of 0x80 and %#x: the notes are %q", second, notes)
			}
		}
	}
}

func TestBMPAlphaMaskWithoutBitFields(t *testing.T) {
	info := slices.Concat(commonInfo(1, 1, 32, bmpPlain), littleEndian(rgbaMasks...))
	le.PutUint32(info, bmpV3Size)
	checkPixels(t, decoded(t, bmpFile(info, nil, littleEndian(0x04010203))), "rgba8", []byte{1, 2, 3, 4})
	checkPixels(t, decoded(t, bmpFile(info, nil, littleEndian(0x00010203))), "rgb8", []byte{1, 2, 3})
}

func TestFlawedBMPsAreRead(t *testing.T) {
	redAndBlack := []byte{0, 0, 255, 0, 0, 0, 0, 0}
	plain := func(row ...byte) []byte { return bmpFile(commonInfo(2, 1, 8, bmpPlain), redAndBlack, row) }
	coded := func(runs ...byte) []byte { return bmpFile(commonInfo(2, 1, 8, bmpRLE8), redAndBlack, runs) }
	black := plain(1, 1, 0, 0)
	checkFlawed(t, []flawedFile{
		{name: "index past the palette", file: plain(0, 9, 0, 0), like: plain(0, 1, 0, 0), note: "they are black"},
		{name: "run into the padding", file: coded(4, 1, 0, 0, 0, 1), like: black},
		{name: "run past the edge", file: coded(5, 1, 0, 1), like: black, note: "past the edge"},
		{name: "jump past the top", file: coded(2, 1, 0, 2, 0, 5, 0, 1), like: black, note: "past the edge"},
		{name: "row past the top", file: coded(2, 1, 0, 0, 2, 1, 0, 1), like: black, note: "more pixel data"},
	})
	checkRefused(t, bmpFile(commonInfo(2, 1, 8, bmpPlain), nil, make([]byte, 4)), ErrMalformed, "no palette")
}
