package mosaic

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/parallel"
)

// A chat app drops a picture's colour profile, with or without converting its colours first.
// A mosaic shows no profile, so that neither changes its values. One that is a JPEG is converted
// to sRGB at once. A lossless one must stay exact, so its label names the colour space, and a copy
// that has lost its header is converted when it is restored.

// A space is a set of colours that is wider than sRGB.
type space struct {
	red, green [3]float64 // the XYZ of two primaries as an ICC profile has them, by which it is known
	gamma      float64    // 0 for sRGB's own curve
	toSRGB     [3][3]float32
}

// spaces are numbered from 1 in a label, so their order never changes.
var spaces = []space{
	{ // Display P3
		red: [3]float64{0.5151, 0.2412, -0.0011}, green: [3]float64{0.2920, 0.6922, 0.0419},
		toSRGB: [3][3]float32{{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0983}},
	},
	{ // Adobe RGB (1998)
		red: [3]float64{0.6097, 0.3111, 0.0195}, green: [3]float64{0.2053, 0.6257, 0.0609}, gamma: 563.0 / 256,
		toSRGB: [3][3]float32{{1.3984, -0.3984, 0}, {0, 1, 0}, {0, -0.0429, 1.0429}},
	},
	{ // ProPhoto RGB
		red: [3]float64{0.7977, 0.2880, 0}, green: [3]float64{0.1352, 0.7119, 0}, gamma: 1.8,
		toSRGB: [3][3]float32{{2.0341, -0.7274, -0.3067}, {-0.2288, 1.2317, -0.0029}, {-0.0086, -0.1533, 1.1619}},
	},
}

var sRGB = space{red: [3]float64{0.4361, 0.2225, 0.0139}, green: [3]float64{0.3851, 0.7169, 0.0971}}

// spaceOf returns the label's number for a picture's colours, and whether that describes them.
func spaceOf(meta imgio.Metadata) (number int, known bool) {
	// The chunk cICP outranks a profile. These are its codes for P3 with sRGB's curve (ITU-T H.273).
	if bytes.HasPrefix(meta.Find("cICP"), []byte{12, 13}) {
		return 1, true
	}
	profile := meta.Profile()
	red, hasPrimaries := primaryIn(profile, "rXYZ")
	green, _ := primaryIn(profile, "gXYZ")
	isClose := func(a, b float64) bool { return math.Abs(a-b) < 0.02 }
	fits := func(s space) bool {
		return slices.EqualFunc(s.red[:], red[:], isClose) && slices.EqualFunc(s.green[:], green[:], isClose)
	}
	number = slices.IndexFunc(spaces, fits) + 1
	return number, number > 0 || !hasPrimaries || fits(sRGB)
}

// primaryIn reads a tag of the type XYZ (ICC.1, sections 7.3 and 10.31).
func primaryIn(profile []byte, tag string) (xyz [3]float64, found bool) {
	const tableAt, entrySize, valuesAt = 132, 12, 8
	if len(profile) < tableAt {
		return xyz, false
	}
	count := int64(binary.BigEndian.Uint32(profile[tableAt-4:]))
	table := profile[tableAt:min(tableAt+count*entrySize, int64(len(profile)))]
	for entry := range slices.Chunk(table, entrySize) {
		if len(entry) < entrySize || string(entry[:4]) != tag {
			continue
		}
		at := min(int64(binary.BigEndian.Uint32(entry[4:]))+valuesAt, int64(len(profile)))
		var fixed [3]int32
		_, err := binary.Decode(profile[at:], binary.BigEndian, &fixed)
		for i, value := range fixed {
			xyz[i] = float64(value) / (1 << 16)
		}
		return xyz, err == nil
	}
	return xyz, false
}

// inSRGB returns a picture of 8-bit samples that looks as m does in the space.
func (s space) inSRGB(m *imgio.Image, jobs int) *imgio.Image {
	if m.Color.Channels() < 3 {
		return m
	}
	m, _ = m.Convert(imgio.Layout{Color: m.Color, Depth: 8})

	var toLight [256]float32
	for value := range toLight {
		toLight[value] = float32(s.light(float64(value) / 255))
	}
	// Near black, sRGB needs light in steps this fine.
	const steps = 1 << 13
	var fromLight [steps + 1]byte
	value := 0
	for step := range fromLight {
		for value < 255 && sRGB.light((float64(value)+0.5)/255) < float64(step)/steps {
			value++
		}
		fromLight[step] = byte(value)
	}

	size := m.PixelSize()
	for _, frame := range m.Frames {
		parallel.Ranges(jobs, m.Width*m.Height, func(first, end int) {
			for pixel := range slices.Chunk(frame.Pix[first*size:end*size], size) {
				r, g, b := toLight[pixel[0]], toLight[pixel[1]], toLight[pixel[2]]
				for channel, mix := range s.toSRGB {
					step := int((mix[0]*r+mix[1]*g+mix[2]*b)*steps + 0.5)
					pixel[channel] = fromLight[min(max(step, 0), steps)]
				}
			}
		})
	}
	return m
}

// light returns the amount of light that a value from 0 to 1 stands for (IEC 61966-2-1).
func (s space) light(value float64) float64 {
	switch {
	case s.gamma != 0:
		return math.Pow(value, s.gamma)
	case value <= 0.04045:
		return value / 12.92
	}
	return math.Pow((value+0.055)/1.055, 2.4)
}
