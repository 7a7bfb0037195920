package analysis

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/internal/fixture"
)

// grey returns an 8-bit image whose sample at (x, y) is value(x, y).
func grey(width, height int, value func(x, y int) int) *imgio.Image {
	m := imgio.New(width, height, imgio.Layout{Color: imgio.Gray, Depth: 8})
	for i := range m.Pix() {
		m.Pix()[i] = byte(value(i%width, i/width))
	}
	return m
}

func scrambled(t *testing.T, m *imgio.Image, seed, stages string) *imgio.Image {
	scheme, err := permute.ParseScheme(stages)
	fixture.Check(t, err)
	m, err = envelope.Apply(t.Context(), m, permute.NewKey(seed), scheme)
	fixture.Check(t, err)
	return m
}

func checkNear(t *testing.T, name string, got Value, want float64) {
	t.Helper()
	near := math.Abs(float64(got)-want) <= 1e-6 // false for NaN too
	if !near {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func TestPublishedCriticalValues(t *testing.T) {
	for side, want := range map[int]string{
		256: "99.5693 33.2824 33.6447",
		512: "99.5893 33.3730 33.5541",
	} {
		c := CriticalValues(side*side, 8, 0.05)
		got := fmt.Sprintf("%.4f %.4f %.4f", c.NPCRMin, c.UACIMin, c.UACIMax)
		if got != want {
			t.Errorf("side %d: %s, want %s", side, got, want)
		}
	}
}

func TestChessboard(t *testing.T) {
	c := Describe(grey(16, 16, func(x, y int) int { return (x + y) % 2 * 255 }))[0]
	checkNear(t, "entropy", c.Entropy, 1)

	// A flat histogram has 1 pixel of each value. Here two values have 128, and 254 have none.
	checkNear(t, "chi-square", c.ChiSquare, 2*127*127+254)
	checkNear(t, "its p-value", c.P, 0)

	// A rook's step and a knight's move change colour, and a bishop's step keeps it.
	checkNear(t, "horizontal r", c.Correlation.Horizontal, -1)
	checkNear(t, "vertical r", c.Correlation.Vertical, -1)
	checkNear(t, "diagonal r", c.Correlation.Diagonal, 1)
	checkNear(t, "knight's r", c.Correlation.Knight, -1)
}

func TestStripesTellTheDirectionsApart(t *testing.T) {
	r := Describe(grey(16, 16, func(x, _ int) int { return x % 2 }))[0].Correlation
	checkNear(t, "horizontal r", r.Horizontal, -1)
	checkNear(t, "vertical r", r.Vertical, 1)
	checkNear(t, "diagonal r", r.Diagonal, -1)
}

func TestDifferenceOfTwoPixels(t *testing.T) {
	a := grey(2, 1, func(_, _ int) int { return 0 })
	b := grey(2, 1, func(x, _ int) int { return 51 * x })
	differences, err := Compare(a, b)
	fixture.Check(t, err)
	d := differences[0]
	checkNear(t, "MSE", d.MSE, 51*51/2.0)
	checkNear(t, "PSNR", d.PSNR, 10*math.Log10(50))
	checkNear(t, "NPCR", d.NPCR, 50)
	checkNear(t, "UACI", d.UACI, 10)
}

// windowSSIM is the definition of SSIM for the window whose corner is (left, top).
func windowSSIM(a, b *imgio.Image, left, top int) float64 {
	mean := func(of func(a, b float64) float64) float64 {
		var sum, weights float64
		for y := range 11 {
			for x := range 11 {
				weight := math.Exp(-float64((x-5)*(x-5)+(y-5)*(y-5)) / (2 * 1.5 * 1.5))
				i := (top+y)*a.Width + left + x
				sum += weight * of(float64(a.Pix()[i]), float64(b.Pix()[i]))
				weights += weight
			}
		}
		return sum / weights
	}
	meanA := mean(func(a, _ float64) float64 { return a })
	meanB := mean(func(_, b float64) float64 { return b })
	varianceA := mean(func(a, _ float64) float64 { return (a - meanA) * (a - meanA) })
	varianceB := mean(func(_, b float64) float64 { return (b - meanB) * (b - meanB) })
	covariance := mean(func(a, b float64) float64 { return (a - meanA) * (b - meanB) })

	const c1, c2 = 2.55 * 2.55, 7.65 * 7.65
	luminance := (2*meanA*meanB + c1) / (meanA*meanA + meanB*meanB + c1)
	structure := (2*covariance + c2) / (varianceA + varianceB + c2)
	return luminance * structure
}

func TestSeparableSSIMMatchesTheDefinition(t *testing.T) {
	const across, down = 5, 14 // windows
	rng := rand.New(rand.NewPCG(1, 1))
	a := grey(across+10, down+10, func(x, y int) int { return 3*x + 5*y + rng.IntN(40) })
	b := grey(across+10, down+10, func(x, y int) int { return 9*x + y + rng.IntN(40) })
	var sum float64
	for top := range down {
		for left := range across {
			sum += windowSSIM(a, b, left, top)
		}
	}
	got, err := SSIM(a, b)
	fixture.Check(t, err)
	checkNear(t, "SSIM", got[0], sum/(across*down))
}

func TestUndefinedIsNeverNaN(t *testing.T) {
	for side, wantSSIM := range map[int]string{1: "[null]]", 12: "[1]]"} {
		flat := imgio.New(side, side, imgio.Layout{Color: imgio.Gray, Depth: 16})
		differences, err := Compare(flat, flat)
		fixture.Check(t, err)
		similarity, err := SSIM(flat, flat)
		fixture.Check(t, err)
		text, err := json.Marshal([]any{Describe(flat), differences, similarity})
		fixture.Check(t, err)

		wanted := []string{`"entropy":0,`, `"horizontal":null`, `"knight":null`, `"psnr":null`, wantSSIM}
		for _, want := range wanted {
			if !strings.Contains(string(text), want) {
				t.Errorf("no %s in %s", want, text)
			}
		}
	}
}

// With -v this prints the figures in docs/lab.md.
func TestDifferentialPassRates(t *testing.T) {
	slow.Test(t)
	const (
		pixels  = 256 * 256
		samples = 3 * pixels

		// An ideal cipher passes 190 of 200 trials, with a standard deviation of 3.1.
		trials       = 200
		fewestPasses = 180
		mostPasses   = 199
	)
	plain := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png"))
	rng := rand.New(rand.NewPCG(1, 1))
	critical := CriticalValues(pixels, 8, 0.05)
	differ := func(seed, stages string, sample int) []Difference {
		changed := plain.Clone()
		changed.Pix()[sample] ^= 1
		differences, err := Compare(scrambled(t, plain, seed, stages), scrambled(t, changed, seed, stages))
		fixture.Check(t, err)
		return differences
	}
	if d := differ("1", "default", 0)[0]; d.NPCR != 100.0/pixels {
		t.Errorf("a permutation alone gives an NPCR of %v", d.NPCR)
	}

	// With diffuse alone, the first and last pixels are the two ends of its chains.
	for _, test := range []struct {
		stages string
		sample func() int
	}{
		{stages: "default,diffuse", sample: func() int { return rng.IntN(samples) }},
		{stages: "diffuse", sample: func() int { return 0 }},
		{stages: "diffuse", sample: func() int { return samples - 1 }},
	} {
		var passes [3]struct{ npcr, uaci int } // by channel
		for trial := range trials {
			for channel, d := range differ(fmt.Sprint(trial), test.stages, test.sample()) {
				npcrPassed, uaciPassed := critical.Passes(d)
				if npcrPassed {
					passes[channel].npcr++
				}
				if uaciPassed {
					passes[channel].uaci++
				}
			}
		}
		t.Logf("%s: passes by channel, of %d: %+v", test.stages, trials, passes)
		for channel, count := range passes {
			if min(count.npcr, count.uaci) < fewestPasses || max(count.npcr, count.uaci) > mostPasses {
				t.Errorf("%s: channel %d does not pass as often as noise would", test.stages, channel)
			}
		}
	}
}

func TestNoisePassesTheLocalEntropyTest(t *testing.T) {
	const images = 1000
	least, most := LocalEntropyLimits(1, 0.05)
	if got := fmt.Sprintf("%.5f %.5f", least, most); got != "7.89936 7.90558" {
		t.Errorf("the limits are %s", got)
	}
	rng := rand.NewChaCha8([32]byte{})
	noise := imgio.New(256, 256, imgio.Layout{Color: imgio.Gray, Depth: 8})
	passes := 0
	for range images {
		_, _ = rng.Read(noise.Pix()) // It never fails.
		if value := localEntropy(planes(noise)[0]); least <= value && value <= most {
			passes++
		}
	}
	t.Logf("%d of %d images of noise pass", passes, images)
	if passes < 925 || passes > 975 { // 950, give or take 3.6 standard deviations
		t.Errorf("%d of %d images of noise pass", passes, images)
	}
}

func TestLocalBlocksDoNotOverlap(t *testing.T) {
	for _, size := range [][2]int{{256, 256}, {512, 300}, {241, 241}, {3, 20000}} {
		blocks, pixelOf := cutIntoBlocks(size[0], size[1])
		taken := make([]bool, size[0]*size[1])
		for i := range blocks * localBlockArea {
			pixel := pixelOf(i/localBlockArea, i%localBlockArea)
			if taken[pixel] || blocks < localBlocks {
				t.Fatalf("%v has %d blocks, and pixel %d is taken twice: %v", size, blocks, pixel, taken[pixel])
			}
			taken[pixel] = true
		}
	}
}
