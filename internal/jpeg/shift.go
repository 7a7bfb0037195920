// Frozen: this file defines the shifts and the salt of "dct" in docs/format.md.

package jpeg

import (
	"crypto/sha256"
	"slices"
	"sync/atomic"
	"unsafe"

	"example.com/scramble/internal/memory"
	"example.com/scramble/internal/parallel"
)

// Shifts say how many blocks further on each frequency of a plane goes, in zigzag
// order. Each is at least 0, and less than the number of blocks.
type Shifts [blockSize]int

// Shifted moves the coefficients in three steps. It rearranges the blocks as first says. Then
// coefficient k of block i goes to block i + shifts[k], counted round from the last block to the
// first. Then it rearranges the blocks as last says. Each arrangement must use every block once.
//
// Most coefficients are 0. So the others are first sorted into a list for each frequency,
// and each run of new blocks is then put together from a stretch of every list.
func (c *Coefficients) Shifted(first, last []Arrangement, shifts []Shifts, jobs int) (*Coefficients, error) {
	if !slices.EqualFunc(first, c.Planes, Arrangement.fits) || !slices.EqualFunc(last, c.Planes, Arrangement.fits) {
		return nil, errMisfit
	}
	most, all := 0, 0
	for _, p := range c.Planes {
		most = max(most, p.tokenCount())
		all += p.tokenCount()
	}
	entries := memory.Allocate[entry](most) // Each plane uses it in turn.
	space := &arena{nextSize: all * 9 / 8}  // lone coefficients need more runs of zeros
	moved := &Coefficients{Frame: c.Frame}
	for i := range c.Planes {
		moved.Planes = append(moved.Planes, c.Planes[i].shifted(first[i], shifts[i], entries, space, jobs))
	}

	// Fresh memory is slow to come by, so the result takes the place of the entries.
	const tokensPerEntry = 2
	spare := unsafe.Slice((*token)(unsafe.Pointer(&entries[0])), tokensPerEntry*len(entries))
	space = &arena{free: spare, nextSize: all / 4}
	for i := range moved.Planes {
		moved.Planes[i] = moved.Planes[i].rearranged(last[i], space, jobs)
	}
	return moved, nil
}

// runBlocks is the number of blocks in a run. Its coefficients fit the cache, and the
// largest plane has few enough runs to number their slabs in 16 bits.
const runBlocks = 1024

// An entry is a coefficient that is not 0. Its high half is its block's place in a run, and its
// low half is its token, with no run of zeros.
type entry uint32

const placeShift = 16

// A sortedRun has, for each frequency, the entries of a run's blocks in order.
type sortedRun [blockSize][]entry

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

func (p *Plane) runs() int { return ceilDiv(len(p.DC), runBlocks) }

// run returns the blocks of a run.
func (p *Plane) run(number int) extent {
	return extent{start: number * runBlocks, end: min((number+1)*runBlocks, len(p.DC))}
}

func (p *Plane) shifted(first Arrangement, shifts Shifts, entries []entry, space *arena, jobs int) Plane {
	moved := p.withDCOnly(first, jobs)
	wrapping := len(p.DC) - shifts[0]
	moved.DC = slices.Concat(moved.DC[wrapping:], moved.DC[:wrapping])

	// No task fails.
	sorted := make([]sortedRun, moved.runs())
	var used atomic.Int64
	_ = parallel.Workers(jobs, len(sorted), func() parallel.Worker {
		s := new(sorter)
		return func(number int) error {
			run := moved.run(number)
			for i := run.start; i < run.end; i++ {
				s.add(i-run.start, p.fetch(first.AC, i), first.signsOf(i))
			}
			count := s.count()
			end := int(used.Add(int64(count)))
			s.moveTo(&sorted[number], entries[end-count:])
			return nil
		}
	})
	_ = parallel.Workers(jobs, len(sorted), func() parallel.Worker {
		drafts := new([runBlocks]draft)
		var stretches []stretch
		return func(number int) error {
			run := moved.run(number)
			stretches = moved.appendStretches(stretches[:0], sorted, &shifts, run)
			for i := range stretches {
				const stretchesAhead = 4
				memory.Prefetch(stretches[min(i+stretchesAhead, len(stretches)-1)].entries)
				stretches[i].addTo(drafts)
			}
			moved.pack(number, run.start, space, drafts[:run.end-run.start])
			return nil
		}
	})
	return moved
}

// A sorter sorts the coefficients of a run by frequency.
type sorter struct {
	lengths [blockSize]uint32

	// Each list has a spare cache line, or their ends would all compete for one set of the cache.
	lists [blockSize][runBlocks + 16]entry
}

// add takes a block, and changes its signs as an [Arrangement] says.
func (s *sorter) add(place int, tokens []token, signs uint64) {
	k, high := uint(0), entry(place)<<placeShift
	for _, t := range tokens {
		k = (k + t.run() + 1) % blockSize
		signs >>= 1
		if t.magnitude() != 0 {
			value := t&^maxRun ^ token(signs&1)*signBit
			length := s.lengths[k]
			s.lists[k][length%runBlocks] = high | entry(value)
			s.lengths[k] = length + 1
		}
	}
}

func (s *sorter) count() (count int) {
	for _, length := range s.lengths {
		count += int(length)
	}
	return count
}

// moveTo copies the lists to the start of entries, and leaves the sorter empty.
func (s *sorter) moveTo(sorted *sortedRun, entries []entry) {
	for k, length := range s.lengths {
		copy(entries, s.lists[k][:length])
		sorted[k], entries = entries[:length], entries[length:]
	}
	clear(s.lengths[:])
}

// A stretch is what one list of a sorted run gives to a run of new blocks.
type stretch struct {
	frequency uint8
	entries   []entry
	places    extent // of the entries that are wanted
	distance  int    // from an entry's place to that of its new block
}

// appendStretches lists the sources of a run of new blocks, by rising frequency. Those of one
// frequency lie in up to three sorted runs.
func (p *Plane) appendStretches(dst []stretch, sorted []sortedRun, shifts *Shifts, run extent) []stretch {
	blocks := len(p.DC)
	for k := 1; k < blockSize; k++ {
		for next := run.start; next < run.end; {
			source := (next - shifts[k] + blocks) % blocks
			from := source % runBlocks
			count := min(run.end-next, p.run(source/runBlocks).end-source)
			dst = append(dst, stretch{
				frequency: uint8(k),
				entries:   sorted[source/runBlocks][k],
				places:    extent{start: from, end: from + count},
				distance:  next - run.start - from,
			})
			next += count
		}
	}
	return dst
}

func (s *stretch) addTo(drafts *[runBlocks]draft) {
	frequency, places, distance := s.frequency, s.places, s.distance // locals stay in registers
	for _, e := range s.entries {
		// Passing over the entries that are not wanted is quicker than a search.
		place := int(e >> placeShift)
		if place >= places.end {
			return
		}
		if place >= places.start {
			drafts[uint(place+distance)%runBlocks].add(frequency, token(e))
		}
	}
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
	for _, slab := range p.slabs {
		countMagnitudes(acCounts, slab)
	}
	for k := 1; k < blockSize; k++ {
		for magnitude := range acCounts {
			note(k, magnitude, acCounts[magnitude][k])
		}
	}
	return list
}

// countMagnitudes tells the end of each block from its tokens, since a loop for each block
// would end where the processor cannot foresee.
func countMagnitudes(counts *[maxMagnitude + 1][blockSize]uint32, slab []token) {
	k := uint(0)
	for _, t := range slab {
		k += t.run() + 1
		counts[t.magnitude()][k%blockSize]++

		k &= uint(-int(t) >> 31) // all ones, but 0 for the end token
		if k == blockSize-1 {
			k = 0
		}
	}
}
