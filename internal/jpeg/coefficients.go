package jpeg

import (
	"slices"
	"sync"
	"sync/atomic"

	"example.com/scramble/internal/memory"
)

// Coefficients are a picture as its JPEG holds it.
type Coefficients struct {
	Frame
	Planes []Plane // one for each component
}

// A Plane holds the blocks of one component, numbered in reading order.
type Plane struct {
	Columns, Rows int

	// DC has for each block eight times the mean of its samples less 128, over the
	// quantiser. The values may be changed, and must stay below 16384 in size.
	DC []int16

	ac    []span    // for each block
	slabs [][]token // joined, they are the tokens of all the blocks in order

	// The blocks that fill the last MCUs: first those to the right, then those below.
	// A plane that was not read from a file has none.
	padding       []looseBlock
	paddedColumns int
}

// maxDC leaves room for the step between any two DC coefficients in 15 bits. A
// block of real samples has at most 1024.
const maxDC = 1<<14 - 1

// A span says where a block's tokens lie. Every block has at least one.
type span struct {
	at    uint32
	slab  uint16
	count uint8
}

// A looseBlock is a block by itself.
type looseBlock struct {
	dc int16
	ac []token
}

func (p *Plane) tokens(block int) []token {
	s := p.ac[block]
	return p.slabs[s.slab][s.at:][:s.count]
}

// Details returns how many of a block's AC coefficients are not 0.
func (p *Plane) Details(block int) int {
	count := 0
	for _, t := range p.tokens(block) {
		if t.magnitude() != 0 {
			count++
		}
	}
	return count
}

func (p *Plane) isReal(x, y int) bool { return x < p.Columns && y < p.Rows }

// paddingAt returns the padding block at a place outside the plane.
func (p *Plane) paddingAt(x, y int) *looseBlock {
	extraColumns := p.paddedColumns - p.Columns
	if y < p.Rows {
		return &p.padding[y*extraColumns+x-p.Columns]
	}
	return &p.padding[p.Rows*extraColumns+(y-p.Rows)*p.paddedColumns+x]
}

func (f *Frame) newPadding(c component) []looseBlock {
	return make([]looseBlock, f.mcuColumns*c.h*f.mcuRows*c.v-c.columns*c.rows)
}

// Coefficients decodes the file's blocks on up to jobs cores, or on all if jobs
// is 0. It takes 10 bytes for each block and 2 for each coefficient that is not 0.
func (f *File) Coefficients(jobs int) (*Coefficients, error) {
	c := &Coefficients{Frame: f.Frame}
	for _, component := range f.components {
		blocks := component.columns * component.rows
		c.Planes = append(c.Planes, Plane{
			Columns:       component.columns,
			Rows:          component.rows,
			DC:            make([]int16, blocks),
			ac:            memory.Allocate[span](blocks),
			slabs:         make([][]token, f.bandCount()),
			padding:       f.newPadding(component),
			paddedColumns: f.mcuColumns * component.h,
		})
	}

	const bitsPerToken = 5 // in a typical file
	space := &arena{nextSize: f.codedSize() / bitsPerToken * 8}
	var impossible atomic.Bool
	err := f.decodeBands(jobs, func() func(*band) {
		packer := packer{space: space}
		return func(b *band) {
			for i, from := range b.planes {
				packer.pack(&c.Planes[i], from, b.index, b.top*f.components[i].v)
			}
			if packer.impossible {
				impossible.Store(true)
			}
		}
	})
	if err != nil {
		return nil, f.Diagnose(err)
	}
	if impossible.Load() {
		return nil, malformed("a coefficient is far larger than samples of 8 bits can give")
	}
	return c, nil
}

func (f *File) codedSize() int {
	size := 0
	for _, s := range f.scans {
		size += s.data.end - s.data.start
	}
	return size
}

// A packer turns dense blocks into tokens.
type packer struct {
	space      *arena
	scratch    []token
	impossible bool // a coefficient was out of range
}

// pack stores one component of a band, whose first row of blocks is top, in the
// slab of the given number.
func (k *packer) pack(to *Plane, from bandPlane, slab, top int) {
	// Room for the most that there could be; only what is written takes memory.
	k.scratch = slices.Grow(k.scratch[:0], len(from.blocks)*blockSize)
	room := k.scratch[:cap(k.scratch)]
	used := uint(0)

	for row := range len(from.blocks) / from.columns {
		y := top + row
		for x := range from.columns {
			block := &from.blocks[row*from.columns+x]
			tokens := (*[blockSize]token)(room[used:])
			count, magnitudes := tokenize(tokens, block, from.nonzero[row*from.columns+x])
			dc := block[0]
			if magnitudes > maxMagnitude || dc < -maxDC || dc > maxDC {
				k.impossible = true
			}

			if !to.isReal(x, y) {
				*to.paddingAt(x, y) = looseBlock{dc: dc, ac: slices.Clone(tokens[:count])}
				continue
			}
			to.DC[y*to.Columns+x] = dc
			to.ac[y*to.Columns+x] = span{at: uint32(used), slab: uint16(slab), count: uint8(count)}
			used += count
		}
	}
	to.slabs[slab] = k.space.take(int(used) + tokensPerWord)[:used]
	copy(to.slabs[slab], room)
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
