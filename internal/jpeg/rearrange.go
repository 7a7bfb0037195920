// Frozen: which signs a word changes is part of "dct" in docs/format.md.

package jpeg

import (
	"errors"
	"slices"

	"example.com/scramble/internal/memory"
	"example.com/scramble/internal/parallel"
)

// An Arrangement says where each block of a new plane comes from. Its slices have
// an element for each block.
type Arrangement struct {
	DC []int32 // the block whose DC coefficient it takes
	AC []int32 // the block whose AC coefficients it takes

	// Bit 0 changes the sign of the DC coefficient. Bit i changes that of the i-th
	// AC symbol that a sequential scan would write, counting from 1. Nil changes none.
	Signs []uint64
}

func (a Arrangement) signsOf(block int) uint64 {
	if a.Signs == nil {
		return 0
	}
	return a.Signs[block]
}

var errMisfit = errors.New("the arrangements do not fit the planes")

// Rearranged returns a new picture made of c's blocks, given an arrangement for each
// plane. It works on up to jobs cores, or on all if jobs is 0. It has no padding.
func (c *Coefficients) Rearranged(how []Arrangement, jobs int) (*Coefficients, error) {
	if !slices.EqualFunc(how, c.Planes, Arrangement.fits) {
		return nil, errMisfit
	}
	space := new(arena)
	for _, p := range c.Planes {
		space.nextSize += p.tokenCount() + p.runs()*spareTokens
	}
	moved := &Coefficients{Frame: c.Frame}
	for i := range c.Planes {
		moved.Planes = append(moved.Planes, c.Planes[i].rearranged(how[i], space, jobs))
	}
	return moved, nil
}

func (a Arrangement) fits(p Plane) bool {
	blocks := len(p.ac)
	isOutside := func(source int32) bool { return uint(source) >= uint(blocks) }
	inRange := func(sources []int32) bool { return len(sources) == blocks && !slices.ContainsFunc(sources, isOutside) }
	return (a.Signs == nil || len(a.Signs) == blocks) && len(p.DC) == blocks && inRange(a.DC) && inRange(a.AC)
}

func (p *Plane) tokenCount() int {
	count := 0
	for _, slab := range p.slabs {
		count += len(slab)
	}
	return count
}

// withDCOnly returns a rearranged plane whose blocks have no tokens yet. The DC coefficients
// move in a loop of their own, because they then stay in the cache.
func (p *Plane) withDCOnly(how Arrangement, jobs int) Plane {
	moved := blankPlane(p.Columns, p.Rows, p.paddedColumns)
	parallel.Ranges(jobs, len(p.DC), func(lo, hi int) {
		memory.Prefetch(p.DC)
		for i := lo; i < hi; i++ {
			moved.DC[i] = negatedDC(p.DC[how.DC[i]], how.signsOf(i)&1)
		}
	})
	return moved
}

// fetch returns the tokens of block sources[i].
//
// The sources lie anywhere, and a read that misses the cache takes as long as copying a hundred
// tokens. So it prefetches those of a later block, and the span of one that is later still.
func (p *Plane) fetch(sources []int32, i int) []token {
	const ahead = 16
	if i+2*ahead < len(sources) {
		memory.Prefetch(p.ac[sources[i+2*ahead]:][:1])
		memory.Prefetch(p.tokens(int(sources[i+ahead])))
	}
	return p.tokens(int(sources[i]))
}

func (p *Plane) rearranged(how Arrangement, space *arena, jobs int) Plane {
	moved := p.withDCOnly(how, jobs)
	_ = parallel.Workers(jobs, moved.runs(), func() parallel.Worker { // no task fails
		room := make([]token, runBlocks*blockSize)
		return func(number int) error {
			run := moved.run(number)
			used := 0
			for i := run.start; i < run.end; i++ {
				tokens := p.fetch(how.AC, i)
				copyNegated(room[used:], tokens, how.signsOf(i)>>1)
				moved.ac[i] = span{at: uint32(used), slab: uint16(number), count: uint8(len(tokens))}
				used += len(tokens)
			}
			moved.slabs[number] = space.take(used + spareTokens)[:used]
			copy(moved.slabs[number], room)
			return nil
		}
	})
	return moved
}

// copyNegated copies tokens, and changes the sign of token i if bit i of signs is set and its
// magnitude is not 0. It takes a word of them at a time, and so may copy three more.
func copyNegated(dst, src []token, signs uint64) {
	const (
		tokensPerWord = 4
		inEach        = 0x0001_0001_0001_0001
		magnitudes    = maxMagnitude * inEach
		spread        = 0x0000_2000_4000_8001 // multiplying takes bit i of four to bit 16i
	)
	for i := 0; i < len(src); i += tokensPerWord {
		from := src[i : i+tokensPerWord]
		word := uint64(from[0]) | uint64(from[1])<<16 | uint64(from[2])<<32 | uint64(from[3])<<48

		// Adding the largest magnitude carries into bit 11 unless the magnitude is 0.
		notZero := (word>>magnitudeShift&magnitudes + magnitudes) >> 11
		chosen := signs % (1 << tokensPerWord) * spread
		word ^= (notZero & chosen & inEach) * signBit
		signs >>= tokensPerWord

		to := dst[i : i+tokensPerWord]
		to[0], to[1], to[2], to[3] = token(word), token(word>>16), token(word>>32), token(word>>48)
	}
}

// negatedDC changes the sign if bit is 1.
//
// DC runs from -1024 to 1023, and a step between two must fit 11 bits. Its
// complement, which is -DC - 1, stays in that range where -DC would not. A value
// that an odd encoder has put outside it is left alone.
func negatedDC(dc int16, bit uint64) int16 {
	if dc < -1024 || dc > 1023 {
		return dc
	}
	return dc ^ -int16(bit)
}
