package jpeg

import (
	"math/bits"
	"sync"

	"example.com/scramble/internal/memory"
)

// A draft is a block that is being put together, from its first coefficient to its last. It
// has room for any block, so that many can grow side by side. The zero value is an empty block.
type draft struct {
	dc    int16
	count uint8 // of the tokens so far
	last  uint8 // the coefficient that they reach, in zigzag order
	ac    [blockSize]token
}

// add appends AC coefficient k, which is not 0. Its token has no run of zeros yet.
func (d *draft) add(k uint8, value token) {
	count, zeros := d.count, k-d.last-1
	for ; zeros > maxRun; zeros -= maxRun + 1 {
		d.ac[count%blockSize] = zerosToken
		count++
	}
	d.ac[count%blockSize] = value | token(zeros)
	d.count, d.last = count+1, k
}

// fill takes a dense block, with its mask of the coefficients that are not 0. It returns false if
// one is too large for a token.
func (d *draft) fill(block *denseBlock, nonzero uint64) bool {
	d.dc = block[0]
	var magnitudes uint16
	for ; nonzero != 0; nonzero &= nonzero - 1 {
		k := uint8(bits.TrailingZeros64(nonzero))
		value, magnitude := tokenOf(block[natural[k%blockSize]%blockSize])
		magnitudes |= magnitude
		d.add(k, value)
	}
	return magnitudes <= maxMagnitude
}

// moveTo writes the block's tokens at the start of room, and returns their count. It may write
// spareTokens more. It leaves the draft empty.
func (d *draft) moveTo(room []token) int {
	// Most blocks are then copied at one size, and the processor can foresee how.
	copy(room, d.ac[:max(d.count, spareTokens)])
	room[d.count] = endToken
	length := d.length()
	d.dc, d.count, d.last = 0, 0, 0
	return length
}

// length counts the end token too, which a block has unless it reaches the last coefficient.
func (d *draft) length() int {
	length := int(d.count)
	if d.last < blockSize-1 {
		length++
	}
	return length
}

// spareTokens is how many tokens moveTo copies at least. Every slab has that much capacity to spare.
const spareTokens = 16

// pack finishes some rows of drafts as the AC coefficients of p's blocks from first on, and
// stores their tokens in the slab of the given number.
func (p *Plane) pack(slab, first int, space *arena, rows ...[]draft) {
	count := 0
	for _, row := range rows {
		for i := range row {
			count += row[i].length()
		}
	}
	room := space.take(count + spareTokens)
	p.slabs[slab] = room[:count]

	at := 0
	for _, row := range rows {
		spans := p.ac[first:][:len(row)]
		for i := range row {
			length := row[i].moveTo(room[at:])
			spans[i] = span{at: uint32(at), slab: uint16(slab), count: uint8(length)}
			at += length
		}
		first += len(row)
	}
}

// An arena cuts slabs from a few large buffers, which can have huge pages. Moving
// blocks reads the slabs in a random order, and with small pages each such read
// would also miss the TLB.
type arena struct {
	mu       sync.Mutex
	free     []token
	nextSize int
}

func (a *arena) take(n int) []token {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.free) < n {
		a.free = memory.Allocate[token](max(n, a.nextSize))
		a.nextSize /= 2
	}
	slab := a.free[:n:n]
	a.free = a.free[n:]
	return slab
}
