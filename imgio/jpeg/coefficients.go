package jpeg

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"example.com/scramble/imgio/internal/memory"
)

// Coefficients are a picture as its JPEG holds it.
type Coefficients struct {
	Frame
	Planes []Plane // one for each component

	slabs [][]uint16 // the magnitudes of the AC coefficients that are not 0; never changed
}

// A Plane holds the blocks of one component. They may be changed and moved about.
type Plane struct {
	Columns, Rows int
	H, V          int     // how many of its blocks an MCU holds across and down
	Blocks        []Block // in reading order

	// These fill the last MCUs: first those to the right of Blocks, then those below.
	padding       []Block
	paddedColumns int
}

// A Block is a small value that can be copied freely within the [Coefficients]
// that it came from, and their copies. Most AC coefficients are 0, so it only
// refers to the others.
type Block struct {
	// Bit k of these masks stands for coefficient k in zigzag order.
	nonzero, negative uint64

	at   uint32 // where in its slab the magnitudes begin
	slab uint16

	// DC is eight times the mean of the samples less 128, over its quantiser. It must
	// stay below 16384 in size.
	DC int16
}

// maxDC leaves room for the step between any two DC coefficients in 15 bits. A
// block of real samples has at most 1024.
const maxDC = 1<<14 - 1

// Details returns the number of AC coefficients that are not 0.
func (b Block) Details() int { return bits.OnesCount64(b.nonzero) }

// Negate changes the sign of AC coefficient k, in zigzag order, for each bit k
// that is set in mask.
func (b *Block) Negate(mask uint64) { b.negative ^= mask & b.nonzero }

// magnitudes returns those of the coefficients that are not 0, in zigzag order.
func (c *Coefficients) magnitudes(b *Block) []uint16 {
	if b.nonzero == 0 {
		return nil
	}
	return c.slabs[b.slab][b.at:][:bits.OnesCount64(b.nonzero)]
}

// block returns the block at a place, which may lie in the padding. It returns
// nil for the padding of a plane that has none.
func (p *Plane) block(x, y int) *Block {
	if x < p.Columns && y < p.Rows {
		return &p.Blocks[y*p.Columns+x]
	}
	return p.paddingBlock(x, y)
}

func (p *Plane) paddingBlock(x, y int) *Block {
	extraColumns := p.paddedColumns - p.Columns
	switch {
	case p.padding == nil:
		return nil
	case y < p.Rows:
		return &p.padding[y*extraColumns+x-p.Columns]
	}
	return &p.padding[p.Rows*extraColumns+(y-p.Rows)*p.paddedColumns+x]
}

func (f *Frame) paddingCount(c component) int {
	return f.mcuColumns*c.h*f.mcuRows*c.v - c.columns*c.rows
}

// Blank returns coefficients of the same picture size whose blocks are all 0. It
// is a place to move blocks of c into.
func (c *Coefficients) Blank() *Coefficients {
	blank := &Coefficients{Frame: c.Frame, slabs: slices.Clip(c.slabs)}
	for _, component := range c.components {
		blank.Planes = append(blank.Planes, Plane{
			Columns:       component.columns,
			Rows:          component.rows,
			H:             component.h,
			V:             component.v,
			Blocks:        memory.Allocate[Block](component.columns * component.rows),
			paddedColumns: c.mcuColumns * component.h,
		})
	}
	return blank
}

// Coefficients decodes the file's blocks on up to jobs cores, or on all if jobs
// is 0. It takes 24 bytes for each block and 2 for each coefficient that is not 0.
func (f *File) Coefficients(jobs int) (*Coefficients, error) {
	c := (&Coefficients{Frame: f.Frame, slabs: make([][]uint16, f.bandCount())}).Blank()
	for i, component := range f.components {
		c.Planes[i].padding = make([]Block, f.paddingCount(component))
	}

	var impossible atomic.Bool
	err := f.decodeBands(jobs, func() func(*band) {
		return func(b *band) {
			if !c.store(b) {
				impossible.Store(true)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if impossible.Load() {
		return nil, malformed("a block is far brighter or darker than samples can be")
	}
	return c, nil
}

// store packs the blocks of a band, with a slab of their own. It reports whether
// every DC coefficient is within maxDC.
func (c *Coefficients) store(b *band) (possible bool) {
	count := 0
	for _, plane := range b.planes {
		for _, nonzero := range plane.nonzero {
			count += bits.OnesCount64(nonzero)
		}
	}
	slab := make([]uint16, count)
	c.slabs[b.index] = slab

	possible = true
	at := 0
	for i, from := range b.planes {
		to := &c.Planes[i]
		for row := range b.rows * to.V {
			for x := range from.columns {
				dense := &from.blocks[row*from.columns+x]
				nonzero := from.nonzero[row*from.columns+x]
				magnitudes := slab[at:][:bits.OnesCount64(nonzero)]

				*to.block(x, b.top*to.V+row) = Block{
					nonzero:  nonzero,
					negative: split(magnitudes, dense, nonzero),
					at:       uint32(at),
					slab:     uint16(b.index),
					DC:       dense[0],
				}
				at += len(magnitudes)
				possible = possible && -maxDC <= dense[0] && dense[0] <= maxDC
			}
		}
	}
	return possible
}

// split parts the AC coefficients that are not 0 into magnitudes and a mask of signs.
func split(magnitudes []uint16, block *denseBlock, nonzero uint64) (negative uint64) {
	for i := range magnitudes {
		lowest := nonzero & -nonzero
		value := block[natural[bits.TrailingZeros64(nonzero)%blockSize]%blockSize]
		sign := value >> 15 // -1 or 0
		magnitudes[i] = uint16((value ^ sign) - sign)
		negative |= lowest & uint64(sign)
		nonzero ^= lowest
	}
	return negative
}
