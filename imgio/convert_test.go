package imgio

import (
	"image"
	"testing"

	"pgregory.net/rapid"
)

func TestQuickConversionsMatchThoseByColour(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyImage(t)
		wide, _ := m.Convert(rgba16)
		for i := range m.Width * m.Height {
			if wide.at(wide.Pix(), i) != m.at(m.Pix(), i) {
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
	m := New(2, 1, rgb8)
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
