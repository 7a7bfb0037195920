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
	// AC symbol that a sequential scan would write, counting from 1.
	Signs []uint64
}

var errMisfit = errors.New("the arrangements do not fit the planes")

// Rearranged returns a new picture made of c's blocks, given an arrangement for each
// plane. It works on up to jobs cores, or on all if jobs is 0. It has no padding.
func (c *Coefficients) Rearranged(how []Arrangement, jobs int) (*Coefficients, error) {
	if !slices.EqualFunc(how, c.Planes, Arrangement.fits) {
		return nil, errMisfit
	}
	// A run of blocks is a task, and has a slab of its own. The second bound keeps
	// the slabs' numbers within 16 bits.
	runLength := max(4096, c.mcuColumns*c.mcuRows*c.blocksPerMCU()>>15)

	type task struct{ plane, run int }
	var tasks []task
	moved := &Coefficients{Frame: c.Frame}
	space := new(arena)
	for i, p := range c.Planes {
		runs := ceilDiv(len(p.ac), runLength)
		moved.Planes = append(moved.Planes, Plane{
			Columns:       p.Columns,
			Rows:          p.Rows,
			DC:            make([]int16, len(p.ac)),
			ac:            memory.Allocate[span](len(p.ac)),
			slabs:         make([][]token, runs),
			paddedColumns: p.paddedColumns,
		})
		for run := range runs {
			tasks = append(tasks, task{plane: i, run: run})
		}
		space.nextSize += p.tokenCount() + runs*tokensPerWord
	}

	parallel.Each(jobs, len(tasks), func(i int) {
		t := tasks[i]
		to, from := &moved.Planes[t.plane], &c.Planes[t.plane]
		first := t.run * runLength
		to.gather(from, how[t.plane], extent{start: first, end: min(first+runLength, len(to.ac))}, t.run, space)
	})
	return moved, nil
}

func (a Arrangement) fits(p Plane) bool {
	blocks := len(p.ac)
	inRange := func(sources []int32) bool {
		return len(sources) == blocks && slices.Min(sources) >= 0 && int(slices.Max(sources)) < blocks
	}
	return len(a.Signs) == blocks && len(p.DC) == blocks && inRange(a.DC) && inRange(a.AC)
}

func (p *Plane) tokenCount() int {
	count := 0
	for _, slab := range p.slabs {
		count += len(slab)
	}
	return count
}

// gather fills a run of blocks, and the slab of the given number.
//
// The sources lie anywhere, and a read that misses the cache takes as long as
// copying a hundred tokens. So each kind of read has a loop of its own, in which
// nothing waits for it and the processor can have many under way at once.
func (p *Plane) gather(from *Plane, how Arrangement, run extent, slab int, space *arena) {
	const blocksAtOnce = 64
	spans := p.ac[run.start:run.end]
	signs := how.Signs[run.start:run.end]

	for i, source := range how.DC[run.start:run.end] {
		p.DC[run.start+i] = negatedDC(from.DC[source], signs[i]&1)
	}
	count := 0
	for i, source := range how.AC[run.start:run.end] {
		spans[i] = from.ac[source]
		count += int(spans[i].count)
	}

	// The spare tokens take what is copied past the last block's end.
	tokens := space.take(count + tokensPerWord)
	p.slabs[slab] = tokens[:count]
	at := 0
	for i, s := range spans {
		if i%blocksAtOnce == 0 {
			from.warm(spans[i:min(i+blocksAtOnce, len(spans))])
		}
		copyNegated(tokens[at:], from.slabs[s.slab][s.at:], int(s.count), signs[i]>>1)
		spans[i] = span{at: uint32(at), slab: uint16(slab), count: s.count}
		at += int(s.count)
	}
}

// tokensPerWord is how many tokens copyNegated takes at a time. Every slab has
// that much capacity to spare.
const tokensPerWord = 4

// copyNegated copies count tokens, and changes the sign of token i if bit i of
// signs is set and its magnitude is not 0. It may copy three more.
func copyNegated(dst, src []token, count int, signs uint64) {
	const (
		inEach     = 0x0001_0001_0001_0001
		magnitudes = maxMagnitude * inEach
		spread     = 0x0000_2000_4000_8001 // multiplying takes bit i of four to bit 16i
	)
	for i := 0; i < count; i += tokensPerWord {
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

// warm brings the first and last token of some blocks into the cache. The result
// only keeps the compiler from dropping the reads.
//
//go:noinline
//nolint:unparam // see above
func (p *Plane) warm(spans []span) (sum token) {
	for _, s := range spans {
		slab := p.slabs[s.slab]
		sum += slab[s.at] + slab[s.at+uint32(s.count)-1]
	}
	return sum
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
