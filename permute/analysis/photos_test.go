package analysis

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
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

// oracle prints, for each channel and then for all, the first image's statistics and the comparison.
const oracle = `
import json, sys
import numpy as np
from PIL import Image
from scipy import stats
from skimage import measure, metrics

def channels(name):
    return np.atleast_3d(np.asarray(Image.open(name))).transpose(2, 0, 1)

def correlation(x, *offsets):
    h, w = x.shape[-2:]
    first = [x[..., :h-dy, max(-dx, 0):w-max(dx, 0)].ravel() for dx, dy in offsets]
    second = [x[..., dy:, max(dx, 0):w-max(-dx, 0)].ravel() for dx, dy in offsets]
    return stats.pearsonr(np.concatenate(first).astype(float), np.concatenate(second).astype(float))[0]

def local_entropy(x):
    h, w = x.shape
    blocks = [x[top:top+44, left:left+44] for top in range(0, h-43, 44) for left in range(0, w-43, 44)]
    return np.mean([measure.shannon_entropy(blocks[i * len(blocks) // 30]) for i in range(30)])

def grey_difference(x):
    x = x.astype(float)
    around = x[..., :-2, 1:-1], x[..., 2:, 1:-1], x[..., 1:-1, :-2], x[..., 1:-1, 2:]
    return np.mean([(x[..., 1:-1, 1:-1] - neighbour) ** 2 for neighbour in around])

def gdd(x, y):
    return (grey_difference(y) - grey_difference(x)) / (grey_difference(y) + grey_difference(x))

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
        "GDD": gdd(x, y),
        "local entropy": np.mean([local_entropy(channel) for channel in x]),
        "SSIM": metrics.structural_similarity(
            x, y, channel_axis=0, gaussian_weights=True, sigma=1.5, use_sample_covariance=False, data_range=255),
    }

a, b = channels(sys.argv[1]), channels(sys.argv[2])
print(json.dumps([statistics(x[None], y[None]) for x, y in zip(a, b)] + [statistics(a, b)]))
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
	differences, overall, err := CompareAll(a, b)
	fixture.Check(t, err)
	similarities, err := SSIM(a, b)
	fixture.Check(t, err)
	var meanSimilarity Value
	for _, similarity := range similarities {
		meanSimilarity += similarity / Value(len(similarities))
	}
	differences = append(differences, overall)
	similarities = append(similarities, meanSimilarity)
	channels, all := DescribeAll(a)
	for i, c := range append(channels, all) {
		for name, got := range map[string]Value{
			"entropy":       c.Entropy,
			"chi-square":    c.ChiSquare,
			"p":             c.P,
			"horizontal":    c.Correlation.Horizontal,
			"vertical":      c.Correlation.Vertical,
			"diagonal":      c.Correlation.Diagonal,
			"knight":        c.Correlation.Knight,
			"MSE":           differences[i].MSE,
			"PSNR":          differences[i].PSNR,
			"NPCR":          differences[i].NPCR,
			"UACI":          differences[i].UACI,
			"GDD":           differences[i].GDD,
			"local entropy": c.LocalEntropy,
			"SSIM":          similarities[i],
		} {
			checkNear(t, c.Name+" "+name, got, want[i][name])
		}
	}
}

func TestAgreesWithSciPy(t *testing.T) {
	slow.Test(t)
	if exec.Command(python, "-c", "import scipy, skimage, PIL").Run() != nil {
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
