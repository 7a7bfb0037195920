package jpeg

import (
	"image"
	"slices"

	"example.com/scramble/internal/parallel"
)

// A Block has its coefficients in zigzag order, DC first.
type Block [blockSize]int16

// Block returns the block in a column and row.
func (p *Plane) Block(at image.Point) (b Block) {
	index := at.Y*p.Columns + at.X
	b[0] = p.DC[index]
	k := uint(0)
	for _, t := range p.tokens(index) {
		k += t.run() + 1
		b[k] = int16(t.magnitude())
		if t&signBit != 0 {
			b[k] = -b[k]
		}
	}
	return b
}

// Redrawn returns a picture of any size with c's colour space, sampling and quantisers, and no
// padding. It takes each block from draw, which it calls on several cores at once. No AC
// coefficient may be larger than 2047.
func (c *Coefficients) Redrawn(size image.Point, jobs int, draw func(plane int, at image.Point) Block) *Coefficients {
	drawn := &Coefficients{Frame: c.Frame}
	drawn.Width, drawn.Height = size.X, size.Y
	drawn.components = slices.Clone(c.components)
	drawn.measure()

	space := new(arena)
	for i, component := range drawn.components {
		p := blankPlane(component.columns, component.rows, drawn.mcuColumns*component.h)
		_ = parallel.Workers(jobs, len(p.slabs), func() parallel.Worker { // no task fails
			drafts := new([runBlocks]draft)
			return func(number int) error {
				run := p.run(number)
				for index := run.start; index < run.end; index++ {
					block := draw(i, image.Pt(index%p.Columns, index/p.Columns))
					p.DC[index] = block[0]
					drafts[index-run.start].set(&block)
				}
				p.pack(number, run.start, space, drafts[:run.end-run.start])
				return nil
			}
		})
		drawn.Planes = append(drawn.Planes, p)
	}
	return drawn
}

func (d *draft) set(block *Block) {
	for k := uint8(1); k < blockSize; k++ {
		if block[k] != 0 {
			value, _ := tokenOf(block[k])
			d.add(k, value)
		}
	}
}
