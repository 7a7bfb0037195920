package mosaic

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

var (
	p3Primaries    = [3][3]float64{{0.5151, 0.2412, -0.0011}, {0.2920, 0.6922, 0.0419}, {0.1571, 0.0666, 0.7841}}
	sRGBPrimaries  = [3][3]float64{{0.4361, 0.2225, 0.0139}, {0.3851, 0.7169, 0.0971}, {0.1431, 0.0606, 0.7141}}
	adobePrimaries = [3][3]float64{{0.6097, 0.3111, 0.0195}, {0.2053, 0.6257, 0.0609}, {0.1492, 0.0632, 0.7446}}

	linearTag = curveTag()
	sRGBTag   = parametricTag(3, 2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045)
)

func appendFixed(tag []byte, numbers ...float64) []byte {
	for _, number := range numbers {
		tag = binary.BigEndian.AppendUint32(tag, uint32(int32(math.Round(number*(1<<16)))))
	}
	return tag
}

func curveTag(points ...uint16) []byte {
	tag := binary.BigEndian.AppendUint32([]byte("curv\x00\x00\x00\x00"), uint32(len(points)))
	for _, point := range points {
		tag = binary.BigEndian.AppendUint16(tag, point)
	}
	return tag
}

func parametricTag(function byte, parameters ...float64) []byte {
	return appendFixed(append([]byte("para\x00\x00\x00\x00"), 0, function, 0, 0), parameters...)
}

func profileOf(tags map[string][]byte) []byte {
	table := binary.BigEndian.AppendUint32(make([]byte, 128), uint32(len(tags)))
	valuesAt := len(table) + 12*len(tags)
	var values []byte
	for name, tag := range tags {
		table = binary.BigEndian.AppendUint32(append(table, name...), uint32(valuesAt+len(values)))
		table = binary.BigEndian.AppendUint32(table, uint32(len(tag)))
		values = append(values, tag...)
	}
	return append(table, values...)
}

func rgbProfile(primaries [3][3]float64, curve []byte) []byte {
	tags := map[string][]byte{}
	for i, letter := range []string{"r", "g", "b"} {
		tags[letter+"XYZ"] = appendFixed([]byte("XYZ \x00\x00\x00\x00"), primaries[i][:]...)
		tags[letter+"TRC"] = curve
	}
	return profileOf(tags)
}

func withProfile(icc []byte) (meta imgio.Metadata) {
	meta.AddProfile(icc)
	return meta
}

func withGamma(gamma uint32) imgio.Metadata {
	return imgio.Metadata{{Type: "gAMA", Data: binary.BigEndian.AppendUint32(nil, gamma)}}
}

// settled returns what becomes of one pixel in a mosaic of some format.
func settled(format imgio.Format, layout string, pixel []byte, meta imgio.Metadata) (_ []byte, number int, warns bool) {
	m := imgio.New(1, 1, header.LayoutNamed(layout))
	copy(m.Pix(), pixel)
	m.Meta = meta
	j := mode.Job{Format: format, Jobs: 1, Log: new(mode.Log)}
	m, number = settleColours(j, m)
	return m.Pix(), number, len(j.Notes) > 0
}

func TestAJPEGMosaicHasTheColoursThatWereSeen(t *testing.T) {
	brown := []byte{100, 60, 40}
	rgb := func(primaries [3][3]float64, curve []byte) imgio.Metadata {
		return withProfile(rgbProfile(primaries, curve))
	}
	for name, c := range map[string]struct {
		meta imgio.Metadata
		want []byte
	}{
		"sRGB":           {rgb(sRGBPrimaries, sRGBTag), brown},
		"Display P3":     {rgb(p3Primaries, sRGBTag), []byte{107, 58, 36}},
		"linear P3":      {rgb(p3Primaries, linearTag), []byte{175, 131, 106}},
		"linear sRGB":    {rgb(sRGBPrimaries, linearTag), []byte{168, 133, 110}},
		"a table":        {rgb(sRGBPrimaries, curveTag(0, 0x8000, 0xffff)), []byte{168, 133, 110}},
		"a power":        {rgb(sRGBPrimaries, parametricTag(0, 1)), []byte{168, 133, 110}},
		"an offset":      {rgb(sRGBPrimaries, parametricTag(2, 1, 0.5, 0, 0.5)), []byte{217, 206, 200}},
		"the chunk gAMA": {withGamma(100_000), []byte{168, 133, 110}},
		"a usual gAMA":   {withGamma(45_455), brown},
		"a gAMA of 0":    {withGamma(0), brown},
	} {
		got, number, warns := settled(imgio.JPEG, "rgb8", brown, c.meta)
		isClose := func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }
		if !slices.EqualFunc(got, c.want, isClose) || number != 0 || warns {
			t.Errorf("%s: got %v in the space %d, want %v (warns: %v)", name, got, number, c.want, warns)
		}
	}

	linearGrey := withProfile(profileOf(map[string][]byte{"kTRC": linearTag}))
	if got, _, _ := settled(imgio.JPEG, "gray16", []byte{0, 100}, linearGrey); !slices.Equal(got, []byte{5}) {
		t.Errorf("a deep shadow became %v", got)
	}
}

func TestALabelNamesASpaceOnlyIfItsCurveFitsToo(t *testing.T) {
	for name, c := range map[string]struct {
		icc    []byte
		number int
		warns  bool
	}{
		"sRGB":        {icc: rgbProfile(sRGBPrimaries, sRGBTag)},
		"Display P3":  {icc: rgbProfile(p3Primaries, sRGBTag), number: 1},
		"Adobe RGB":   {icc: rgbProfile(adobePrimaries, curveTag(563)), number: 2},
		"linear P3":   {icc: rgbProfile(p3Primaries, linearTag), warns: true},
		"linear sRGB": {icc: rgbProfile(sRGBPrimaries, linearTag), warns: true},
		"no curve":    {icc: rgbProfile(p3Primaries, parametricTag(9)), warns: true},
	} {
		pixel := []byte{100, 60, 40}
		got, number, warns := settled(imgio.PNG, "rgb8", pixel, withProfile(c.icc))
		if !slices.Equal(got, pixel) || number != c.number || warns != c.warns {
			t.Errorf("%s: got %v in the space %d (warns: %v)", name, got, number, warns)
		}
	}
}

func FuzzProfile(f *testing.F) {
	f.Add(rgbProfile(p3Primaries, sRGBTag))
	f.Add(rgbProfile(p3Primaries, curveTag(0, 9, 0xffff)))
	f.Add(profileOf(map[string][]byte{"kTRC": parametricTag(0, -1)}))
	f.Fuzz(func(t *testing.T, icc []byte) {
		got, _, _ := settled(imgio.JPEG, "rgba8", []byte{0, 99, 255, 7}, withProfile(icc))
		if got[3] != 7 {
			t.Errorf("alpha became %d", got[3])
		}
	})
}
