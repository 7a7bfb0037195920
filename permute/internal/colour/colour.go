// Package colour converts a picture to sRGB, for a way on which its colour profile would be lost.
package colour

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/parallel"
)

// A Space says which colours a picture's samples mean.
type Space struct {
	curves [3]curve      // for red, green and blue
	toSRGB [3][3]float32 // from the light of its primaries to that of sRGB's
}

// A curve returns the amount of light that a value from 0 to 1 stands for.
type curve func(value float64) (light float64)

func power(gamma float64) curve {
	return func(value float64) float64 { return math.Pow(value, gamma) }
}

// sRGBCurve is that of IEC 61966-2-1.
func sRGBCurve(value float64) float64 {
	if value <= 0.04045 {
		return value / 12.92
	}
	return math.Pow((value+0.055)/1.055, 2.4)
}

func newSpace(c curve, toSRGB [3][3]float32) Space {
	return Space{curves: [3]curve{c, c, c}, toSRGB: toSRGB}
}

// The spaces that most pictures are in.
var (
	SRGB      = newSpace(sRGBCurve, [3][3]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})
	DisplayP3 = newSpace(sRGBCurve,
		[3][3]float32{{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0983}})
	AdobeRGB = newSpace(power(563.0/256), [3][3]float32{{1.3984, -0.3984, 0}, {0, 1, 0}, {0, -0.0429, 1.0429}})
	ProPhoto = newSpace(power(1.8),
		[3][3]float32{{2.0341, -0.7274, -0.3067}, {-0.2288, 1.2317, -0.0029}, {-0.0086, -0.1533, 1.1619}})
)

// SpaceOf goes by the first of the chunk cICP, a profile and the chunk gAMA, as viewers do.
// It is not ok if that cannot be read.
func SpaceOf(meta imgio.Metadata) (_ Space, ok bool) {
	codes, icc, gamma := meta.Find("cICP"), profile(meta.Profile()), meta.Find("gAMA")
	switch {
	case bytes.HasPrefix(codes, []byte{12, 13}): // P3's primaries and sRGB's curve (ITU-T H.273)
		return DisplayP3, true
	case codes != nil:
		return SRGB, bytes.HasPrefix(codes, []byte{1, 13})
	case icc.has("rXYZ"):
		return icc.space()
	case icc.has("kTRC"):
		grey := icc.curve("kTRC")
		return newSpace(grey, SRGB.toSRGB), grey != nil
	case icc == nil && len(gamma) == 4 && binary.BigEndian.Uint32(gamma) > 0 && meta.Find("sRGB") == nil:
		const unit = 100_000
		s := newSpace(power(unit/float64(binary.BigEndian.Uint32(gamma))), SRGB.toSRGB)
		hasOwnPrimaries := meta.Find("cHRM") != nil // They are not read.
		return s, !hasOwnPrimaries || s.IsLike(SRGB)
	}
	return SRGB, true
}

// IsLike reports whether two spaces have about the same primaries and the same curves.
func (s Space) IsLike(other Space) bool {
	const (
		mixTolerance   = 0.05
		lightTolerance = 0.01 // A gamma of 2.2 passes for sRGB's curve.
		steps          = 16
	)
	isClose := func(a, b float32) bool { return max(a-b, b-a) < mixTolerance }
	for channel, light := range s.curves {
		if !slices.EqualFunc(s.toSRGB[channel][:], other.toSRGB[channel][:], isClose) {
			return false
		}
		for step := range steps + 1 {
			value := float64(step) / steps
			if math.Abs(light(value)-other.curves[channel](value)) > lightTolerance {
				return false
			}
		}
	}
	return true
}

// InSRGB returns a picture of 8-bit samples that looks as m does in the space. It may overwrite m.
func (s Space) InSRGB(m *imgio.Image, jobs int) *imgio.Image {
	// All 16 bits of a sample are used, since a linear picture has its shadows in the lower ones.
	var toLight [3][]float32
	for channel, light := range s.curves {
		toLight[channel] = light.table(1 << m.Depth)
	}
	fromLight := sRGBValues()
	colours := 1
	if m.Color.Channels() >= 3 {
		colours = 3
	}

	out, _ := m.Convert(imgio.Layout{Color: m.Color, Depth: 8})
	channels := m.Color.Channels()
	for i, frame := range m.Frames {
		parallel.Ranges(jobs, m.Width*m.Height, func(first, end int) {
			for at := first * channels; at < end*channels; at += channels {
				var light [3]float32
				for channel := range light {
					light[channel] = toLight[channel][m.Sample(frame.Pix, at+channel%colours)]
				}
				for channel, mix := range s.toSRGB[:colours] {
					step := int((mix[0]*light[0]+mix[1]*light[1]+mix[2]*light[2])*lightSteps + 0.5)
					out.Frames[i].Pix[at+channel] = fromLight[min(max(step, 0), lightSteps)]
				}
			}
		})
	}
	return out
}

// table returns the light for each of so many values.
func (c curve) table(values int) []float32 {
	light := make([]float32, values)
	for value := range light {
		light[value] = float32(c(float64(value) / float64(values-1)))
	}
	return light
}

// lightSteps is how finely sRGB needs light to be divided near black.
const lightSteps = 1 << 13

// sRGBValues returns the nearest value of 8 bits for each step of light.
func sRGBValues() []byte {
	values := make([]byte, lightSteps+1)
	value := 0
	for step := range values {
		for value < 255 && sRGBCurve((float64(value)+0.5)/255) < float64(step)/lightSteps {
			value++
		}
		values[step] = byte(value)
	}
	return values
}
