package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/internal/fixture"
)

// ramp returns a smooth picture of up to 100×100 pixels, all different, and none black or white.
func ramp(width, height int) *imgio.Image {
	m := imgio.New(width, height, imgio.Layout{Color: imgio.RGB, Depth: 8})
	for i := range width * height {
		x, y := i%width, i/width
		copy(pixel(m, i), []byte{byte(2 * x), byte(2 * y), 100})
	}
	return m
}

func scheme(t *testing.T, stages string) Cipher {
	s, err := permute.ParseScheme(stages)
	fixture.Check(t, err)
	return Scheme(s)
}

func newTrial(t *testing.T, c Cipher, plain *imgio.Image) *Trial {
	trial, err := NewTrial(t.Context(), c, plain, "42")
	fixture.Check(t, err)
	return trial
}

func checkValue(t *testing.T, name string, got analysis.Value, want float64) {
	t.Helper()
	near := math.Abs(float64(got)-want) < 1e-9 // false for NaN too
	if !near {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

// oneWay is a cipher with no inverse.
type oneWay func(m *imgio.Image, key string) *imgio.Image

func (c oneWay) Encrypt(_ context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	return c(m, key), nil
}

func (oneWay) Decrypt(context.Context, *imgio.Image, string) (*imgio.Image, error) {
	return nil, errors.ErrUnsupported
}

// addKeyLength adds the length of the key to every byte, in place.
var addKeyLength = oneWay(func(m *imgio.Image, key string) *imgio.Image {
	for i := range m.Pix() {
		m.Pix()[i] += byte(len(key))
	}
	return m
})

func TestCatMapOnNinePixels(t *testing.T) {
	plain := imgio.New(3, 3, imgio.Layout{Color: imgio.Gray, Depth: 8})
	copy(plain.Pix(), "abcdefghi")

	// The b at (1, 0) goes to (1, 1), and the d at (0, 1) to (1, 2). On this board the period is 4.
	for rounds, want := range map[int]string{1: "aiefbghdc", 4: "abcdefghi"} {
		got := newTrial(t, CatMap(rounds), plain).Encrypted().Pix()
		if string(got) != want {
			t.Errorf("%d rounds: %s, want %s", rounds, got, want)
		}
	}
}

func TestOnlyTheRightKeyRestores(t *testing.T) {
	plain := ramp(40, 25)
	for name, test := range map[string]struct {
		cipher  Cipher
		keyless bool
	}{
		"cat map": {cipher: CatMap(3), keyless: true},
		"shuffle": {cipher: Shuffle()},
		"scheme":  {cipher: scheme(t, "default,xor")},
	} {
		trial := newTrial(t, test.cipher, plain)
		if bytes.Equal(trial.Encrypted().Pix(), plain.Pix()) {
			t.Errorf("%s changes nothing", name)
		}
		right, err := trial.Restore(t.Context(), "42")
		fixture.Check(t, err)
		if !bytes.Equal(right.Image.Pix(), plain.Pix()) {
			t.Errorf("%s is not undone", name)
		}
		wrong, err := trial.Restore(t.Context(), "43")
		fixture.Check(t, err)
		if !test.keyless && wrong.PixelsRight > 1 {
			t.Errorf("%s: the wrong key restores %v%%", name, wrong.PixelsRight)
		}
	}
}

func TestDifferentialOfAPermutationIsOneLowestBit(t *testing.T) {
	for _, depth := range []int{8, 16} {
		plain, _ := ramp(20, 10).Convert(imgio.Layout{Color: imgio.RGB, Depth: depth})
		channels, err := newTrial(t, Shuffle(), plain).Differential(t.Context())
		fixture.Check(t, err)
		if len(channels) != 3 {
			t.Fatalf("%d channels", len(channels))
		}
		for _, d := range channels {
			checkValue(t, fmt.Sprint("NPCR at depth ", depth), d.NPCR, 100.0/200)
			checkValue(t, fmt.Sprint("MSE at depth ", depth), d.MSE, 1.0/200)
		}
	}
}

func TestSensitivityUsesTheOtherKey(t *testing.T) {
	// The trial's key adds 2, and this one 5. That the cipher works in place must not matter.
	channels, err := newTrial(t, addKeyLength, ramp(8, 8)).Sensitivity(t.Context(), "12345")
	fixture.Check(t, err)
	checkValue(t, "NPCR", channels[0].NPCR, 100)
	checkValue(t, "UACI", channels[0].UACI, 100*3.0/255)
}

func TestScore(t *testing.T) {
	original := ramp(5, 2)
	restored := original.Clone()
	pixel(restored, 3)[2] += 51

	// One of 30 samples is off by a fifth of the range, so F²/MSE = 25 · 30 at any depth.
	for _, depth := range []int{8, 16} {
		converted, _ := restored.Convert(imgio.Layout{Color: imgio.RGB, Depth: depth})
		got, err := Score(original, converted)
		fixture.Check(t, err)
		checkValue(t, "the share of pixels right", got.PixelsRight, 90)
		checkValue(t, "PSNR", got.PSNR, 10*math.Log10(25*30))
	}
}

func TestAPermutationAddsNothingToDamage(t *testing.T) {
	trial := newTrial(t, Shuffle(), ramp(40, 20))
	cropped, err := trial.RestoreCropped(t.Context())
	fixture.Check(t, err)
	checkValue(t, "the share right after cropping", cropped.PixelsRight, 75)
	noisy, err := trial.RestoreNoisy(t.Context())
	fixture.Check(t, err)
	checkValue(t, "the share right after noise", noisy.PixelsRight, 95)
}

func TestPlaintextAttacks(t *testing.T) {
	trial := newTrial(t, Shuffle(), ramp(40, 20))
	chosen, err := trial.ChosenPlaintext(t.Context())
	fixture.Check(t, err)
	checkValue(t, "the share right by chosen images", chosen.PixelsRight, 100)

	// The known image has a white pixel in one place, and so tells apart only that one.
	// The victim's own white pixel is lost among the other 799.
	dot := imgio.New(40, 20, imgio.Layout{Color: imgio.Gray, Depth: 8})
	dot.Pix()[0] = 255
	_, certain, err := newTrial(t, Shuffle(), dot).KnownPlaintext(t.Context(), 1)
	fixture.Check(t, err)
	checkValue(t, "the share certain of a dot", certain, 100.0/800)

	known, certain, err := trial.KnownPlaintext(t.Context(), 1)
	fixture.Check(t, err)
	checkValue(t, "the share certain of a ramp", certain, 100)
	checkValue(t, "the share right of a ramp", known.PixelsRight, 100)
}

func TestNeighboursRight(t *testing.T) {
	// A grid of 3×2 pieces has four seams within its rows, and three between them.
	const columns, block = 3, 8
	for _, test := range []struct {
		pieces []int
		right  float64
	}{
		{pieces: []int{0, 1, 2, 3, 4, 5}, right: 7},
		{pieces: []int{3, 4, 5, 0, 1, 2}, right: 4},
		{pieces: []int{1, 2, 3, 4, 5, 0}, right: 4}, // 3 follows 2, but on the next row
		{pieces: []int{5, 4, 3, 2, 1, 0}, right: 0},
	} {
		var homes []image.Point
		for _, piece := range test.pieces {
			homes = append(homes, image.Pt(piece%columns*block, piece/columns*block))
		}
		checkValue(t, fmt.Sprint(test.pieces), neighboursRight(homes, columns, block), 100*test.right/7)
	}
}

func TestJigsawOfARampIsSolved(t *testing.T) {
	plain := ramp(64, 48)
	solved, score, err := newTrial(t, scheme(t, "grid"), plain).Jigsaw(t.Context(), 8)
	fixture.Check(t, err)
	checkValue(t, "the score", score, 100)
	if !bytes.Equal(solved.Pix(), plain.Pix()) {
		t.Error("the picture is not restored")
	}
}

// With -v this prints the figures in docs/lab.md.
func TestJigsawOfAPhoto(t *testing.T) {
	photo := fixture.Photo(t, "astronaut.png")
	for _, test := range []struct {
		block int
		least analysis.Value
	}{{block: 32, least: 85}, {block: 16, least: 75}, {block: 8, least: 25}} {
		trial := newTrial(t, scheme(t, fmt.Sprint("grid,block=", test.block)), photo)
		_, score, err := trial.Jigsaw(t.Context(), test.block)
		fixture.Check(t, err)
		t.Logf("block %d: %.1f%% of neighbours right", test.block, score)
		if score < test.least {
			t.Errorf("block %d: want at least %v%%", test.block, test.least)
		}
		if !slow.On() {
			break
		}
	}
}

func TestFaultyCiphersAreExplained(t *testing.T) {
	for want, cipher := range map[string]oneWay{
		"no image":            func(*imgio.Image, string) *imgio.Image { return nil },
		"8×4 pixels into 4×8": func(*imgio.Image, string) *imgio.Image { return ramp(4, 8) },
		"96 bytes for 8×4 pixels of rgb16": func(m *imgio.Image, _ string) *imgio.Image {
			m.Depth = 16
			return m
		},
	} {
		_, err := NewTrial(t.Context(), cipher, ramp(8, 4), "")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestARandomCipherIsNotCompared(t *testing.T) {
	var runs byte
	trial := newTrial(t, oneWay(func(m *imgio.Image, _ string) *imgio.Image {
		runs++
		m.Pix()[0] = runs
		return m
	}), ramp(8, 8))
	if _, err := trial.Differential(t.Context()); !errors.Is(err, ErrRandom) {
		t.Errorf("the differential test gives %v", err)
	}
	if _, err := trial.Sensitivity(t.Context(), "43"); !errors.Is(err, ErrRandom) {
		t.Errorf("the test of key sensitivity gives %v", err)
	}
}

func TestErrorsKeepTheirIdentity(t *testing.T) {
	trial := newTrial(t, addKeyLength, ramp(8, 8))
	if _, err := trial.RestoreCropped(t.Context()); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("with no inverse: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := trial.Differential(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestBaselinesFollowTheirDefinitions(t *testing.T) {
	// This is the beginning of JPEG's order, on a board of 4×3.
	zigzag := Zigzag().(permutation)(4, 3, "")
	if want := []int{0, 1, 4, 8, 5, 2, 3, 6, 9, 10, 7, 11}; !slices.Equal(zigzag, want) {
		t.Errorf("zigzag is %v, want %v", zigzag, want)
	}

	// In Fridrich's map, the pixel (r, s) of a strip of width n that begins at N goes to
	// (q (r − N) + s mod q, s / q + N), where q = side / n.
	const side = 32
	baker := BakersMap(1).(permutation)(side, side, "")
	for _, strip := range [][2]int{{0, 4}, {4, 16}, {20, 2}, {22, 8}, {30, 2}} {
		begins, width := strip[0], strip[1]
		q := side / width
		for i := range width * side {
			r, s := begins+i%width, i/width
			if got := baker[(s/q+begins)*side+q*(r-begins)+s%q]; got != s*side+r {
				t.Fatalf("the baker's map puts pixel %d where (%d, %d) belongs", got, r, s)
			}
		}
	}

	for i, c := range []Cipher{BakersMap(10), Zigzag(), LogisticSort()} {
		for _, size := range [][2]int{{1, 1}, {1, 9}, {13, 1}, {37, 21}} {
			sources := c.(permutation)(size[0], size[1], "key")
			if !slices.Equal(slices.Sorted(slices.Values(sources)), identity(size[0]*size[1])) {
				t.Errorf("baseline %d is no permutation of %v", i, size)
			}
		}
	}
}
