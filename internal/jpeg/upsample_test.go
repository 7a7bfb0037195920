package jpeg

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestUpsampling(t *testing.T) {
	near := []byte{0, 16, 160}
	far := []byte{64, 80, 224}
	tests := []struct {
		name             string
		h, v, maxH, maxV int
		want             []byte
	}{
		{name: "1×1", h: 2, v: 2, maxH: 2, maxV: 2, want: near},
		{name: "2×1", h: 1, v: 1, maxH: 2, maxV: 1, want: []byte{0, 4, 12, 52, 124, 160}},
		{name: "1×2", h: 1, v: 1, maxH: 1, maxV: 2, want: []byte{16, 32, 176}},
		{name: "2×2", h: 1, v: 1, maxH: 2, maxV: 2, want: []byte{16, 20, 28, 68, 140, 176}},
		{name: "2×4", h: 1, v: 1, maxH: 2, maxV: 4, want: []byte{0, 0, 16, 16, 160, 160}},
		{name: "3×1", h: 1, v: 1, maxH: 3, maxV: 1, want: []byte{0, 0, 0, 16, 16, 16, 160, 160, 160}},
		{name: "1½×1", h: 2, v: 1, maxH: 3, maxV: 1, want: []byte{0, 0, 16, 160}},
	}
	for _, test := range tests {
		frame := Frame{maxH: test.maxH, maxV: test.maxV}
		u := frame.newUpsampler(&component{h: test.h, v: test.v, width: len(near)}, false)
		if got := u.row(0, near, far); !bytes.Equal(got, test.want) {
			t.Errorf("%s gives %v, want %v", test.name, got, test.want)
		}
	}
}

func TestDoubleInteriorMatchesItsPortableTwin(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	r := rounding{even: 4, odd: 8}
	for width := 1; width < 100; width++ {
		rows := make([]byte, 2*width)
		_, _ = random.Read(rows) // it cannot fail
		got := make([]byte, 2*width)
		want := make([]byte, 2*width)
		doubleInterior(got, rows[:width], rows[width:], r)
		doubleInteriorPortable(want, rows[:width], rows[width:], r)
		if !bytes.Equal(got, want) {
			t.Fatalf("%d samples give %v, want %v", width, got, want)
		}
	}
}
