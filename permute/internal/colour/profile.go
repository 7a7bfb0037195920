package colour

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

// A profile is an ICC profile. Sections are those of ICC.1.
type profile []byte

// tag returns a tag's type, and all that follows its 8 bytes of preamble (section 7.3).
func (p profile) tag(name string) (kind string, values []byte) {
	const tableAt, entrySize, valuesAt = 132, 12, 8
	if len(p) < tableAt {
		return "", nil
	}
	count := int64(binary.BigEndian.Uint32(p[tableAt-4:]))
	table := p[tableAt:min(tableAt+count*entrySize, int64(len(p)))]
	for entry := range slices.Chunk(table, entrySize) {
		if len(entry) < entrySize || string(entry[:4]) != name {
			continue
		}
		if at := int64(binary.BigEndian.Uint32(entry[4:])); at+valuesAt <= int64(len(p)) {
			return string(p[at : at+4]), p[at+valuesAt:]
		}
	}
	return "", nil
}

func (p profile) has(name string) bool {
	kind, _ := p.tag(name)
	return kind != ""
}

// fixedPoint reads as many of the type s15Fixed16Number as fit into numbers (section 4.6).
func fixedPoint(numbers []float64, data []byte) (ok bool) {
	if len(data) < 4*len(numbers) {
		return false
	}
	for i := range numbers {
		numbers[i] = float64(int32(binary.BigEndian.Uint32(data[4*i:]))) / (1 << 16)
	}
	return true
}

// xyzToSRGB gives the light of sRGB's primaries for a colour in XYZ, under a profile's white, D50.
var xyzToSRGB = [3][3]float64{{3.1339, -1.6169, -0.4906}, {-0.9788, 1.9161, 0.0335}, {0.0719, -0.2290, 1.4052}}

// space reads a profile that has a primary and a curve for each channel (section 8.3.3).
func (p profile) space() (s Space, ok bool) {
	for channel, letter := range []string{"r", "g", "b"} {
		var primary [3]float64
		_, values := p.tag(letter + "XYZ")
		s.curves[channel] = p.curve(letter + "TRC")
		if s.curves[channel] == nil || !fixedPoint(primary[:], values) {
			return Space{}, false
		}
		for row, mix := range xyzToSRGB {
			s.toSRGB[row][channel] = float32(mix[0]*primary[0] + mix[1]*primary[1] + mix[2]*primary[2])
		}
	}
	return s, true
}

// curve returns nil for a tag that is missing or damaged.
func (p profile) curve(name string) curve {
	const pointsAt = 4 // after their count, or the number of a function
	kind, values := p.tag(name)
	switch {
	case len(values) < pointsAt:
		return nil
	case kind == "curv":
		return tableCurve(binary.BigEndian.Uint32(values), values[pointsAt:])
	case kind == "para":
		return parametricCurve(int(binary.BigEndian.Uint16(values)), values[pointsAt:])
	}
	return nil
}

// tableCurve reads a curveType.
func tableCurve(count uint32, points []byte) curve {
	point := func(i int) float64 { return float64(binary.BigEndian.Uint16(points[2*i:])) }
	switch {
	case int64(count) > int64(len(points)/2):
		return nil
	case count == 0:
		return power(1)
	case count == 1:
		return power(point(0) / (1 << 8))
	}
	return func(value float64) float64 {
		at := value * float64(count-1)
		before := min(int(at), int(count)-2)
		beyond := at - float64(before)
		return (point(before)*(1-beyond) + point(before+1)*beyond) / math.MaxUint16
	}
}

// parametricCurve reads a parametricCurveType, with the standard's names for the parameters.
func parametricCurve(function int, data []byte) curve {
	counts := []int{1, 3, 4, 5, 7}
	parameters := []float64{1, 1, 0, 0, 0, 0, 0}
	if function >= len(counts) || !fixedPoint(parameters[:counts[function]], data) {
		return nil
	}
	g, a, b := parameters[0], parameters[1], parameters[2]
	c, d, e, f := parameters[3], parameters[4], parameters[5], parameters[6]
	if function == 2 { // Here c is an offset, and not the slope near black.
		e = c
	}
	return func(value float64) float64 {
		if value < d {
			return c*value + f
		}
		return math.Pow(max(a*value+b, 0), g) + e
	}
}

// IsForRGB reports whether an ICC profile is one of red, green and blue (section 7.2.6).
func IsForRGB(icc []byte) bool {
	const spaceAt = 16
	return len(icc) > spaceAt && bytes.HasPrefix(icc[spaceAt:], []byte("RGB "))
}
