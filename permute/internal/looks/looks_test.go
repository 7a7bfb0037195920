package looks

import (
	"flag"
	"fmt"
	"image"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
)

var seeds = flag.Int("seeds", 12, "how many wrong and right seeds to try on each picture")

func run(t *testing.T, m *imgio.Image, seed string, scheme permute.Scheme, inverse bool) *imgio.Image {
	m = m.Expand().Clone()
	plan, err := permute.NewPlan(permute.NewKey(seed), scheme, m.Width, m.Height)
	fixture.Check(t, err)
	way := plan.Apply
	if inverse {
		way = plan.Invert
	}
	raster := &permute.Raster{Pix: m.Pix(), PixelSize: m.PixelSize()}
	if m.Color.HasAlpha() {
		raster.AlphaSize = m.Depth / 8
	}
	fixture.Check(t, way(t.Context(), raster, 1))
	return m
}

// Every right seed gives the picture itself, so that is judged once.
func TestPicturesPassAndWrongSeedsDoNot(t *testing.T) {
	photo := fixture.Decode(t, fixture.Read(t, "../../../testdata/sample.png"))
	for name, m := range fixture.Kinds(photo) {
		for _, stages := range []string{"default", "default,xor", "tiles", "blocks,grid", "queens"} {
			t.Run(name+"/"+stages, func(t *testing.T) {
				t.Parallel()
				scheme, err := permute.ParseScheme(stages)
				fixture.Check(t, err)
				right := Restored(m, nil, scheme)
				if right.Verdict == Noise || stages == "default" && right.Verdict != Picture {
					t.Errorf("the picture gets %+v", right)
				}
				var most float64
				for i := range *seeds {
					scrambled := run(t, m, fmt.Sprint("right", i), scheme, false)
					wrong := Restored(run(t, scrambled, fmt.Sprint("wrong", i), scheme, true), nil, scheme)
					if wrong.Verdict == Picture || stages == "default" && wrong.Verdict != Noise {
						t.Errorf("wrong seed %d gets %+v", i, wrong)
					}
					most = max(most, wrong.Evidence)
				}
				t.Logf("evidence: %.0f, and at most %.1f under a wrong seed", right.Evidence, most)
			})
		}
	}
}

func TestWhereTheTestCannotTell(t *testing.T) {
	photo := fixture.Decode(t, fixture.Read(t, "../../../testdata/sample.png"))
	for stages, m := range map[string]*imgio.Image{
		"blocks":  photo,
		"board":   photo,
		"default": fixture.Screenshot(image.Pt(300, 200), "."),
		"queens":  fixture.Screenshot(image.Pt(9, 9), ""),
	} {
		scheme, err := permute.ParseScheme(stages)
		fixture.Check(t, err)
		wrong := run(t, run(t, m, "right", scheme, false), "wrong", scheme, true)
		if got := Restored(wrong, nil, scheme); got.Verdict != CannotTell {
			t.Errorf("%s: got %+v", stages, got)
		}
	}
}

// A wrong seed passes about once in a million only at these bounds.
func TestWhatAVerdictNeeds(t *testing.T) {
	const leastShare = 0.5
	for _, c := range []struct {
		finding finding
		want    Verdict
	}{
		{finding{evidence: 18, attainable: 36, correlation: 0.1}, Picture},
		{finding{evidence: 18, attainable: 36, correlation: -0.1}, Picture},
		{finding{evidence: 17.9, attainable: 36, correlation: 1}, Noise},
		{finding{evidence: 1000, attainable: 2000, correlation: 0.09}, Noise},
		{finding{evidence: 1000, attainable: 2000, correlation: 1, isRough: true}, Noise},
		{finding{evidence: 17.9, attainable: 35.9, correlation: 1}, CannotTell},
	} {
		if got := judge([]finding{c.finding}, leastShare).Verdict; got != c.want {
			t.Errorf("%+v: got %v, want %v", c.finding, got, c.want)
		}
	}
	if both := (Judgement{Verdict: Picture}).And(Judgement{Verdict: Noise}); both.Verdict != Noise {
		t.Errorf("a picture with a part of noise gets %v", both.Verdict)
	}
}
