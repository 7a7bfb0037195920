package attack

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// This model is a fixed permutation of pixels, samples or bits, and then perhaps a [masking].
// An image of zeros gives the mask, and images of indexes give the permutation. That takes so few
// runs that the probe is the whole attack.

func init() { register(model{rank: 1, probe: probeMasking}) }

func probeMasking(ctx context.Context, a *attacker) (*plan, error) {
	// No permutation changes these two images, so they show the mask and the chain alone.
	constants, err := a.askConstants(ctx, 0, 0xff)
	if err != nil {
		return nil, err
	}
	zeros, ones := constants[0], constants[1]
	maskings := maskingsThatFit(a.victim, zeros, ones)
	if len(maskings) == 0 {
		return nil, nil
	}

	// One image of noise tells a wrong masking. A few more single out the value that begins a chain.
	checks := []exchange{a.base, ones}
	if maskings[0].mask != maskings[0].link {
		for range 4 {
			noise, err := a.askAny(ctx, a.noise)
			if err != nil {
				return nil, err
			}
			checks = append(checks, noise)
		}
	}

	for _, unit := range []unit{wholeBytes, singleBits} {
		probes, err := askIndexes(ctx, a, unit)
		if err != nil {
			return nil, err
		}
		for _, masking := range maskings {
			m := &maskedPermutation{masking: masking, unit: unit, probes: probes}
			if p, err := m.try(ctx, a, checks); p != nil || err != nil {
				return p, err
			}
		}
	}
	return nil, nil
}

// askIndexes has the images encrypted in which each unit holds a digit of its own index.
func askIndexes(ctx context.Context, a *attacker, u unit) (encrypted [][]byte, err error) {
	lastIndex := a.samples()*u.perByte() - 1
	for shift := 0; shift == 0 || lastIndex>>shift > 0; shift += u.bits() {
		probe, err := a.ask(ctx, a.fill(func(i int) (b byte) {
			for part := range u.perByte() {
				digit := (i*u.perByte() + part) >> shift
				b |= u.place(byte(digit), part)
			}
			return b
		}))
		if err != nil {
			return nil, err
		}
		encrypted = append(encrypted, probe.encrypted)
	}
	return encrypted, nil
}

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

// A maskedPermutation is a masking, and the permutation that lies under it.
type maskedPermutation struct {
	masking
	unit   unit
	probes [][]byte // the cipher images of the indexes' digits, the lowest first

	// These are set by fit.
	sources []int32      // for each unit of the cipher image, its index in the plain one
	taken   []bool       // for each unit of the plain image, whether it is a source yet
	starts  map[int]byte // for the samples that begin a chain; 0 where there is none
}

// try returns nil unless it has restored the victim.
func (m *maskedPermutation) try(ctx context.Context, a *attacker, checks []exchange) (*plan, error) {
	// A few checks may leave the value that begins a chain in doubt. A restored image that
	// does not encrypt to the victim then serves as one check more.
	const mostResults = 4
	for results := 0; results < mostResults && m.fit(checks); results++ {
		plain := m.decrypt(a.victim.Pix())
		right, err := a.encryptsToVictim(ctx, plain)
		if err != nil {
			return nil, err
		}
		if right {
			steps := append(m.describePermutation(a.victim.PixelSize()), m.describe()...)
			kind := cmp.Or(strings.Join(steps, ", then "), "a cipher that changes nothing")
			restore := func(context.Context) ([]byte, error) { return plain, nil }
			return &plan{kind: kind, restore: restore}, nil
		}
		checks = append(checks, a.last)
	}
	return nil, nil
}

// fit finds the permutation, and reports whether it is one and predicts every check.
func (m *maskedPermutation) fit(checks []exchange) bool {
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
func (m *maskedPermutation) fitSample(i int, start byte, checks []exchange) bool {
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

func (m *maskedPermutation) sourcesOf(i int) []int32 {
	return m.sources[i*m.unit.perByte():][:m.unit.perByte()]
}

// readSources puts together, for each unit of sample i, the digits that the probes show there.
func (m *maskedPermutation) readSources(sources []int32, i int, start byte) {
	clear(sources)
	for digit, probe := range m.probes {
		moved := m.strip(probe, i, start)
		for part := range sources {
			sources[part] |= int32(m.unit.part(moved, part)) << (digit * m.unit.bits())
		}
	}
}

func (m *maskedPermutation) predicts(sources []int32, i int, start byte, checks []exchange) bool {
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

func (m *maskedPermutation) decrypt(encrypted []byte) []byte {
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

// describePermutation returns a phrase, or none if nothing is moved.
func (m *maskedPermutation) describePermutation(pixelSize int) []string {
	if m.unit == singleBits {
		return []string{"a permutation of bits"}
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
		return nil
	case pixelsAreWhole:
		return []string{"a permutation of pixels"}
	}
	return []string{"a permutation of samples"}
}
