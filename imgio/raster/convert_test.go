package raster

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/internal/slow"
)

func init() { slow.SetRapidDefaults() }

// anyImage draws one row of pixels in any layout. Some have their first pixel's colour as a key.
func anyImage(t *rapid.T) *Image {
	l := rapid.Custom(func(t *rapid.T) Layout {
		colour := rapid.SampledFrom([]Color{Gray, GrayAlpha, RGB, RGBA, Paletted}).Draw(t, "colour")
		return Layout{Color: colour, Depth: rapid.SampledFrom([]int{8, 16, 1, 2, 4}).Draw(t, "depth")}
	}).Filter(Layout.Legal).Draw(t, "layout")
	if l.Color == Paletted {
		fading := rapid.ByteMax(1).Draw(t, "fading")
		for i := range 1 << l.Depth {
			l.Palette = append(l.Palette, color.NRGBA{R: uint8(i), G: uint8(7 * i), B: 9, A: Opaque8 - fading*uint8(i)})
		}
	}
	m := New(rapid.IntRange(1, 50).Draw(t, "width"), 1, l)
	size := len(m.Pix())
	copy(m.Pix(), rapid.SliceOfN(rapid.ByteMax(byte(l.MaxSample())), size, size).Draw(t, "pixels"))
	mayHaveKey := l.Color == Gray || l.Color == RGB
	if mayHaveKey && rapid.Bool().Draw(t, "keyed") {
		for c := range l.Color.Channels() {
			m.Key = append(m.Key, m.Sample(m.Pix(), c))
		}
	}
	return m
}

func sameColours(a, b *Image) bool {
	for i := range a.Width {
		if a.ColorAt(a.Pix(), i) != b.ColorAt(b.Pix(), i) {
			return false
		}
	}
	return a.Size() == b.Size()
}

// checkPixels demands a type, as in "rgb8", and the bytes of the first frame.
func checkPixels(t *testing.T, m *Image, wantType string, want []byte) {
	t.Helper()
	if m.Type() != wantType || !bytes.Equal(m.Pix(), want) {
		t.Errorf("got %s %v, want %s %v", m.Type(), m.Pix(), wantType, want)
	}
}

func TestQuickConversionsMatchThoseByColour(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyImage(t)
		wide, _ := m.Convert(Layout{Color: RGBA, Depth: 16})
		for i := range m.Width * m.Height {
			if wide.ColorAt(wide.Pix(), i) != m.ColorAt(m.Pix(), i) {
				t.Fatal("widening changed a colour")
			}
		}

		to := anyImage(t).Layout
		got, exact := m.Convert(to)
		want, wantExact := wide.Convert(to)
		if exact != wantExact || !sameColours(got, want) {
			t.Fatalf("%s to %s differs from the same by way of 16 bits", m.Type(), to.Type())
		}
	})
}

func TestExpandTurnsAKeyIntoAlpha(t *testing.T) {
	m := New(3, 1, Layout{Color: Gray, Depth: 2, Key: []uint16{1}})
	copy(m.Pix(), []byte{0, 1, 3})
	checkPixels(t, m.Expand(), "graya8", []byte{0, 255, 85, 0, 255, 255})
}

func TestSolid(t *testing.T) {
	m := New(2, 1, RGB8)
	copy(m.Pix(), []byte{1, 2, 3, 1, 2, 3})
	other := m.Clone()
	other.Pix()[5] = 4
	if !m.Solid() || other.Solid() {
		t.Errorf("one colour is solid: %v; two colours are: %v", m.Solid(), other.Solid())
	}
}

func TestFromStdUndoesPremultipliedAlpha(t *testing.T) {
	src := image.NewRGBA(image.Rect(5, 5, 6, 6))
	copy(src.Pix, []byte{51, 17, 0, 51})
	checkPixels(t, FromStd(src), "rgba8", []byte{255, 85, 0, 51})
}
