package panel

import (
	"context"
	"math"

	"example.com/scramble/internal/parallel"
)

// decode corrects the beliefs of all blocks as far as it can, and returns their bytes if the CRC fits.
func (c code) decode(ctx context.Context, beliefs []belief, jobs int) ([]byte, error) {
	members := c.members()
	err := parallel.Workers(jobs, c.blocks, func() parallel.Worker {
		d := decoder{code: c, members: members, advice: make([]belief, c.checks*mostInCheck)}
		return func(number int) error {
			d.correct(beliefs[number*c.blockBits():][:c.blockBits()])
			return ctx.Err()
		}
	})
	if err != nil {
		return nil, err
	}

	bits := make([]byte, len(beliefs))
	for i, b := range beliefs {
		bits[i] = byte(math.Float32bits(b) >> 31)
	}
	data, ok := c.dataIn(bits)
	if !ok {
		return nil, ErrDamaged
	}
	return data, nil
}

// A decoder corrects one block after another by the layered min-sum algorithm.
type decoder struct {
	code
	members []uint16
	advice  []belief // what each check last told each of its bits
}

// mostInCheck counts a check's data bits and its two parity bits.
const mostInCheck = bitsPerCheck + 2

// correct goes through the checks until all hold, or that seems out of reach.
func (d decoder) correct(block []belief) {
	const mostRounds = 16
	clear(d.advice)
	bits := make([]uint16, 0, mostInCheck)
	for range mostRounds {
		allHold := true
		for check := range d.checks {
			parity := uint16(d.dataBits + check)
			bits = append(bits[:0], d.members[check*bitsPerCheck:][:bitsPerCheck]...)
			bits = append(bits, parity)
			if check > 0 {
				bits = append(bits, parity-1)
			}
			held := advise(block, bits, d.advice[check*mostInCheck:][:len(bits)])
			allHold = allHold && held
		}
		if allHold {
			return
		}
	}
}

// advise has one check tell each of its bits what the others make of it. That is the XOR of their
// guesses, as sure as the least sure of them. It reports whether the check held, and changed no guess.
//
// It works on the bits of the floats, whose sizes compare as integers do. Noise would defeat
// the processor's guess at any branch.
func advise(block []belief, bits []uint16, advice []belief) (held bool) {
	const (
		signBit = 1 << 31
		caution = 0.8 // The least of several sizes overstates how sure their XOR is.
	)
	var own [mostInCheck]uint32 // each bit's belief, without this check's earlier advice
	var signs, guesses, changes uint32
	least, second := uint32(math.MaxInt32), uint32(math.MaxInt32)
	for i, bit := range bits {
		guesses ^= math.Float32bits(block[bit])
		own[i] = math.Float32bits(block[bit] - advice[i])
		signs ^= own[i]
		size := own[i] &^ signBit
		second = min(second, max(least, size))
		least = min(least, size)
	}
	for i, bit := range bits {
		size := least
		if own[i]&^signBit == least {
			size = second
		}
		advice[i] = caution * math.Float32frombits(size|(signs^own[i])&signBit)
		updated := math.Float32frombits(own[i]) + advice[i]
		changes |= math.Float32bits(updated) ^ math.Float32bits(block[bit])
		block[bit] = updated
	}
	return (guesses|changes)&signBit == 0
}
