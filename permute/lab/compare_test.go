package lab

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/internal/fixture"
)

// allPairs returns two 256×256 images in which each pair of sample values meets
// exactly once. Their NPCR and UACI are therefore the expected values for noise.
func allPairs(color imgio.Color) (a, b *imgio.Image) {
	layout := imgio.Layout{Color: color, Depth: 8}
	a = imgio.New(256, 256, layout)
	b = imgio.New(256, 256, layout)
	for i := range a.Pix() {
		pixel := i / layout.PixelSize()
		a.Pix()[i] = byte(pixel % 256)
		b.Pix()[i] = byte(pixel / 256)
	}
	return a, b
}

func TestCompareVerdicts(t *testing.T) {
	const (
		pass = "pass: the images differ as independent noise would"
		fail = "fail: the images do not differ as independent noise would, in "
	)
	for _, test := range []struct {
		equalChannels []int
		want          string
	}{
		{equalChannels: nil, want: pass},
		{equalChannels: []int{3}, want: pass},
		{equalChannels: []int{0, 2}, want: fail + "red and blue"},
		{equalChannels: []int{0, 1, 2}, want: fail + "red, green and blue"},
		{equalChannels: []int{0, 1, 2, 3}, want: "identical: the images have the same pixels"},
	} {
		a, b := allPairs(imgio.RGBA)
		for _, channel := range test.equalChannels {
			for i := channel; i < len(a.Pix()); i += a.PixelSize() {
				b.Pix()[i] = a.Pix()[i]
			}
		}
		got, err := Compare(a, b, 0.05)
		fixture.Check(t, err)
		if got.Verdict != test.want {
			t.Errorf("with channels %v equal: %q, want %q", test.equalChannels, got.Verdict, test.want)
		}
	}
}

func TestEachTestAloneFailsAComparison(t *testing.T) {
	for name, test := range map[string]struct {
		change             func(a, b byte) byte
		npcrPass, uaciPass bool
	}{
		"near values made equal": {uaciPass: true, change: func(a, b byte) byte {
			if a^b == 1 {
				return a
			}
			return b
		}},
		"too near": {npcrPass: true, change: func(a, _ byte) byte { return a ^ 1 }},
		"too far":  {npcrPass: true, change: func(a, _ byte) byte { return a ^ 128 }},
	} {
		a, b := allPairs(imgio.Gray)
		for i := range b.Pix() {
			b.Pix()[i] = test.change(a.Pix()[i], b.Pix()[i])
		}
		got, err := Compare(a, b, 0.05)
		fixture.Check(t, err)
		channel := got.Channels[0]
		fails := strings.HasPrefix(got.Verdict, "fail")
		if channel.NPCRPass != test.npcrPass || channel.UACIPass != test.uaciPass || !fails {
			t.Errorf("%s: %+v; %s", name, channel, got.Verdict)
		}
	}
}

func TestAllColoursAreTestedAsOneChannel(t *testing.T) {
	a, b := allPairs(imgio.RGBA)
	got, err := Compare(a, b, 0.05)
	fixture.Check(t, err)
	if want := analysis.CriticalValues(3*256*256, 8, 0.05); got.CriticalAll != want {
		t.Errorf("the limits are %+v, want %+v", got.CriticalAll, want)
	}
}

func TestCompareAsJSON(t *testing.T) {
	a, b := allPairs(imgio.Gray)
	comparison, err := Compare(a, b, 0.05)
	fixture.Check(t, err)
	text, err := json.Marshal(comparison)
	fixture.Check(t, err)

	// The MSE is (256² − 1)/6, the NPCR 255/256, and the UACI 257/768.
	for _, want := range []string{
		`{"critical":{"alpha":0.05,"npcr_min":99.569`,
		`"channels":[{"name":"gray","mse":10922.5,"psnr":7.747`,
		`"npcr":99.609375,"uaci":33.46354`,
		`"ssim":`,
		`"npcr_pass":true,"uaci_pass":true}],"verdict":"pass`,
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %s in %s", want, text)
		}
	}
}

func TestCompareRefuses(t *testing.T) {
	a, b := allPairs(imgio.Gray)
	for _, alpha := range []float64{0, 1, -0.05, math.NaN()} {
		if _, err := Compare(a, b, alpha); err == nil {
			t.Errorf("a significance of %v was taken", alpha)
		}
	}
	if _, err := Compare(a, imgio.New(2, 2, a.Layout), 0.05); err == nil {
		t.Error("images of two sizes were compared")
	}
}
