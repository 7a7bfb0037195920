package jpeg

// A scan codes some coefficients of some components, over the whole picture.
//
// It goes unit by unit in reading order. With several components a unit is an
// MCU. With one it is a single block, and there is no padding (section A.2).
type scan struct {
	kind          scanKind
	slots         []slot // the blocks of a unit, in order
	columns, rows int    // in units
	rowsPerMCU    int    // how many rows of units a row of MCUs makes

	// A progressive scan has the coefficients from first to last in zigzag order,
	// without their lowest shift bits.
	first, last int
	shift       uint

	// After every so many units the coder starts afresh, behind a restart marker.
	unitsPerInterval int

	intervals []extent // the coded data, without the restart markers
	data      extent   // all of it, with those markers and any stray bytes
}

type scanKind int

// The kinds of scan. A sequential file has the first, and a progressive file the
// others (section G.1.1).
const (
	sequential scanKind = iota
	firstDC
	refineDC // one more bit of each DC coefficient
	firstAC
	refineAC // one more bit of each AC coefficient
)

// An extent is a range of bytes, of blocks or of units.
type extent struct{ start, end int }

// A slot is one block of a unit. In unit (x, y) it is the component's block
// (x·h + dx, y·v + dy).
type slot struct {
	component int
	h, v      int
	dx, dy    int
	dc, ac    *huffmanTable // nil where the kind of scan has no use for one
}

// A member is a component that takes part in a scan, with its tables.
type member struct {
	component int
	dc, ac    *huffmanTable
}

// newScan lays out a sequential scan. An interval of 0 means no restart markers.
func (f *Frame) newScan(members []member, unitsPerInterval int) *scan {
	s := &scan{last: blockSize - 1, columns: f.mcuColumns, rows: f.mcuRows, rowsPerMCU: 1}
	for _, m := range members {
		c := f.components[m.component]
		h, v := c.h, c.v
		if len(members) == 1 {
			h, v = 1, 1
			s.columns, s.rows = c.columns, c.rows
			s.rowsPerMCU = c.v
		}
		for dy := range v {
			for dx := range h {
				s.slots = append(s.slots, slot{component: m.component, h: h, v: v, dx: dx, dy: dy, dc: m.dc, ac: m.ac})
			}
		}
	}
	s.unitsPerInterval = unitsPerInterval
	if unitsPerInterval == 0 {
		s.unitsPerInterval = s.units()
	}
	return s
}

func (s *scan) units() int { return s.columns * s.rows }

func (s *scan) intervalCount() int { return ceilDiv(s.units(), s.unitsPerInterval) }

func (s *scan) unitsOf(interval int) extent {
	start := interval * s.unitsPerInterval
	return extent{start: start, end: min(start+s.unitsPerInterval, s.units())}
}

// firstUnit returns the number of the first unit in a row of MCUs.
func (s *scan) firstUnit(mcuRow int) int { return min(mcuRow*s.rowsPerMCU, s.rows) * s.columns }

// restartsAt reports whether a row of MCUs can be decoded without those above it.
func (s *scan) restartsAt(mcuRow int) bool { return s.firstUnit(mcuRow)%s.unitsPerInterval == 0 }

// spectrum returns a mask with a bit for each coefficient that the scan has.
func (s *scan) spectrum() uint64 { return bitsFrom(s.first) &^ bitsFrom(s.last+1) }

// bitsFrom returns a mask of the bits from k upwards, which is empty from 64 on.
func bitsFrom(k int) uint64 { return ^uint64(0) << uint(k) }
