package analysis

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/internal/fixture"
)

func TestKnownValues(t *testing.T) {
	for side, want := range map[int]string{256: "99.5693 33.2824 33.6447", 512: "99.5893 33.3730 33.5541"} {
		if c := CriticalValues(side*side, 8, 0.05); fmt.Sprintf("%.4f %.4f %.4f", c.NPCRMin, c.UACIMin, c.UACIMax) != want {
			t.Errorf("%d×%[1]d: %+v", side, c)
		}
	}
	c := Describe(fixture.Photo(t, "camera.png"))[0]
	got := fmt.Sprintf("%.4f %.1f %.4f %.4f %.4f", c.Entropy, c.ChiSquare, c.Correlation.Horizontal, c.Correlation.Vertical, c.Correlation.Diagonal)
	if got != "7.2317 321348.6 0.9781 0.9853 0.9712" {
		t.Errorf("camera.png: %s", got)
	}
}

func TestUndefinedIsNeverNaN(t *testing.T) {
	for _, side := range []int{1, 12} {
		flat := imgio.New(side, side, imgio.Layout{Color: imgio.Gray, Depth: 16})
		differences, err := Compare(flat, flat)
		fixture.Check(t, err)
		similarity, _ := SSIM(flat, flat)
		text, err := json.Marshal([]any{Describe(flat), differences, similarity})
		for _, want := range []string{`"entropy":0,`, `"horizontal":null`, `"knight":null`, `"psnr":null`, map[int]string{1: "[null]]", 12: "[1]]"}[side]} {
			if err != nil || !strings.Contains(string(text), want) {
				t.Errorf("no %s in %s (%v)", want, text, err)
			}
		}
	}
}

func scrambled(t *testing.T, m *imgio.Image, seed, stages string) *imgio.Image {
	scheme, err := permute.ParseScheme(stages)
	fixture.Check(t, err)
	m, err = envelope.Apply(t.Context(), m, permute.NewKey(seed), scheme)
	fixture.Check(t, err)
	return m
}

// oracle prints, for each channel, the first image's statistics and the comparison.
const oracle = `import sys, json, numpy as np
from PIL import Image
from scipy import stats
from skimage import measure, metrics
a, b = (np.atleast_3d(np.asarray(Image.open(name))) for name in sys.argv[1:])
def r(x, *offsets):
    h, w = x.shape
    first = [x[:h-dy, max(-dx, 0):w-max(dx, 0)].ravel() for dx, dy in offsets]
    second = [x[dy:, max(dx, 0):w-max(-dx, 0)].ravel() for dx, dy in offsets]
    return stats.pearsonr(np.concatenate(first).astype(float), np.concatenate(second).astype(float))[0]
print(json.dumps([[float(v) for v in (
    measure.shannon_entropy(x), *stats.chisquare(np.bincount(x.ravel(), minlength=256)),
    r(x, (1, 0)), r(x, (0, 1)), r(x, (1, 1)), r(x, (1, 2), (-1, 2), (2, 1), (-2, 1)),
    metrics.mean_squared_error(x, y), metrics.peak_signal_noise_ratio(x, y),
    100 * np.mean(x != y), 100 * np.mean(np.abs(x.astype(int) - y)) / 255,
    metrics.structural_similarity(x, y, gaussian_weights=True, sigma=1.5, use_sample_covariance=False, data_range=255),
)] for x, y in zip(a.transpose(2, 0, 1), b.transpose(2, 0, 1))]))`

func TestAgreesWithSciPy(t *testing.T) {
	const python = "/usr/bin/python3"
	if testing.Short() || exec.Command(python, "-c", "import scipy, skimage, PIL").Run() != nil {
		t.Skip("needs SciPy, scikit-image and Pillow")
	}
	for _, name := range fixture.Photos {
		photo, dir := fixture.Photo(t, name), t.TempDir()
		for _, pair := range [][2]*imgio.Image{{photo, scrambled(t, photo, "1", "blocks")}, {scrambled(t, photo, "1", "xor"), photo}} {
			files := []string{filepath.Join(dir, "a.png"), filepath.Join(dir, "b.png")}
			for i, m := range pair {
				fixture.Check(t, os.WriteFile(files[i], fixture.PNG(t, m), 0o600))
			}
			out, err := exec.Command(python, "-c", oracle, files[0], files[1]).Output()
			fixture.Check(t, err)
			var want [][12]float64
			fixture.Check(t, json.Unmarshal(out, &want))
			differences, _ := Compare(pair[0], pair[1])
			similarity, _ := SSIM(pair[0], pair[1])
			for i, c := range Describe(pair[0]) {
				r, d := c.Correlation, differences[i]
				for k, got := range []Value{c.Entropy, c.ChiSquare, c.P, r.Horizontal, r.Vertical, r.Diagonal, r.Knight, d.MSE, d.PSNR, d.NPCR, d.UACI, similarity[i]} {
					if !(math.Abs(float64(got)-want[i][k]) <= 1e-6) {
						t.Errorf("%s, %s, figure %d: %v, want %v", name, c.Name, k, got, want[i][k])
					}
				}
			}
		}
	}
}

func TestDifferentialPassRates(t *testing.T) {
	if testing.Short() {
		t.Skip("200 trials at each place")
	}
	const trials, pixels = 200, 256 * 256
	plain, rng := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png")), rand.New(rand.NewPCG(1, 1))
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
	for _, c := range []struct {
		stages string
		sample func() int
	}{
		{"default,diffuse", func() int { return rng.IntN(3 * pixels) }},
		{"diffuse", func() int { return 0 }},
		{"diffuse", func() int { return 3*pixels - 1 }},
	} {
		var passes [3][2]int
		for trial := range trials {
			for channel, d := range differ(fmt.Sprint(trial), c.stages, c.sample()) {
				npcr, uaci := critical.Passes(d)
				for test, passed := range []bool{npcr, uaci} {
					if passed {
						passes[channel][test]++
					}
				}
			}
		}
		t.Logf("%s: NPCR and UACI passes by channel, of %d: %v", c.stages, trials, passes)
		for _, channel := range passes {
			if min(channel[0], channel[1]) < 180 || max(channel[0], channel[1]) > 199 { // 190 ± 3.2 standard deviations
				t.Fail()
			}
		}
	}
}

func ExampleDescribe() {
	ramp := imgio.New(256, 8, imgio.Layout{Color: imgio.Gray, Depth: 8})
	for i := range ramp.Pix() {
		ramp.Pix()[i] = byte(i)
	}
	c := Describe(ramp)[0]
	fmt.Println(c.Entropy.Text(2), c.Correlation.Horizontal.Text(2))
	// Output: 8.00 1.00
}
