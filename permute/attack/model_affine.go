package attack

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"
)

// This model is any affine map, E(x) = A x + b, as are Hill's cipher and any number of rounds of
// permutations, masks and chains by one operation. Changing one sample shows a column of A.
//
// Only A modulo 2 is needed, also for addition. If a guess at x is right in its lowest k bit
// planes, then plane k of E(x) − E(guess) is A times plane k of x − guess, modulo 2. So each
// plane takes one more run, and solves the same equations.

func init() { register(model{rank: 4, probe: probeAffine}) }

// An affine cipher is probed and solved in vectors of bits.
type affine struct {
	op operation

	// mixesPlanes is set for a cipher by XOR that does not treat each bit plane alike, as when it
	// moves single bits. All the bits of an image then make one vector.
	mixesPlanes bool
}

func probeAffine(ctx context.Context, a *attacker) (*plan, error) {
	op, err := a.affineUnder(ctx)
	if op == 0 || err != nil {
		return nil, err
	}
	m := affine{op: op}
	if op == byXOR {
		if m.mixesPlanes, err = mixesPlanes(ctx, a); err != nil {
			return nil, err
		}
	}
	unknowns := m.unknowns(a.samples())
	return &plan{
		kind:        "affine under " + op.String(),
		runs:        (unknowns+m.columnsInARun()-1)/m.columnsInARun() + m.planes(),
		work:        time.Duration(eliminationNanoseconds(unknowns)),
		mostSamples: mostUnknowns / m.unknowns(1),
		restore:     func(ctx context.Context) ([]byte, error) { return m.restore(ctx, a) },
	}, nil
}

// mixesPlanes shifts the bits of a change, each way. Only a map that treats each plane alike
// commutes with both shifts.
func mixesPlanes(ctx context.Context, a *attacker) (bool, error) {
	changed, err := a.askAny(ctx, a.noise)
	if err != nil {
		return false, err
	}
	for _, shift := range []func(byte) byte{func(b byte) byte { return b << 1 }, func(b byte) byte { return b >> 1 }} {
		withShiftedChange := func(base, changed []byte) []byte {
			return a.fill(func(i int) byte { return base[i] ^ shift(base[i]^changed[i]) })
		}
		shifted, err := a.ask(ctx, withShiftedChange(a.base.plain, changed.plain))
		if err != nil || !bytes.Equal(shifted.encrypted, withShiftedChange(a.base.encrypted, changed.encrypted)) {
			return true, err
		}
	}
	return false, nil
}

func (m affine) planes() int {
	if m.mixesPlanes {
		return 1
	}
	return 8
}

func (m affine) unknowns(samples int) int { return samples * 8 / m.planes() }

// columnsInARun is one for each plane, unless carries pass from one plane into the next.
func (m affine) columnsInARun() int {
	if m.op == byAddition {
		return 1
	}
	return m.planes()
}

// locate returns the sample that holds bit j of a plane, and the mask of that bit.
func (m affine) locate(plane, j int) (sample int, mask byte) {
	if m.mixesPlanes {
		return j / 8, 1 << (j % 8)
	}
	return j, 1 << plane
}

// change adds 1 at bit j of a plane.
func (m affine) change(samples []byte, plane, j int) {
	i, mask := m.locate(plane, j)
	samples[i] = m.op.join(samples[i], mask)
}

// difference returns one plane of to − from.
func (m affine) difference(to, from []byte, plane int) vector {
	unknowns := m.unknowns(len(to))
	v := newVector(unknowns)
	for j := range unknowns {
		if i, mask := m.locate(plane, j); m.op.undo(to[i], from[i])&mask != 0 {
			v.set(j)
		}
	}
	return v
}

func (m affine) restore(ctx context.Context, a *attacker) ([]byte, error) {
	unknowns := m.unknowns(a.samples())
	equations := newSystem(unknowns)
	for first := 0; first < unknowns; first += m.columnsInARun() {
		columns := min(m.columnsInARun(), unknowns-first)
		plain := slices.Clone(a.base.plain)
		for plane := range columns {
			m.change(plain, plane, first+plane)
		}
		probe, err := a.ask(ctx, plain)
		if err != nil {
			return nil, err
		}
		for plane := range columns {
			equations.addColumn(m.difference(probe.encrypted, a.base.encrypted, plane))
		}
		if equations.singular {
			a.losesInformation = true
			const format = "%w: it is affine under %v, but loses information: " +
				"different pictures encrypt alike, so even its key cannot undo it"
			return nil, fmt.Errorf(format, ErrNotBroken, m.op)
		}
	}

	guess := a.base
	for plane := range m.planes() {
		solution := equations.solve(m.difference(a.victim.Pix(), guess.encrypted, plane))
		better := slices.Clone(guess.plain)
		for j := range unknowns {
			if solution.has(j) {
				m.change(better, plane, j)
			}
		}
		var err error
		if guess, err = a.ask(ctx, better); err != nil {
			return nil, err
		}
	}
	return guess.plain, nil
}
