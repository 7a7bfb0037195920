package jpeg

import (
	"slices"
	"sync/atomic"

	"example.com/scramble/internal/memory"
)

// Coefficients are a picture as its JPEG holds it.
type Coefficients struct {
	Frame
	Planes []Plane // one for each component

	recoded [][][]byte // what encodeScans makes of the file's scans, if a recoder has found that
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

var errImpossible = malformed("a coefficient is far larger than samples of 8 bits can give")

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
	recoder := f.newRecoder(c, jobs)
	err := f.decodeBands(jobs, asDrafts, func() func(*band) {
		return func(b *band) {
			for i, from := range b.planes {
				if !c.Planes[i].store(from, b.index, b.top*f.components[i].v, space) {
					impossible.Store(true)
				}
			}
			if recoder != nil {
				recoder.recode(b)
			}
		}
	})
	if err != nil {
		return nil, f.Diagnose(err)
	}
	if impossible.Load() {
		return nil, errImpossible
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

// store takes one component of a band, whose first row of blocks is top, into the slab of the
// given number. It returns false if a coefficient is out of range.
func (p *Plane) store(from bandPlane, slab, top int, space *arena) (inRange bool) {
	inRange = true
	for i := range from.blocks { // only a progressive file has them
		inRange = from.drafts[i].fill(&from.blocks[i], from.nonzero[i]) && inRange
	}

	var realRows [][]draft
	y := top
	for row := range slices.Chunk(from.drafts, from.columns) {
		for x := range row {
			dc := row[x].dc
			if dc < -maxDC || dc > maxDC {
				inRange = false
			}
			if p.isReal(x, y) {
				p.DC[y*p.Columns+x] = dc
			} else {
				var room [blockSize]token
				length := row[x].moveTo(room[:])
				*p.paddingAt(x, y) = looseBlock{dc: dc, ac: slices.Clone(room[:length])}
			}
		}
		if y < p.Rows {
			realRows = append(realRows, row[:p.Columns])
		}
		y++
	}
	p.pack(slab, top*p.Columns, space, realRows...)
	return inRange
}
