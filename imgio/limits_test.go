package imgio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
)

// declaring returns a file of 8×8 pixels that claims to be side×side.
func declaring(t *testing.T, format Format, side uint16) []byte {
	file := encoded(t, pattern(8, 8, raster.Gray8, noise), &EncodeOptions{Format: format, Lossy: true})
	putSides := func(order meta.ByteOrder, first, second int) {
		order.PutUint16(file[first:], side)
		order.PutUint16(file[second:], side)
	}
	switch format {
	case PNG:
		header := len(pngSignature) + chunkHeadSize
		putSides(be, header+2, header+6)
		mendCRC(file[len(pngSignature):afterIHDR])
	case JPEG:
		frame := bytes.Index(file, []byte{markerPrefix, markerBaseline}) + segmentHeadSize
		putSides(be, frame+1, frame+3)
	case GIF:
		descriptor := bytes.Index(file, []byte(",\x00\x00\x00\x00\x08")) + 1
		putSides(le, 6, 8) // of the screen
		putSides(le, descriptor+4, descriptor+6)
	case BMP:
		putSides(le, bmpFileHeaderSize+4, bmpFileHeaderSize+8)
	case TIFF:
		firstSlot := meta.HeaderSize + 8*8 + ifdCountSize + ifdEntrySize - ifdSlotSize
		putSides(le, firstSlot, firstSlot+ifdEntrySize)
	default:
		file = bytes.Replace(file, []byte("8 8"), fmt.Append(nil, side, side), 1)
	}
	return file
}

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestATinyFileCannotDemandMemory(t *testing.T) {
	for _, format := range allFormats {
		for side, want := range map[uint16]error{60000: ErrTooLarge, 9000: ErrMalformed} {
			if format == JPEG {
				want = ErrMalformed // it is seen to be too short before it is held to the limit
			}
			file := declaring(t, format, side)
			var err error
			allocated := allocatedBy(func() { _, err = Decode(bytes.NewReader(file), nil) })
			if !errors.Is(err, want) || allocated > 1<<20 {
				t.Errorf("%s of side %d: %d bytes allocated, %v", format, side, allocated, err)
			}
		}
	}
}

func TestAValidTinyFileCannotEither(t *testing.T) {
	const (
		hugeScreen = "GIF89a\x98\x3a\x98\x3a\x80\x00\x00" // 15000×15000
		twoColours = "\x00\x00\x00\xff\xff\xff"
		onePixel   = ",\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00"
	)
	checkRefused(t, []byte(hugeScreen+twoColours+onePixel+";"), ErrTooLarge, "declares 15000×15000")
}

// The check is of pixels to a byte, so a small image shows what a huge one would do.
func TestTheDensestFilesThatWeWriteAreCredible(t *testing.T) {
	const side, scale = 2000, 8 // together within the limit of a 32-bit build
	blank := New(side, side, Layout{Color: Gray, Depth: 1})
	for _, format := range allFormats {
		size := int64(len(encoded(t, blank, &EncodeOptions{Format: format, Lossy: true})))
		d := &codec.Decoder{File: io.NewSectionReader(nil, 0, size*scale*scale)}
		if err := d.Admit(side*scale, side*scale, 1); err != nil {
			t.Errorf("%s: %v", format, err)
		}
	}
}

func TestAHugeBlankPNGOpens(t *testing.T) {
	const side = 10_100
	file := encoded(t, New(side, side, Layout{Color: Gray, Depth: 1}), nil)
	if m := decoded(t, file); m.Width != side || !m.Solid() {
		t.Error("the image has changed")
	}
}

func TestFramesCountTowardsTheLimit(t *testing.T) {
	m := pattern(10, 10, raster.Gray8, noise)
	m.Frames = slices.Repeat(m.Frames, 3)
	for _, format := range []Format{PNG, GIF} {
		file := encoded(t, m, &EncodeOptions{Format: format})
		for limit, want := range map[int64]error{299: ErrTooLarge, 300: nil} {
			_, err := Decode(bytes.NewReader(file), &DecodeOptions{MaxPixels: limit})
			if !errors.Is(err, want) {
				t.Errorf("%s, limit %d: %v", format, limit, err)
			}
		}
	}
}

func TestPagesOfUnequalSizeCountTowardsTheLimit(t *testing.T) {
	const pages = "P2 3 1 9 1 2 3 P2 1 1 9 4"
	for limit, want := range map[int64]error{3: ErrTooLarge, 4: nil} {
		_, err := Decode(strings.NewReader(pages), &DecodeOptions{MaxPixels: limit, Frame: 1})
		if !errors.Is(err, want) {
			t.Errorf("limit %d: %v", limit, err)
		}
	}
}

func TestMetadataHasALimit(t *testing.T) {
	m := New(1, 1, raster.Gray8)
	m.Meta = Metadata{{Type: "tEXt", Data: make([]byte, MaxMetadata)}}
	checkRefused(t, encoded(t, m, nil), ErrUnsupported, "metadata")

	tooLong := meta.Deflate(make([]byte, MaxMetadata+1))
	chunk := Chunk{Type: "zTXt", Data: append([]byte("a\x00\x00"), tooLong...)}
	keyword, text := chunk.Text()
	if keyword != "" || text != "" {
		t.Error("text past the limit was inflated")
	}
}
