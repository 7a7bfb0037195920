package analysis

import (
	"fmt"
	"math"

	"example.com/scramble/imgio"
)

// A Difference compares one channel of two images.
type Difference struct {
	Name string `json:"name"`
	MSE  Value  `json:"mse"`
	PSNR Value  `json:"psnr"` // in dB; undefined for equal channels
	NPCR Value  `json:"npcr"` // the percentage of pixels that differ
	UACI Value  `json:"uaci"` // the mean difference, as a percentage of the range
}

// Critical holds the values within which NPCR and UACI fall, with probability
// 1 - Alpha, for two images of independent uniform noise (Wu, Noonan and Agaian).
type Critical struct {
	Alpha   float64 `json:"alpha"`
	NPCRMin Value   `json:"npcr_min"`
	UACIMin Value   `json:"uaci_min"`
	UACIMax Value   `json:"uaci_max"`
}

// CriticalValues returns the limits for images of so many pixels and bits a sample.
func CriticalValues(pixels, depth int, alpha float64) Critical {
	n, f := float64(pixels), math.Exp2(float64(depth))-1
	z := func(p float64) float64 { return math.Sqrt2 * math.Erfinv(2*p-1) }
	mean := (f + 2) / (3*f + 3)
	margin := z(1-alpha/2) * math.Sqrt((f+2)*(f*f+2*f+3)/(18*(f+1)*(f+1)*n*f))
	return Critical{alpha, Value(100 * (f - z(1-alpha)*math.Sqrt(f/n)) / (f + 1)), Value(100 * (mean - margin)), Value(100 * (mean + margin))}
}

// Passes reports whether a difference passes each of the two tests.
func (c Critical) Passes(d Difference) (npcr, uaci bool) {
	return d.NPCR >= c.NPCRMin, c.UACIMin <= d.UACI && d.UACI <= c.UACIMax
}

// pair returns the planes of two images, in a layout that holds both.
func pair(a, b *imgio.Image) (_, _ []plane, err error) {
	if a.Width != b.Width || a.Height != b.Height {
		return nil, nil, fmt.Errorf("the images differ in size: %d×%d and %d×%d", a.Width, a.Height, b.Width, b.Height)
	}
	a, b = firstFrame(a), firstFrame(b)
	both := imgio.Layout{Color: a.Color | b.Color, Depth: max(a.Depth, b.Depth)}
	a, _ = a.Convert(both)
	b, _ = b.Convert(both)
	return planes(a), planes(b), nil
}

// Compare returns the differences between two images of one size, by channel.
// If their types differ, it compares them in the wider.
func Compare(a, b *imgio.Image) (channels []Difference, err error) {
	first, second, err := pair(a, b)
	for c, p := range first {
		var changed, absolute, squared int64
		for i, v := range p.samples {
			d := int64(v) - int64(second[c].samples[i])
			d = max(d, -d)
			changed, absolute, squared = changed+min(d, 1), absolute+d, squared+d*d
		}
		n, top := float64(len(p.samples)), float64(p.top)
		mse := float64(squared) / n
		channels = append(channels, Difference{
			Name: p.name, MSE: Value(mse), PSNR: Value(10 * math.Log10(top*top/mse)),
			NPCR: Value(100 * float64(changed) / n), UACI: Value(100 * float64(absolute) / n / top),
		})
	}
	return channels, err
}
