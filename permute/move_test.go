package permute

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/knight"
	"example.com/scramble/permute/internal/fixture"
)

// portableRGB is the twin that rgbKernel is tested against.
var portableRGB kernel = kernelOf[[3]byte]{}

// checkAgainstPortable has both kernels fill a buffer of so many pixels. The buffer
// lies between guard bytes, which are compared too.
func checkAgainstPortable(t *rapid.T, pixels int, fill func(k kernel, dst []byte)) {
	const guardSize = 64
	filledBy := func(k kernel) []byte {
		guarded := bytes.Repeat([]byte{0xa5}, guardSize+3*pixels+guardSize)
		end := len(guarded) - guardSize
		fill(k, guarded[guardSize:end:end])
		return guarded
	}
	if !bytes.Equal(filledBy(rgbKernel()), filledBy(portableRGB)) {
		t.Fatal("the two kernels differ")
	}
}

func TestRGBTransposeIsThePortableOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.IntRange(1, 70).Draw(t, "lines")
		length := rapid.IntRange(1, 70).Draw(t, "length")
		stride := lines + rapid.IntRange(0, 9).Draw(t, "gap")
		lastStart := rapid.IntRange(0, 300).Draw(t, "last start")
		starts := rapid.SliceOfN(rapid.IntRange(0, lastStart), lines, lines).Draw(t, "starts")
		src := noise(3 * (lastStart + length))

		checkAgainstPortable(t, (length-1)*stride+lines, func(k kernel, dst []byte) {
			k.transpose(dst, src, starts, length, stride)
		})
	})
}

func TestRGBGatherIsThePortableOne(t *testing.T) {
	anyWidth := rapid.OneOf(rapid.SampledFrom([]int{8, 16, 24}), rapid.IntRange(1, 40))
	rapid.Check(t, func(t *rapid.T) {
		width := anyWidth.Draw(t, "width")
		rows := rapid.IntRange(1, 9).Draw(t, "rows")
		stride := width + rapid.IntRange(0, 9).Draw(t, "gap")
		lastIndex := rapid.Int32Range(0, 300).Draw(t, "last index")
		order := rapid.SliceOfN(rapid.Int32Range(0, lastIndex), rows*width, rows*width).Draw(t, "order")
		unread := rapid.IntRange(0, 1).Draw(t, "pixels after the last index")
		src := noise(3 * (int(lastIndex) + 1 + unread))

		checkAgainstPortable(t, (rows-1)*stride+width, func(k kernel, dst []byte) {
			k.gather(dst, src, order, width, stride)
		})
	})
}

func TestRGBKernelPanicsRatherThanLeaveItsSlices(t *testing.T) {
	k := rgbKernel()
	pixels := func(n int) []byte { return make([]byte, 3*n) }
	for name, call := range map[string]func(){
		"gather past dst":      func() { k.gather(pixels(7), pixels(9), make([]int32, 8), 8, 8) },
		"gather past src":      func() { k.gather(pixels(8), pixels(9), []int32{7: 9}, 8, 8) },
		"gather before src":    func() { k.gather(pixels(8), pixels(9), []int32{7: -1}, 8, 8) },
		"transpose past dst":   func() { k.transpose(pixels(63), pixels(8), make([]int, 8), 8, 8) },
		"transpose past src":   func() { k.transpose(pixels(64), pixels(8), []int{7: 1}, 8, 8) },
		"transpose before src": func() { k.transpose(pixels(64), pixels(8), []int{7: -1}, 8, 8) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("there was no panic")
				}
			}()
			call()
		})
	}
}

// Plan.Indexes moves pixels of four bytes, so it does not depend on rgbKernel.
func TestRGBPixelsGoWhereTheIndexesSay(t *testing.T) {
	for _, size := range []knight.Board{
		{Width: 7, Height: 300},
		{Width: 64, Height: 64},
		{Width: 203, Height: 71},
		{Width: 1500, Height: 137},
	} {
		plan := planFor(t, "42", "default", size.Width, size.Height)
		indexes, err := plan.Indexes()
		fixture.Check(t, err)
		plain := noise(3 * size.Area())
		want := make([]byte, len(plain))
		portableRGB.gather(want, plain, indexes, len(indexes), 0)

		r := Raster{Pix: bytes.Clone(plain), PixelSize: 3}
		fixture.Check(t, plan.Apply(t.Context(), &r, 0))
		if !bytes.Equal(r.Pix, want) {
			t.Errorf("%v: the scrambled pixels differ", size)
		}
		fixture.Check(t, plan.Invert(t.Context(), &r, 0))
		if !bytes.Equal(r.Pix, plain) {
			t.Errorf("%v: the restored pixels differ", size)
		}
	}
}

func BenchmarkInvert(b *testing.B) {
	const width, height, pixelSize = 6000, 4000, 3
	plan := planFor(b, "42", "default", width, height)
	pix := noise(width * height * pixelSize)
	r := Raster{Pix: pix, PixelSize: pixelSize, Spare: make([]byte, len(pix))}
	for b.Loop() {
		fixture.Check(b, plan.Invert(b.Context(), &r, 0))
	}
}
