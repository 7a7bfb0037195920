package attack

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/internal/fixture"
)

var (
	grey8 = imgio.Layout{Color: imgio.Gray, Depth: 8}
	rgb8  = imgio.Layout{Color: imgio.RGB, Depth: 8}
)

func scrambled(t *testing.T, m *imgio.Image, stages string) *imgio.Image {
	scheme, err := permute.ParseScheme(stages)
	fixture.Check(t, err)
	m, err = envelope.Apply(t.Context(), m, permute.NewKey("42"), scheme)
	fixture.Check(t, err)
	return m
}

// line returns a grey image of one row, whose samples are the bytes of text.
func line(text string) *imgio.Image {
	m := imgio.New(len(text), 1, grey8)
	copy(m.Pix(), text)
	return m
}

func TestProbesAreFewest(t *testing.T) {
	for _, test := range []struct{ width, height, want int }{
		{width: 1, height: 1, want: 1},
		{width: 16, height: 16, want: 1},
		{width: 257, height: 1, want: 2},
		{width: 256, height: 256, want: 2},
		{width: 257, height: 256, want: 3},
		{width: 512, height: 512, want: 3},
	} {
		if got := len(Probes(test.width, test.height)); got != test.want {
			t.Errorf("%+v: %d probes", test, got)
		}
	}
}

func TestChosenRestoresEveryPixel(t *testing.T) {
	plain := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png"))
	attack := func(stages string) (*imgio.Image, error) {
		probes := Probes(plain.Width, plain.Height)
		for i, probe := range probes {
			probes[i] = scrambled(t, probe, stages)
		}
		return Chosen(scrambled(t, plain, stages), probes)
	}
	for _, stages := range []string{"blocks", "grid", "board", "queens", "default", "blocks,block=5,same-tour"} {
		got, err := attack(stages)
		fixture.Check(t, err)
		if !bytes.Equal(got.Pix(), plain.Pix()) {
			t.Errorf("%s was not undone", stages)
		}
	}
	if _, err := attack("default,xor"); !errors.Is(err, ErrNoPermutation) {
		t.Errorf("a scheme that changes values: %v", err)
	}
}

func TestKnownOnSixPixels(t *testing.T) {
	// The cipher reverses the row. The pair places c and d, and leaves two pixels
	// of a and two of b. The victim has xx at the a's, which is certain either way,
	// and yz at the b's, which is not.
	pair := Pair{Plain: line("aabbcd"), Scrambled: line("dcbbaa")}
	got, certain, err := Known(line("21zyxx"), []Pair{pair})
	fixture.Check(t, err)
	text := string(got.Pix())
	if certain != 4 || (text != "xxyz12" && text != "xxzy12") {
		t.Errorf("restored %q with %d certain", text, certain)
	}
}

func TestKnownRefuses(t *testing.T) {
	still := line("ab")
	animation := line("ab")
	animation.Frames = append(animation.Frames, animation.Frames[0])
	for want, test := range map[string]struct {
		victim *imgio.Image
		pairs  []Pair
	}{
		"at least one pair":  {victim: still},
		"attack one frame":   {victim: animation, pairs: []Pair{{Plain: still, Scrambled: still}}},
		"an image of 3×1":    {victim: still, pairs: []Pair{{Plain: still, Scrambled: line("abc")}}},
		"no one permutation": {victim: still, pairs: []Pair{{Plain: still, Scrambled: line("ac")}}},
	} {
		_, _, err := Known(test.victim, test.pairs)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// determined lists the pixels that the pairs settle: those for which the victim
// has one colour wherever the plain images agree with them.
func determined(victim *imgio.Image, pairs []Pair) (pixels []int32) {
	groups := map[string][]int32{}
	for i := range int32(victim.Width * victim.Height) {
		var signature string
		for _, pair := range pairs {
			signature += string(pixel(pair.Plain, i))
		}
		groups[signature] = append(groups[signature], i)
	}
	for _, group := range groups {
		colours := map[string]bool{}
		for _, i := range group {
			colours[string(pixel(victim, i))] = true
		}
		if len(colours) == 1 {
			pixels = append(pixels, group...)
		}
	}
	return pixels
}

// checkKnown attacks victim with one more known image at a time. Each time the
// attack must count and restore just the pixels that are determined. It returns
// the percentage that is certain in the end.
func checkKnown(t *testing.T, victim *imgio.Image, known []*imgio.Image) (percent float64) {
	var pairs []Pair
	for _, m := range known {
		pairs = append(pairs, Pair{Plain: m, Scrambled: scrambled(t, m, "default")})
		got, certain, err := Known(scrambled(t, victim, "default"), pairs)
		fixture.Check(t, err)

		want := determined(victim, pairs)
		if certain != len(want) {
			t.Errorf("%d pairs: %d pixels are called certain, and %d are", len(pairs), certain, len(want))
		}
		for _, i := range want {
			if !bytes.Equal(pixel(got, i), pixel(victim, i)) {
				t.Fatalf("%d pairs: pixel %d is determined, and wrong", len(pairs), i)
			}
		}
		percent = 100 * float64(certain) / float64(victim.Width*victim.Height)
		t.Logf("%d pairs: %.1f%% certain", len(pairs), percent)
	}
	return percent
}

func TestKnownOnNoise(t *testing.T) {
	// With four values to a byte, many pixels share a signature until the last pair.
	rng := rand.New(rand.NewPCG(1, 1))
	noise := func(layout imgio.Layout) *imgio.Image {
		m := imgio.New(40, 25, layout)
		for i := range m.Pix() {
			m.Pix()[i] = byte(85 * rng.IntN(4))
		}
		return m
	}
	grey16 := imgio.Layout{Color: imgio.Gray, Depth: 16}
	known := []*imgio.Image{noise(grey8), noise(rgb8), noise(grey16), noise(rgb8)}

	// Nine bytes make 4⁹ signatures for 1,000 pixels, so about 0.4% are shared.
	if percent := checkKnown(t, noise(grey8), known); percent < 98 {
		t.Errorf("only %.1f%% certain", percent)
	}
}

// With -v this prints the figures in docs/lab.md.
func TestKnownOnPhotos(t *testing.T) {
	var photos []*imgio.Image
	for _, name := range fixture.Photos {
		resized := imaging.Resize(fixture.Photo(t, name).Std(0), 400, 400, imaging.Linear)
		photos = append(photos, imgio.FromStd(resized))
	}
	if percent := checkKnown(t, photos[0], photos[1:]); percent < 80 {
		t.Errorf("only %.1f%% certain", percent)
	}
}
