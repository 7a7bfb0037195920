package analysis

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/fixture"
)

func TestKnownValuesOfAPhoto(t *testing.T) {
	c := Describe(fixture.Photo(t, "camera.png"))[0]
	r := c.Correlation
	got := fmt.Sprintf("%.4f %.1f %.4f %.4f %.4f", c.Entropy, c.ChiSquare, r.Horizontal, r.Vertical, r.Diagonal)
	if got != "7.2317 321348.6 0.9781 0.9853 0.9712" {
		t.Errorf("camera.png: %s", got)
	}
}

const python = "/usr/bin/python3"

// oracle prints, for each channel, the first image's statistics and the comparison.
const oracle = `
import json, sys
import numpy as np
from PIL import Image
from scipy import stats
from skimage import measure, metrics

def channels(name):
    return np.atleast_3d(np.asarray(Image.open(name))).transpose(2, 0, 1)

def correlation(x, *offsets):
    h, w = x.shape
    first = [x[:h-dy, max(-dx, 0):w-max(dx, 0)].ravel() for dx, dy in offsets]
    second = [x[dy:, max(dx, 0):w-max(-dx, 0)].ravel() for dx, dy in offsets]
    return stats.pearsonr(np.concatenate(first).astype(float), np.concatenate(second).astype(float))[0]

def statistics(x, y):
    chi_square, p = stats.chisquare(np.bincount(x.ravel(), minlength=256))
    return {
        "entropy": measure.shannon_entropy(x),
        "chi-square": chi_square,
        "p": p,
        "horizontal": correlation(x, (1, 0)),
        "vertical": correlation(x, (0, 1)),
        "diagonal": correlation(x, (1, 1)),
        "knight": correlation(x, (1, 2), (-1, 2), (2, 1), (-2, 1)),
        "MSE": metrics.mean_squared_error(x, y),
        "PSNR": metrics.peak_signal_noise_ratio(x, y),
        "NPCR": 100 * np.mean(x != y),
        "UACI": 100 * np.mean(np.abs(x.astype(int) - y)) / 255,
        "SSIM": metrics.structural_similarity(
            x, y, gaussian_weights=True, sigma=1.5, use_sample_covariance=False, data_range=255),
    }

print(json.dumps([statistics(x, y) for x, y in zip(channels(sys.argv[1]), channels(sys.argv[2]))]))
`

// askOracle returns SciPy's statistics by channel and name.
func askOracle(t *testing.T, a, b *imgio.Image) (channels []map[string]float64) {
	fileA := filepath.Join(t.TempDir(), "a.png")
	fileB := filepath.Join(t.TempDir(), "b.png")
	fixture.Check(t, os.WriteFile(fileA, fixture.PNG(t, a), 0o600))
	fixture.Check(t, os.WriteFile(fileB, fixture.PNG(t, b), 0o600))
	out, err := exec.Command(python, "-c", oracle, fileA, fileB).Output()
	fixture.Check(t, err)
	fixture.Check(t, json.Unmarshal(out, &channels))
	return channels
}

func checkAgainstOracle(t *testing.T, a, b *imgio.Image) {
	want := askOracle(t, a, b)
	differences, err := Compare(a, b)
	fixture.Check(t, err)
	similarities, err := SSIM(a, b)
	fixture.Check(t, err)
	for i, c := range Describe(a) {
		for name, got := range map[string]Value{
			"entropy":    c.Entropy,
			"chi-square": c.ChiSquare,
			"p":          c.P,
			"horizontal": c.Correlation.Horizontal,
			"vertical":   c.Correlation.Vertical,
			"diagonal":   c.Correlation.Diagonal,
			"knight":     c.Correlation.Knight,
			"MSE":        differences[i].MSE,
			"PSNR":       differences[i].PSNR,
			"NPCR":       differences[i].NPCR,
			"UACI":       differences[i].UACI,
			"SSIM":       similarities[i],
		} {
			checkNear(t, c.Name+" "+name, got, want[i][name])
		}
	}
}

func TestAgreesWithSciPy(t *testing.T) {
	if testing.Short() || exec.Command(python, "-c", "import scipy, skimage, PIL").Run() != nil {
		t.Skip("needs SciPy, scikit-image and Pillow")
	}
	for _, name := range fixture.Photos {
		t.Run(name, func(t *testing.T) {
			photo := fixture.Photo(t, name)
			checkAgainstOracle(t, photo, scrambled(t, photo, "1", "blocks"))
			checkAgainstOracle(t, scrambled(t, photo, "1", "xor"), photo)
		})
	}
}
