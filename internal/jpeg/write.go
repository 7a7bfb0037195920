package jpeg

import (
	"io"
	"math"
	"slices"

	"example.com/scramble/internal/parallel"
)

// An Encoded is a picture that has been coded as a sequential JPEG, and lacks only
// its metadata.
type Encoded struct {
	colour Colour
	parts  [][]byte // from the tables to the end marker
}

// Encode codes the blocks with the Huffman tables that suit them best, on up to
// jobs cores or on all if jobs is 0. Restart markers let a reader use all its
// cores too. The padding blocks are left empty.
func (c *Coefficients) Encode(jobs int) *Encoded {
	plain := *c
	plain.Planes = slices.Clone(c.Planes)
	for i := range plain.Planes {
		plain.Planes[i].padding = nil
	}
	scans := plain.sequentialScans()
	huffman := plain.chooseTables(scans, jobs)

	e := &Encoded{colour: c.Colour}
	e.parts = append(e.parts, c.appendFrame(nil), huffman)
	for i, intervals := range plain.encodeScans(scans, jobs) {
		e.parts = append(e.parts, scans[i].appendHeader(nil))
		e.parts = append(e.parts, intervals...)
	}
	e.parts = append(e.parts, []byte{markerPrefix, markerEnd})
	return e
}

// Size returns the number of bytes in the file, less its metadata.
func (e *Encoded) Size() (size int) {
	for _, part := range e.parts {
		size += len(part)
	}
	return size
}

// Write writes the file, with some application segments and comments. A segment
// that is too long for one goes on in the next, as a comment may.
func (e *Encoded) Write(w io.Writer, segments ...Segment) error {
	head := e.appendColour([]byte{markerPrefix, markerStart})
	for _, s := range segments {
		for body := range slices.Chunk(s.Data, maxBody) {
			head = AppendSegment(head, s.Marker, body)
		}
	}
	for _, part := range append([][]byte{head}, e.parts...) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// appendColour appends the segment by which viewers tell the colour space.
func (e *Encoded) appendColour(dst []byte) []byte {
	// JFIF 1.2 with no unit, square pixels and no thumbnail; Adobe's version 100 with no flags.
	const jfifFields = "\x01\x02" + "\x00" + "\x00\x01\x00\x01" + "\x00\x00"
	const adobeFields = "\x00\x64" + "\x00\x00\x00\x00"

	switch e.colour {
	case RGB, CMYK:
		return AppendSegment(dst, markerAdobe, []byte(adobePrefix+adobeFields), []byte{adobeNoTransform})
	case YCCK:
		return AppendSegment(dst, markerAdobe, []byte(adobePrefix+adobeFields), []byte{adobeYCCK})
	}
	return AppendSegment(dst, markerJFIF, []byte(jfifPrefix+jfifFields))
}

// nameOf returns the name that a component gets in a new file.
func nameOf(component int) byte { return byte(component + 1) }

// appendFrame appends the quantisation tables and the frame header.
func (f *Frame) appendFrame(dst []byte) []byte {
	marker := byte(markerBaseline)
	header := []byte{8} // bits in a sample
	header = be.AppendUint16(header, uint16(f.Height))
	header = be.AppendUint16(header, uint16(f.Width))
	header = append(header, byte(len(f.components)))

	var tables [][blockSize]uint16
	var body []byte
	for i, c := range f.components {
		number := slices.Index(tables, c.quant)
		if number < 0 {
			number = len(tables)
			tables = append(tables, c.quant)
			body = c.appendQuant(body, number)
		}
		if c.hasWideQuant() {
			marker = markerExtended
		}
		header = append(header, nameOf(i), byte(c.h<<4|c.v), byte(number))
	}
	dst = AppendSegment(dst, markerQuant, body)
	return AppendSegment(dst, marker, header)
}

func (c component) hasWideQuant() bool { return slices.Max(c.quant[:]) > math.MaxUint8 }

func (c component) appendQuant(dst []byte, number int) []byte {
	if c.hasWideQuant() {
		dst = append(dst, byte(1<<4|number))
		for _, place := range natural {
			dst = be.AppendUint16(dst, c.quant[place])
		}
		return dst
	}
	dst = append(dst, byte(number))
	for _, place := range natural {
		dst = append(dst, byte(c.quant[place]))
	}
	return dst
}

// sequentialScans returns one scan of all the components if that is allowed, and
// otherwise one for each. Every band is an interval.
func (f *Frame) sequentialScans() []*scan {
	const maxBlocksPerMCU = 10 // section B.2.3
	var members []member
	for i := range f.components {
		members = append(members, member{component: i})
	}
	membersPerScan := len(members)
	if f.blocksPerMCU() > maxBlocksPerMCU {
		membersPerScan = 1
	}

	var scans []*scan
	for group := range slices.Chunk(members, membersPerScan) {
		s := f.newScan(group, 0)
		s.unitsPerInterval = s.firstUnit(f.bandRows())
		scans = append(scans, s)
	}
	return scans
}

// tableOf returns the number of a component's Huffman tables. A baseline file may
// have two pairs, and brightness differs most from the rest.
func tableOf(component int) int { return min(component, 1) }

// chooseTables gives the scans their Huffman tables, and returns the segment that
// defines them.
func (c *Coefficients) chooseTables(scans []*scan, jobs int) []byte {
	var dc, ac [maxComponents]tally
	parallel.Each(jobs, 1+len(c.Planes), func(task int) {
		if task == 0 {
			c.tallyDC(&dc, scans)
		} else {
			c.Planes[task-1].tallyAC(&ac[task-1])
		}
	})

	var total [2][2]tally // by the table's number and class
	for component := range c.Planes {
		pair := &total[tableOf(component)]
		pair[classDC].add(&dc[component])
		pair[classAC].add(&ac[component])
		pair[classAC][endOfBlock]++ // the padding needs it, even if no real block does
	}

	var body []byte
	var tables [2][2]*huffmanTable
	for number := range tableOf(len(c.components)-1) + 1 {
		for class := range tables[number] {
			table := optimalTable(&total[number][class])
			tables[number][class] = table
			body = table.appendDefinition(body, class, number)
		}
	}
	for _, s := range scans {
		for i := range s.slots {
			pair := tables[tableOf(s.slots[i].component)]
			s.slots[i].dc = pair[classDC]
			s.slots[i].ac = pair[classAC]
		}
	}
	return AppendSegment(nil, markerHuffman, body)
}

func (t *tally) add(other *tally) {
	for symbol, count := range other {
		t[symbol] += count
	}
}

func (t *huffmanTable) appendDefinition(dst []byte, class, number int) []byte {
	dst = append(dst, byte(class<<4|number))
	dst = append(dst, t.counts[:]...)
	return append(dst, t.symbols...)
}

// tallyDC counts each component's DC symbols, which depend on the order of the blocks.
func (c *Coefficients) tallyDC(tallies *[maxComponents]tally, scans []*scan) {
	for _, s := range scans {
		for interval := range s.intervalCount() {
			var previous [maxComponents]int16
			c.eachBlock(s, s.unitsOf(interval), false, func(component int, dc int16, _ []token) {
				tallies[component][dcStep(previous[component], dc).size()]++
				previous[component] = dc
			})
		}
	}
}

// tallyAC counts the AC symbols, which do not.
func (p *Plane) tallyAC(symbols *tally) {
	tokens := new([tokenValues]int64)
	for _, slab := range p.slabs {
		for _, t := range slab {
			tokens[t]++
		}
	}
	for t, count := range tokens {
		symbols[token(t).symbol()] += count
	}
}

// appendHeader appends a sequential scan's header, and its restart interval if it
// has more than one.
func (s *scan) appendHeader(dst []byte) []byte {
	if s.intervalCount() > 1 {
		dst = AppendSegment(dst, markerInterval, be.AppendUint16(nil, uint16(s.unitsPerInterval)))
	}
	header := []byte{0} // the number of components
	for _, slot := range s.slots {
		if slot.dx == 0 && slot.dy == 0 {
			table := byte(tableOf(slot.component))
			header = append(header, nameOf(slot.component), table<<4|table)
			header[0]++
		}
	}
	const allCoefficientsWhole = "\x00\x3f\x00"
	return AppendSegment(dst, markerScan, header, []byte(allCoefficientsWhole))
}
