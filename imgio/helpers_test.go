package imgio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio/raster"
)

var (
	be = binary.BigEndian
	le = binary.LittleEndian
)

var (
	allFormats = writtenFormats()
	allLayouts = legalLayouts()
	rgba16     = Layout{Color: RGBA, Depth: 16}
)

func writtenFormats() []Format {
	var list []Format
	for _, info := range Formats() {
		list = append(list, info.Writes...)
	}
	return list
}

// legalLayouts returns every colour type at every depth, without palettes.
func legalLayouts() []Layout {
	var list []Layout
	for _, c := range []Color{Gray, GrayAlpha, RGB, RGBA, Paletted} {
		for _, depth := range []int{1, 2, 4, 8, 16} {
			l := Layout{Color: c, Depth: depth}
			if l.Legal() {
				list = append(list, l)
			}
		}
	}
	return list
}

// Between them, these textures make the PNG writer choose each way of compressing.
const (
	noise = iota
	ramp
	stripes
	curves
	textures // how many there are
)

// pattern returns an image whose texture is seed modulo textures. With an odd
// seed, its palette is partly transparent.
func pattern(width, height int, l Layout, seed int) *Image {
	if l.Color == Paletted {
		for i := range 1 << l.Depth {
			c := color.NRGBA{R: uint8(i), G: uint8(7 * i), B: 9, A: raster.Opaque8}
			if seed%2 == 1 {
				c.A -= uint8(i)
			}
			l.Palette = append(l.Palette, c)
		}
	}
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	m := New(width, height, l)
	usedBits := byte(l.MaxSample())
	for y := range height {
		row := m.Row(y)
		for x := range row {
			row[x] = byte(textureAt(seed%textures, x, y, rng)) & usedBits
		}
	}
	return m
}

func textureAt(texture, x, y int, rng *rand.Rand) int {
	switch texture {
	case ramp:
		return x/7 + y + rng.IntN(3)
	case stripes:
		return x / 40 * 77
	case curves:
		return x*y/50 + rng.IntN(2)
	}
	return rng.IntN(256)
}

// anyImage draws a small image. Some have their first pixel's colour as a key.
func anyImage(t *rapid.T) *Image {
	width := rapid.IntRange(1, 50).Draw(t, "width")
	height := rapid.IntRange(1, 50).Draw(t, "height")
	l := rapid.SampledFrom(allLayouts).Draw(t, "layout")
	m := pattern(width, height, l, rapid.IntRange(0, 99).Draw(t, "seed"))
	mayHaveKey := m.Color == Gray || m.Color == RGB
	if mayHaveKey && width%3 == 0 {
		for c := range m.Color.Channels() {
			m.Key = append(m.Key, m.Sample(m.Pix(), c))
		}
	}
	return m
}

// A fataler is a test of the testing package or of rapid.
type fataler interface {
	Helper()
	Fatal(...any)
}

func encoded(t fataler, m *Image, opts *EncodeOptions) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := Encode(&file, m, opts); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func decoded(t fataler, file []byte) *Image {
	t.Helper()
	return decodedWith(t, file, nil)
}

func decodedWith(t fataler, file []byte, opts *DecodeOptions) *Image {
	t.Helper()
	m, err := Decode(bytes.NewReader(file), opts)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// noteList collects the notes of Decode or Encode.
type noteList []string

func (n *noteList) add(note Note) { *n = append(*n, note.Text) }

func (n noteList) mention(text string) bool {
	return strings.Contains(strings.Join(n, "\n"), text)
}

func sameColours(a, b *Image) bool {
	a, _ = a.Convert(rgba16)
	b, _ = b.Convert(rgba16)
	samePixels := func(f, g Frame) bool { return bytes.Equal(f.Pix, g.Pix) }
	return a.Width == b.Width && slices.EqualFunc(a.Frames, b.Frames, samePixels)
}

// checkPixels demands a type, as in "rgb8", and the bytes of the first frame.
func checkPixels(t *testing.T, m *Image, wantType string, want []byte) {
	t.Helper()
	if m.Type() != wantType || !bytes.Equal(m.Pix(), want) {
		t.Errorf("got %s %v, want %s %v", m.Type(), m.Pix(), wantType, want)
	}
}

// checkRefused demands an error of a kind, whose text has some words in it.
func checkRefused(t *testing.T, file []byte, kind error, words string) {
	t.Helper()
	_, err := Decode(bytes.NewReader(file), nil)
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one of the kind %q that says %q", err, kind, words)
	}
}
