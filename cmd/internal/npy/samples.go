package npy

import (
	"errors"
	"math"
	"slices"

	"example.com/scramble/internal/fault"
)

// These are the kinds of error for an array whose values are no samples.
var (
	ErrUnitFloats = errors.New("the array's values are fractions between 0 and 1")
	ErrFractions  = errors.New("the array's values are not whole")
	ErrRange      = errors.New("the array's values are out of range")
)

// The kinds of number, by NumPy's letters for them.
const (
	boolean  = 'b'
	signed   = 'i'
	unsigned = 'u'
	float    = 'f'
)

// A sampleType is a NumPy dtype.
type sampleType struct {
	kind      byte
	size      int // in bytes
	bigEndian bool
}

func (t sampleType) isNumber() bool {
	sizes := map[byte][]int{boolean: {1}, signed: {1, 2, 4, 8}, unsigned: {1, 2, 4, 8}, float: {2, 4, 8}}
	return slices.Contains(sizes[t.kind], t.size)
}

// value reads the number with which data begins.
func (t sampleType) value(data []byte) float64 {
	var bits uint64
	for i := range t.size {
		if !t.bigEndian {
			i = t.size - 1 - i
		}
		bits = bits<<8 | uint64(data[i])
	}
	switch {
	case t.kind == boolean:
		return float64(min(bits, 1))
	case t.kind == unsigned:
		return float64(bits)
	case t.kind == signed:
		unused := 64 - 8*t.size
		return float64(int64(bits<<unused) >> unused)
	case t.size == 2:
		return halfFloat(bits)
	case t.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// halfFloat reads IEEE 754's binary16: a sign, five bits of exponent and ten of fraction.
func halfFloat(bits uint64) float64 {
	sign := 1 - 2*float64(bits>>15)
	exponent, fraction := int(bits>>10&0x1f), float64(bits&0x3ff)/0x400
	switch exponent {
	case 0:
		return sign * math.Ldexp(fraction, -14)
	case 0x1f:
		return math.NaN() // or infinity, which is no sample either
	}
	return sign * math.Ldexp(1+fraction, exponent-15)
}

// depthOf checks that all values are samples, and returns their depth as [DecodeImage] describes it.
func (t sampleType) depthOf(data []byte, depth int) (int, error) {
	least, most := math.Inf(1), math.Inf(-1)
	whole := true
	for sample := range slices.Chunk(data, t.size) {
		value := t.value(sample)
		least, most = min(least, value), max(most, value)
		whole = whole && value == math.Trunc(value)
	}

	isUint16 := t.kind == unsigned && t.size == 2
	switch {
	case depth != 0:
	case isUint16, most > math.MaxUint8:
		depth = 16
	default:
		depth = 8
	}
	peak := float64(int(1)<<depth - 1)
	switch {
	case math.IsNaN(most):
		return 0, fault.New(ErrRange, "some of the array's values are not numbers")
	case !whole && least >= 0 && most <= 1:
		return 0, ErrUnitFloats
	case !whole:
		return 0, ErrFractions
	case least < 0 || most > peak:
		return 0, fault.New(ErrRange, "the array's values run from %g to %g, and samples from 0 to %g", least, most, peak)
	}
	return depth, nil
}
