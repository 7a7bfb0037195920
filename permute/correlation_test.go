package permute

import (
	"fmt"
	"image"
	"math"
	"math/cmplx"
	"testing"

	"github.com/disintegration/imaging"
	"gonum.org/v1/gonum/dsp/fourier"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute/internal/fixture"
)

// worstCorrelation returns the largest autocorrelation at any non-zero cyclic
// offset, times the root of the number of pixels. It is the transform of the
// power spectrum.
func worstCorrelation(pix []byte, w, h int) (worst float64) {
	z := make([]complex128, len(pix))
	for i, v := range pix {
		z[i] = complex(float64(v), 0)
	}
	rows := fourier.NewCmplxFFT(w)
	columns := fourier.NewCmplxFFT(h)
	column := make([]complex128, h)
	transform := func() {
		for y := range h {
			rows.Coefficients(z[y*w:][:w], z[y*w:][:w])
		}
		for x := range w {
			for y := range h {
				column[y] = z[y*w+x]
			}
			for y, v := range columns.Coefficients(column, column) {
				z[y*w+x] = v
			}
		}
	}
	transform()
	for i := range z {
		z[i] *= cmplx.Conj(z[i])
	}
	z[0] = 0 // the mean
	transform()
	for _, v := range z[1:] {
		worst = max(worst, math.Abs(real(v)/real(z[0])))
	}
	return worst * math.Sqrt(float64(len(pix)))
}

func checkDecorrelates(t *testing.T, picture func(w, h int) []byte) {
	for _, size := range []image.Point{{256, 256}, {451, 300}, {128, 2048}, {1024, 1024}} {
		w, h := size.X, size.Y
		if !slow.On() && w > 256 {
			continue
		}
		r := Raster{Pix: picture(w, h), PixelSize: 1}
		if before := worstCorrelation(r.Pix, w, h); before < 100 {
			t.Errorf("%d×%d: the measure gives only %.1f before scrambling", w, h, before)
		}
		fixture.Check(t, planFor(t, t.Name(), "default", w, h).Apply(t.Context(), &r, 0))
		worst := worstCorrelation(r.Pix, w, h)
		t.Logf("%d×%d: %.2f/√pixels", w, h, worst)
		if worst > 7 {
			t.Fail()
		}
	}
}

func drawn(value func(x, y, w, h int) int) func(w, h int) []byte {
	return func(w, h int) []byte {
		pix := make([]byte, w*h)
		for i := range pix {
			pix[i] = byte(value(i%w, i/w, w, h))
		}
		return pix
	}
}

// A ramp down a narrow image is the hardest case: see queens.Layout.
func TestNarrowRampForManySeeds(t *testing.T) {
	const w, h = 128, 2048
	for seed := range 12 {
		r := Raster{Pix: drawn(func(_, y, _, h int) int { return 256 * y / h })(w, h), PixelSize: 1}
		fixture.Check(t, planFor(t, fmt.Sprint(seed), "default", w, h).Apply(t.Context(), &r, 0))
		if worst := worstCorrelation(r.Pix, w, h); worst > 7 {
			t.Errorf("seed %d: %.2f/√pixels", seed, worst)
		}
	}
}

func TestDefaultLeavesNoCorrelation(t *testing.T) {
	pictures := map[string]func(w, h int) []byte{
		"ramp across": drawn(func(x, _, w, _ int) int { return 256 * x / w }),
		"ramp down":   drawn(func(_, y, _, h int) int { return 256 * y / h }),
	}
	for _, square := range []int{1, 8, 32} {
		chequer := func(x, y, _, _ int) int { return (x/square + y/square) % 2 * 255 }
		pictures[fmt.Sprint("chequer of ", square)] = drawn(chequer)
	}
	for name, picture := range pictures {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkDecorrelates(t, picture)
		})
	}
	for _, name := range fixture.Photos {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			photo := fixture.Photo(t, name).Std(0)
			checkDecorrelates(t, func(w, h int) []byte {
				resized := imgio.FromStd(imaging.Resize(photo, w, h, imaging.Linear))
				grey, _ := resized.Convert(imgio.Layout{Color: imgio.Gray, Depth: 8})
				return grey.Pix()
			})
		})
	}
}
