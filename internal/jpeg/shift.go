// Frozen: this file defines the shifts and the salt of "dct" in docs/format.md.

package jpeg

import (
	"crypto/sha256"
	"math/bits"
	"slices"
	"sync/atomic"

	"example.com/scramble/internal/memory"
	"example.com/scramble/internal/parallel"
)

// Shifts say how many blocks further on each frequency of a plane goes, in zigzag
// order. Each is at least 0, and less than the number of blocks.
type Shifts [blockSize]int

// Shifted returns what [Coefficients.Rearranged] would, but that coefficient k of block i has
// then gone to block i + shifts[k], counted round from the last block to the first. Each
// arrangement must use every block once.
//
// Most coefficients are 0. So the others are first sorted into a list for each frequency,
// and each run of new blocks is then put together from a stretch of every list.
func (c *Coefficients) Shifted(first []Arrangement, shifts []Shifts, jobs int) (*Coefficients, error) {
	if !slices.EqualFunc(first, c.Planes, Arrangement.fits) {
		return nil, errMisfit
	}
	moved := &Coefficients{Frame: c.Frame}
	most := 0
	for _, p := range c.Planes {
		most = max(most, p.tokenCount())
	}
	entries := memory.Allocate[entry](most) // Each plane uses it in turn.
	for i := range c.Planes {
		moved.Planes = append(moved.Planes, c.Planes[i].shifted(first[i], shifts[i], entries, jobs))
	}
	return moved, nil
}

// runBlocks is the number of blocks in a run. Its coefficients fit the cache, and the
// largest plane has few enough runs to number their slabs in 16 bits.
const runBlocks = 1024

// An entry is a coefficient that is not 0, and its block's place in a run.
type entry struct {
	place uint16
	value token // with no run of zeros
}

// A sortedRun has, for each frequency, the entries of a run's blocks in order.
type sortedRun [blockSize][]entry

// A looseRun has the coefficients of a run's blocks, each in its own place.
type looseRun struct {
	values  [runBlocks][blockSize]token // only those that nonzero names mean anything
	nonzero [runBlocks]uint64
}

// blankPlane returns one with room for blocks whose tokens will have a slab for each run.
func blankPlane(columns, rows, paddedColumns int) Plane {
	blocks := columns * rows
	return Plane{
		Columns:       columns,
		Rows:          rows,
		DC:            make([]int16, blocks),
		ac:            memory.Allocate[span](blocks),
		slabs:         make([][]token, ceilDiv(blocks, runBlocks)),
		paddedColumns: paddedColumns,
	}
}

// run returns the blocks of a run.
func (p *Plane) run(number int) extent {
	return extent{start: number * runBlocks, end: min((number+1)*runBlocks, len(p.DC))}
}

func (p *Plane) shifted(first Arrangement, shifts Shifts, entries []entry, jobs int) Plane {
	moved := blankPlane(p.Columns, p.Rows, p.paddedColumns)
	for i, source := range first.DC {
		moved.DC[(i+shifts[0])%len(p.DC)] = negatedDC(p.DC[source], first.Signs[i]&1)
	}

	// No task fails.
	sorted := make([]sortedRun, len(moved.slabs))
	var used atomic.Int64
	_ = parallel.Workers(jobs, len(sorted), func() parallel.Worker {
		s := new(sorter)
		return func(run int) error {
			count := s.sort(p, first, p.run(run))
			end := int(used.Add(int64(count)))
			sorted[run] = s.copyTo(entries[end-count:])
			return nil
		}
	})
	space := &arena{nextSize: p.tokenCount() * 5 / 4} // lone coefficients need more runs of zeros
	_ = parallel.Workers(jobs, len(sorted), func() parallel.Worker {
		loose := new(looseRun)
		var scratch []token
		return func(run int) error {
			for k := 1; k < blockSize; k++ {
				loose.collect(p, sorted, k, shifts[k], p.run(run))
			}
			scratch = moved.packRun(run, loose, scratch[:0], space)
			return nil
		}
	})
	return moved
}

// A sorter is one core's working space.
type sorter struct {
	spans   [runBlocks]span
	lengths [blockSize]uint16

	// Each list has a spare cache line, or their ends would all compete for one set of the cache.
	lists [blockSize][runBlocks + 16]entry
}

// sort takes the coefficients of a run of rearranged blocks, and returns their number. It reads
// the blocks as gather does, and for the same reason.
func (s *sorter) sort(from *Plane, how Arrangement, run extent) (count int) {
	const blocksAtOnce = 64
	spans := s.spans[:run.end-run.start]
	for place := range spans {
		spans[place] = from.ac[how.AC[run.start+place]]
	}
	clear(s.lengths[:])
	for place, block := range spans {
		if place%blocksAtOnce == 0 {
			from.warm(spans[place:min(place+blocksAtOnce, len(spans))])
		}
		k, signs := uint(0), how.Signs[run.start+place]
		for _, t := range from.slabs[block.slab][block.at:][:block.count] {
			k = (k + t.run() + 1) % blockSize
			signs >>= 1
			// A token that is no coefficient is written too, and then overwritten.
			s.lists[k][s.lengths[k]] = entry{place: uint16(place), value: t&^maxRun ^ token(signs&1)*signBit}
			s.lengths[k] += uint16(min(t.magnitude(), 1))
		}
	}
	for _, length := range s.lengths {
		count += int(length)
	}
	return count
}

func (s *sorter) copyTo(entries []entry) (sorted sortedRun) {
	for k, length := range s.lengths {
		copy(entries, s.lists[k][:length])
		sorted[k], entries = entries[:length], entries[length:]
	}
	return sorted
}

// collect fills in frequency k of a run of new blocks. Its sources lie in up to three sorted runs.
func (l *looseRun) collect(from *Plane, sorted []sortedRun, k, shift int, run extent) {
	blocks := len(from.DC)
	for next := run.start; next < run.end; {
		source := (next - shift + blocks) % blocks
		first := source % runBlocks
		count := min(run.end-next, from.run(source/runBlocks).end-source)

		// Passing over the entries that are not wanted is quicker than a search.
		offset, bit := uint(next-run.start), uint64(1)<<k
		for _, e := range sorted[source/runBlocks][k] {
			if further := uint(int(e.place) - first); further < uint(count) {
				place := (offset + further) % runBlocks
				l.values[place][k] = e.value
				l.nonzero[place] |= bit
			}
		}
		next += count
	}
}

// packRun turns a loose run into the tokens of one of p's runs, and leaves it empty. It
// returns scratch, for the next call.
func (p *Plane) packRun(number int, loose *looseRun, scratch []token, space *arena) []token {
	run := p.run(number)
	for place := range run.end - run.start {
		start := len(scratch)
		values := &loose.values[place]
		next := 1 // the first coefficient without a token
		for nonzero := loose.nonzero[place]; nonzero != 0; nonzero &= nonzero - 1 {
			k := bits.TrailingZeros64(nonzero) % blockSize
			zeros := k - next
			for ; zeros > maxRun; zeros -= maxRun + 1 {
				scratch = append(scratch, zerosToken)
			}
			scratch = append(scratch, values[k]|token(zeros))
			next = k + 1
		}
		if next < blockSize {
			scratch = append(scratch, endToken)
		}
		loose.nonzero[place] = 0
		p.ac[run.start+place] = span{at: uint32(start), slab: uint16(number), count: uint8(len(scratch) - start)}
	}
	p.slabs[number] = space.take(len(scratch) + tokensPerWord)[:len(scratch)]
	copy(p.slabs[number], scratch)
	return scratch
}

// Histograms returns a hash of the picture's size, and of how often each magnitude comes at
// each frequency of each component. Moving coefficients and changing signs leave it as it is.
func (c *Coefficients) Histograms(jobs int) [sha256.Size]byte {
	lists := make([][]byte, len(c.Planes))
	parallel.Each(jobs, len(lists), func(i int) { lists[i] = c.Planes[i].listCounts(byte(i)) })

	size := be.AppendUint16(be.AppendUint16(nil, uint16(c.Width)), uint16(c.Height))
	return sha256.Sum256(append(size, slices.Concat(lists...)...))
}

// listCounts lists each magnitude but 0 that a frequency has, with its count.
func (p *Plane) listCounts(component byte) (list []byte) {
	note := func(frequency, magnitude int, count uint32) {
		if magnitude > 0 && count > 0 {
			list = append(list, component, byte(frequency))
			list = be.AppendUint16(list, uint16(magnitude))
			list = be.AppendUint32(list, count)
		}
	}

	dcCounts := make([]uint32, maxDC+1)
	for _, dc := range p.DC {
		dcCounts[max(dc, ^dc)]++ // the complement is what negatedDC makes of it
	}
	for magnitude, count := range dcCounts {
		note(0, magnitude, count)
	}

	// With the magnitude first, the common counts lie together in the cache.
	acCounts := new([maxMagnitude + 1][blockSize]uint32)
	for block := range p.ac {
		k := uint(0)
		for _, t := range p.tokens(block) {
			k += t.run() + 1
			acCounts[t.magnitude()][k%blockSize]++
		}
	}
	for k := 1; k < blockSize; k++ {
		for magnitude := range acCounts {
			note(k, magnitude, acCounts[magnitude][k])
		}
	}
	return list
}
