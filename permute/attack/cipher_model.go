package attack

import "slices"

// This file reads a permutation off the cipher images of indexes.

// A unit is what a permutation moves, as its number of bits. A pixel moves as its bytes do.
type unit int

const (
	wholeBytes unit = 8
	singleBits unit = 1
)

func (u unit) bits() int     { return int(u) }
func (u unit) perByte() int  { return 8 / int(u) }
func (u unit) lowBits() byte { return 0xff >> (8 - u) }

// part returns one of a byte's units, counted from the lowest.
func (u unit) part(b byte, part int) byte { return b >> (part * u.bits()) & u.lowBits() }

// place puts the low bits of a value where a part lies in its byte.
func (u unit) place(value byte, part int) byte { return value & u.lowBits() << (part * u.bits()) }

// A model is a masking, and the permutation that lies under it.
type model struct {
	masking
	unit   unit
	probes [][]byte // the cipher images of the indexes' digits, the lowest first

	// These are set by fit.
	sources []int32      // for each unit of the cipher image, its index in the plain one
	taken   []bool       // for each unit of the plain image, whether it is a source yet
	starts  map[int]byte // for the samples that begin a chain; 0 where there is none
}

// fit finds the permutation, and reports whether it is one and predicts every check.
func (m *model) fit(checks []exchange) bool {
	m.sources = make([]int32, len(m.zeros)*m.unit.perByte())
	m.taken = make([]bool, len(m.sources))
	m.starts = map[int]byte{}

	// The samples that begin a chain come last, when few sources are left for them.
	var beginnings []int
	for i := range m.zeros {
		if m.needsStart(i) {
			beginnings = append(beginnings, i)
		} else if !m.fitSample(i, 0, checks) {
			return false
		}
	}
	for _, i := range beginnings {
		start := 0
		for start < 256 && !m.fitSample(i, byte(start), checks) {
			start++
		}
		if start == 256 {
			return false
		}
		m.starts[i] = byte(start)
	}
	return true
}

// fitSample takes the sources of sample i, if they are free and predict every check.
func (m *model) fitSample(i int, start byte, checks []exchange) bool {
	sources := m.sourcesOf(i)
	m.readSources(sources, i, start)
	for part, source := range sources {
		if source < 0 || int(source) >= len(m.taken) || m.taken[source] || slices.Contains(sources[:part], source) {
			return false
		}
	}
	if !m.predicts(sources, i, start, checks) {
		return false
	}
	for _, source := range sources {
		m.taken[source] = true
	}
	return true
}

func (m *model) sourcesOf(i int) []int32 { return m.sources[i*m.unit.perByte():][:m.unit.perByte()] }

// readSources puts together, for each unit of sample i, the digits that the probes show there.
func (m *model) readSources(sources []int32, i int, start byte) {
	clear(sources)
	for digit, probe := range m.probes {
		moved := m.strip(probe, i, start)
		for part := range sources {
			sources[part] |= int32(m.unit.part(moved, part)) << (digit * m.unit.bits())
		}
	}
}

func (m *model) predicts(sources []int32, i int, start byte, checks []exchange) bool {
	perByte := m.unit.perByte()
	for _, check := range checks {
		var moved byte
		for part, source := range sources {
			sample := check.plain[int(source)/perByte]
			moved |= m.unit.place(m.unit.part(sample, int(source)%perByte), part)
		}
		if m.strip(check.encrypted, i, start) != moved {
			return false
		}
	}
	return true
}

func (m *model) decrypt(encrypted []byte) []byte {
	perByte := m.unit.perByte()
	plain := make([]byte, len(encrypted))
	for i := range encrypted {
		moved := m.strip(encrypted, i, m.starts[i])
		for part, source := range m.sourcesOf(i) {
			plain[int(source)/perByte] |= m.unit.place(m.unit.part(moved, part), int(source)%perByte)
		}
	}
	return plain
}

func (m *model) describePermutation(pixelSize int) string {
	if m.unit == singleBits {
		return "a permutation of bits"
	}
	anyMoved, pixelsAreWhole := false, true
	for i, source := range m.sources {
		channel := i % pixelSize
		firstOfPixel := int(m.sources[i-channel])
		anyMoved = anyMoved || int(source) != i
		pixelsAreWhole = pixelsAreWhole && firstOfPixel%pixelSize == 0 && int(source) == firstOfPixel+channel
	}
	switch {
	case !anyMoved:
		return "no permutation"
	case pixelsAreWhole:
		return "a permutation of pixels"
	}
	return "a permutation of samples"
}
