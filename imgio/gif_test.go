package imgio

import (
	"bytes"
	"compress/lzw"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio/raster"
)

const (
	fourColours = "\x0a\x14\x1e" + "\x28\x32\x3c" + "\x00\x00\x00" + "\xff\xff\xff"
	gifEnd      = ";"
)

func gifPair(p image.Point) string {
	return string(le.AppendUint16(le.AppendUint16(nil, uint16(p.X)), uint16(p.Y)))
}

// gifHead begins a file whose table has two or four colours, or is empty.
func gifHead(width, height int, table string) string {
	var flags byte
	if table != "" {
		flags = gifHasTable | byte(len(table)/len(fourColours))
	}
	return "GIF89a" + gifPair(image.Pt(width, height)) + string([]byte{flags, 0, 0}) + table
}

// gifPicture returns a frame whose pixels are compressed already.
func gifPicture(bounds image.Rectangle, flags byte, codes string) string {
	const codeSize = "\x02"
	descriptor := gifPair(bounds.Min) + gifPair(bounds.Size()) + string([]byte{flags})
	return "," + descriptor + codeSize + string(rune(len(codes))) + codes + "\x00"
}

func gifCodes(indexes ...byte) string {
	var codes strings.Builder
	w := lzw.NewWriter(&codes, lzw.LSB, 2)
	_, _ = w.Write(indexes) // a Builder takes everything
	_ = w.Close()
	return codes.String()
}

// gifRow returns a frame in the top row.
func gifRow(left int, indexes ...byte) string {
	return gifPicture(image.Rect(left, 0, left+len(indexes), 1), 0, gifCodes(indexes...))
}

// gifKey makes a colour of the next frame transparent, and clears that frame afterwards.
func gifKey(index byte) string { return "\x21\xf9\x04\x09\x04\x00" + string([]byte{index, 0}) }

func gifFile(parts ...string) []byte { return []byte(strings.Join(parts, "")) }

func flawedGIFs() []flawedFile {
	head := gifHead(2, 1, fourColours)
	first := gifRow(0, 0, 1)
	second := gifRow(1, 3)
	still := gifFile(head, first, gifEnd)
	animation := gifFile(head, first, second, gifEnd)
	coded := func(codes string) []byte {
		return gifFile(head, gifPicture(image.Rect(0, 0, 2, 1), 0, codes), gifEnd)
	}
	const blackAndWhite = "\x00\x00\x00\xff\xff\xff"
	return []flawedFile{
		{name: "no screen", file: gifFile(gifHead(0, 0, fourColours), first, gifEnd), like: still, note: "enlarged"},
		{name: "small screen", file: gifFile(gifHead(1, 1, fourColours), first, gifEnd), like: still, note: "enlarged"},
		{name: "XMP", file: gifFile(head, "\x21\xff\x0bXMP DataXMP\x01x\x00", first, gifEnd), like: still},
		{name: "extra pixels", file: coded(gifCodes(0, 1, 2, 3)), like: still, note: "more pixel data"},
		{name: "bytes after the end code", file: coded(gifCodes(0, 1) + "junk"), like: still},

		// Codes have three bits here, from the low end. 4 clears the table and 5 ends.
		{name: "no clear code", file: coded("\x48\x01"), like: still},                // 0, 1, 5
		{name: "wrong end code", file: coded("\x44\xfe"), like: still, note: "more"}, // 4, 0, 1, 7, 15
		{name: "no end code", file: coded("\x08"), like: still},                      // 0, 1

		{name: "no trailer", file: gifFile(head, first, second), like: animation, note: "end is missing"},
		{name: "no terminator", file: still[:len(still)-2], like: still, note: "end is missing"},
		{name: "cut comment", file: gifFile(head, first, "\x21\xfe\x09cut"), like: still, note: "end is missing"},
		{name: "junk after the trailer", file: gifFile(head, first, gifEnd, "junk"), like: still},
		{name: "junk for a trailer", file: gifFile(head, first, "a, b; c!"), like: still, note: "stray"},
		{name: "junk between", file: gifFile(head, first, "\x00,;!", second, gifEnd), like: animation, note: "stray"},
		{name: "unknown extension", file: gifFile(head, "\x21\x77\x01a\x00", first, gifEnd), like: still},
		{name: "past the edge", file: gifFile(head, first, gifRow(1, 3, 2), gifEnd), like: animation, note: "edge"},
		{
			name: "frame off the screen",
			file: gifFile(head, first, gifRow(5, 3), gifEnd),
			like: gifFile(head, first, first, gifEnd),
			note: "edge",
		},
		{
			name: "empty frame",
			file: gifFile(head, first, gifRow(0), gifEnd),
			like: gifFile(head, first, first, gifEnd),
		},
		{
			name: "index past the palette",
			file: gifFile(gifHead(2, 1, fourColours[:6]), gifRow(0, 3, 1), gifEnd),
			like: gifFile(head, gifRow(0, 2, 1), gifEnd),
			note: "black",
		},
		{
			name: "transparent index past the palette",
			file: gifFile(gifHead(2, 1, fourColours[:6]), gifKey(3), gifRow(0, 3, 1), gifEnd),
			like: gifFile(head, gifKey(2), gifRow(0, 2, 1), gifEnd),
		},
		{
			name: "no colour table",
			file: gifFile(gifHead(2, 1, ""), first, gifEnd),
			like: gifFile(gifHead(2, 1, blackAndWhite), first, gifEnd),
			note: "no colour table",
		},
	}
}

func TestFlawedGIFsAreRead(t *testing.T) { checkFlawed(t, flawedGIFs()) }

func TestGIFsThatLackPixelsAreRefused(t *testing.T) {
	head := gifHead(2, 1, fourColours)
	first := gifRow(0, 0, 1)
	short := gifPicture(image.Rect(0, 0, 2, 1), 0, gifCodes(0))
	checkRefused(t, gifFile(head, short, gifEnd), ErrMalformed, "truncated")
	checkRefused(t, gifFile(head, gifEnd), ErrMalformed, "no frame")
	checkRefused(t, gifFile(head, first, gifKey(0), "x"+first[1:], gifEnd), ErrMalformed, "frame 2")

	// The last frame is announced, and cut anywhere before its last pixel.
	last := gifKey(0) + first
	for size := len("\x21\xf9"); size < len(last)-2; size++ {
		checkRefused(t, gifFile(head, first, last[:size]), ErrMalformed, "truncated")
	}
}

func TestInterlacedGIF(t *testing.T) {
	// The rows are stored in the order 0, 4, 2, 1, 3.
	frame := gifPicture(image.Rect(0, 0, 1, 5), gifInterlaced, gifCodes(0, 0, 2, 1, 3))
	m := decoded(t, gifFile(gifHead(1, 5, fourColours), frame, gifEnd))
	checkPixels(t, m, "palette8", []byte{0, 1, 2, 3, 0})
}

func TestAStickerIsWrittenAsGIFExactly(t *testing.T) {
	m := decoded(t, gifFile(gifHead(4, 1, fourColours),
		gifKey(1), gifRow(0, 0, 1),
		gifKey(3), gifRow(2, 3, 0),
		gifEnd,
	))
	file := encoded(t, m, &EncodeOptions{Format: GIF})
	if !sameColours(decoded(t, file), m) {
		t.Error("the pixels have changed")
	}
	theirs, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for i, frame := range theirs.Image {
		if len(frame.Palette) != 2 {
			t.Errorf("frame %d has %d colours", i+1, len(frame.Palette))
		}
	}
}

func TestAnyGIFOfFewColoursCanBeWrittenAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const width = 3
		file := gifHead(width, 1, fourColours)
		for range rapid.IntRange(1, 4).Draw(t, "frames") {
			flags := rapid.ByteMax(15).Draw(t, "flags")
			key := rapid.ByteMax(3).Draw(t, "key")
			left := rapid.IntRange(0, 1).Draw(t, "left")
			indexes := rapid.SliceOfN(rapid.ByteMax(3), 1, width-left).Draw(t, "indexes")
			file += "\x21\xf9\x04" + string([]byte{flags, 0, 0, key, 0}) + gifRow(left, indexes...)
		}
		m := decoded(t, gifFile(file, gifEnd))
		if !sameColours(decoded(t, encoded(t, m, &EncodeOptions{Format: GIF})), m) {
			t.Fatal("the pixels have changed")
		}
	})
}

func TestGIFHoldsAnyAnimationOf256ColoursAFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &Image{Width: 16, Height: 16, Layout: raster.RGBA8}
		for range rapid.IntRange(1, 3).Draw(t, "frames") {
			colours := rapid.IntRange(1, 256).Draw(t, "colours")
			transparent := rapid.IntRange(0, colours).Draw(t, "transparent")
			blue := rapid.Byte().Draw(t, "blue")
			var pix []byte
			for i := range m.Width * m.Height {
				c := color.NRGBA{R: uint8(i % colours), B: blue, A: raster.Opaque8}
				if i%colours == transparent {
					c.A = 0
				}
				pix = append(pix, c.R, c.G, c.B, c.A)
			}
			m.Frames = append(m.Frames, Frame{Pix: pix})
		}
		if !sameColours(decoded(t, encoded(t, m, &EncodeOptions{Format: GIF})), m) {
			t.Fatal("the pixels have changed")
		}
	})
}

func TestGIFMergesInvisibleColoursAndKeepsTheOthers(t *testing.T) {
	m := New(3, 1, raster.RGBA8)
	copy(m.Pix(), []byte{1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 255})
	if err := Encode(&bytes.Buffer{}, m, &EncodeOptions{Format: GIF}); !errors.Is(err, ErrInexact) {
		t.Errorf("got %v", err)
	}
	var notes noteList
	file := encoded(t, m, &EncodeOptions{Format: GIF, Lossy: true, Note: notes.add})
	checkPixels(t, decoded(t, file).Expand(), "rgba8", []byte{1, 2, 3, 0, 1, 2, 3, 0, 7, 8, 9, 255})
	if !notes.mention("do not show") {
		t.Errorf("got the notes %q", notes)
	}
}

func TestEveryFrameOfATransparentGIFLeavesTheScreenEmpty(t *testing.T) {
	// The frames have one opaque colour, a full table of them, and a hole.
	m := New(256, 1, raster.RGBA8)
	m.Frames = []Frame{{Pix: m.Clone().Pix()}, {Pix: m.Clone().Pix()}, {Pix: m.Clone().Pix()}}
	for x := range m.Width {
		m.SetColor(m.Frames[0].Pix, x, raster.Widen(color.NRGBA{R: 9, A: 255}))
		m.SetColor(m.Frames[1].Pix, x, raster.Widen(color.NRGBA{G: uint8(x), A: 255}))
		m.SetColor(m.Frames[2].Pix, x, raster.Widen(color.NRGBA{B: 5, A: uint8(255 * (x % 2))}))
	}
	file := encoded(t, m, &EncodeOptions{Format: GIF})
	if !sameColours(decoded(t, file), m) {
		t.Error("the pixels changed")
	}
	theirs, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for i, frame := range theirs.Image {
		declares := slices.Contains(frame.Palette, color.Color(color.RGBA{}))
		if !declares && (i == 0 || theirs.Disposal[i] != gif.DisposalPrevious) {
			t.Errorf("frame %d leaves an opaque background", i+1)
		}
	}
}
