package imgio

import (
	"bytes"
	"errors"
	"hash/adler32"
	"image/color"
	"image/png"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var allLayouts = func() (list []Layout) {
	for _, c := range []Color{Gray, GrayAlpha, RGB, RGBA, Paletted} {
		for _, depth := range []int{1, 2, 4, 8, 16} {
			if l := (Layout{Color: c, Depth: depth}); l.legal() {
				list = append(list, l)
			}
		}
	}
	return list
}()

// pattern is noise, a ramp or stripes, so that each way of compressing is chosen.
func pattern(width, height int, l Layout, kind int) *Image {
	rng := rand.New(rand.NewPCG(uint64(kind), 0))
	for i := 0; l.Color == Paletted && i < 1<<l.Depth; i++ {
		l.Palette = append(l.Palette, color.NRGBA{R: uint8(i), G: uint8(7 * i), B: 9, A: uint8(255 - i*(kind%2))})
	}
	m := New(width, height, l)
	for i := range m.Pix() {
		x, y := i%m.stride(), i/m.stride()
		m.Pix()[i] = byte([]int{rng.IntN(256), x/7 + y + rng.IntN(3), x / 40 * 77, x*y/50 + rng.IntN(2)}[kind%4]) & byte(1<<min(l.Depth, 8)-1)
	}
	return m
}

func anyImage(t *rapid.T) *Image {
	m := pattern(rapid.IntRange(1, 50).Draw(t, "w"), rapid.IntRange(1, 50).Draw(t, "h"), rapid.SampledFrom(allLayouts).Draw(t, "layout"), rapid.IntRange(0, 99).Draw(t, "kind"))
	for c := 0; c < m.Color.Channels() && (m.Color == Gray || m.Color == RGB) && m.Width%3 == 0; c++ {
		m.Key = append(m.Key, m.sample(m.Pix(), c))
	}
	return m
}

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
	m, err := Decode(bytes.NewReader(file), nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func sameColours(a, b *Image) bool {
	wide := Layout{Color: RGBA, Depth: 16}
	a, _ = a.Convert(wide)
	b, _ = b.Convert(wide)
	return a.Width == b.Width && slices.EqualFunc(a.Frames, b.Frames, func(f, g Frame) bool { return bytes.Equal(f.Pix, g.Pix) })
}

func checkAgainstStandardLibrary(t fataler, m *Image) {
	file := encoded(t, m, nil)
	if !reflect.DeepEqual(decoded(t, file), m) {
		t.Fatal("the image does not survive our own codec")
	}
	theirs, err := png.Decode(bytes.NewReader(file))
	if err != nil || !sameColours(FromStd(theirs), m) {
		t.Fatal("image/png reads other pixels: ", err)
	}
	var theirFile bytes.Buffer
	if err := png.Encode(&theirFile, theirs); err != nil || !sameColours(decoded(t, theirFile.Bytes()), m) {
		t.Fatal("we misread what image/png writes: ", err)
	}
}

func TestPNGAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkAgainstStandardLibrary(t, anyImage(t)) })
}

func TestBands(t *testing.T) {
	for kind := range 4 {
		m := pattern(700, 600, Layout{Color: RGB, Depth: 8}, kind)
		checkAgainstStandardLibrary(t, m)
		file := encoded(t, m, &EncodeOptions{Jobs: 1})
		if !bytes.Equal(file, encoded(t, m, &EncodeOptions{Jobs: 5})) {
			t.Error("the file depends on the number of jobs")
		}
		at := bytes.Index(file, []byte(bandChunk))
		lying := slices.Concat(file[:at-4], appendChunk(nil, bandChunk, uint32s(260)), file[at+12:])
		if !sameColours(decoded(t, lying), m) {
			t.Error("a false band chunk changes the pixels")
		}
	}
}

func TestSalvageKeepsTheOtherBands(t *testing.T) {
	m := pattern(700, 600, Layout{Color: RGB, Depth: 8}, 1)
	file := encoded(t, m, nil)
	flipped := bytes.Clone(file)
	flipped[len(file)/2] ^= 0x10
	for name, broken := range map[string][]byte{"flipped": flipped, "cut": file[:len(file)/2]} {
		if _, err := Decode(bytes.NewReader(broken), nil); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: %v", name, err)
		}
		notes := 0
		got, err := Decode(bytes.NewReader(broken), &DecodeOptions{Salvage: true, Note: func(string) { notes++ }})
		if third := len(m.Pix()) / 3; err != nil || notes != 1 || !bytes.Equal(got.Pix()[:third], m.Pix()[:third]) {
			t.Errorf("%s: salvage gave %d notes and %v", name, notes, err)
		}
	}
}

func TestAdler(t *testing.T) {
	check := func(t fataler, data []byte, cut int) {
		want := adler(adler32.Checksum(data))
		if adlerStart.update(data) != want || adlerStart.update(data[:cut]).concat(adlerStart.update(data[cut:]), len(data)-cut) != want {
			t.Fatal("the checksum differs from hash/adler32's")
		}
	}
	check(t, bytes.Repeat([]byte{0xff}, 3<<20+5), 70_000)
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Byte(), 20, 200).Draw(t, "data")
		check(t, data, rapid.IntRange(0, len(data)).Draw(t, "cut"))
	})
}

func TestPaethIsTheStandards(t *testing.T) {
	for i := 0; i < 1<<24; i += 7 {
		a, b, c := i>>16, i>>8&255, i&255
		want, p := a, a+b-c
		for _, v := range []int{b, c} {
			if max(p-v, v-p) < max(p-want, want-p) {
				want = v
			}
		}
		if got := paeth(a, b, c); got != want {
			t.Fatalf("paeth(%d, %d, %d) = %d, want %d", a, b, c, got, want)
		}
	}
}

func TestFiltersInvert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pixel := rapid.SampledFrom([]int{1, 2, 3, 4, 6, 8}).Draw(t, "pixel")
		n := pixel * rapid.IntRange(1, 20).Draw(t, "width")
		row, above := rapid.SliceOfN(rapid.Byte(), n, n).Draw(t, "row"), rapid.SliceOfN(rapid.Byte(), n, n).Draw(t, "above")
		for filter := range byte(5) {
			filtered, back := make([]byte, n), make([]byte, n)
			applyFilter(filter, filtered, row, above, pixel)
			if unfilter(filter, back, filtered, above, pixel); !bytes.Equal(back, row) {
				t.Fatalf("filter %d", filter)
			}
		}
	})
}

func TestQuickConversionsMatchThoseByColour(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, to := anyImage(t), anyImage(t).Layout
		got, exact := m.Convert(to)
		wide, _ := m.Convert(Layout{Color: RGBA, Depth: 16})
		for i := range m.Width * m.Height {
			if wide.at(wide.Pix(), i) != m.at(m.Pix(), i) {
				t.Fatal("widening changed a colour")
			}
		}
		if want, wantExact := wide.Convert(to); exact != wantExact || !sameColours(got, want) {
			t.Fatalf("%s to %s", m.Type(), to.Type())
		}
	})
}

func TestCorruptMetadata(t *testing.T) {
	for _, chunkType := range []string{"pHYs", "tEXt"} {
		m := pattern(4, 4, Layout{Color: RGB, Depth: 8}, 0)
		m.Meta = Metadata{{chunkType, []byte("a\x00fragile")}}
		file := bytes.Replace(encoded(t, m, nil), []byte("fragile"), []byte("Fragile"), 1)
		for _, salvage := range []bool{false, true} {
			notes := 0
			got, err := Decode(bytes.NewReader(file), &DecodeOptions{Salvage: salvage, Note: func(string) { notes++ }})
			if refused := chunkType == "tEXt" && !salvage; refused != (err != nil) || !refused && (notes != 1 || got.Meta != nil || !sameColours(got, m)) {
				t.Errorf("%s, salvage %v: %d notes, %v", chunkType, salvage, notes, err)
			}
		}
	}
}
