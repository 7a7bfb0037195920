package jpeg

import "slices"

// maxShift is the most low bits that a progressive scan may leave out (table B.3).
const maxShift = 13

// readScan reads a scan's header (section B.2.3), and finds its coded data.
func (p *parser) readScan(body []byte) error {
	const memberSize, tailSize = 2, 3
	switch {
	case p.components == nil:
		return malformed("a scan comes before the frame header")
	case len(p.scans) == maxScans:
		return unsupported("JPEG with more than %d scans", maxScans)
	case len(body) == 0 || body[0] == 0 || len(body) != 1+memberSize*int(body[0])+tailSize:
		return malformed("a scan's header has the wrong length")
	}
	if p.scans == nil {
		p.Colour = colourOf(p.components, p.Segments)
	}
	fields := body[1 : len(body)-tailSize]
	tail := body[len(body)-tailSize:]

	// A sequential scan has every bit of every coefficient, whatever its tail says.
	step := progression{last: blockSize - 1}
	if p.progressive {
		step = progression{first: int(tail[0]), last: int(tail[1])}
		step.before, step.after = nibbles(tail[2])
	}
	kind, err := step.kind(p.progressive, len(fields)/memberSize)
	if err != nil {
		return err
	}

	var members []member
	for field := range slices.Chunk(fields, memberSize) {
		m, err := p.readMember(field, kind, members)
		if err != nil {
			return err
		}
		if err := p.advance(m.component, step); err != nil {
			return err
		}
		members = append(members, m)
	}

	s := p.newScan(members, p.interval)
	s.kind = kind
	s.first, s.last = step.first, step.last
	s.shift = uint(step.after)
	p.findIntervals(s)
	p.scans = append(p.scans, s)
	return nil
}

// A progression is what one scan adds: for the coefficients from first to last,
// it takes the number of missing low bits from before to after. A before of 0
// means that this is their first scan.
type progression struct{ first, last, before, after int }

// kind checks a progression against section G.1.1.1.
func (s progression) kind(progressive bool, members int) (scanKind, error) {
	isDC := s.first == 0 && s.last == 0
	isAC := 0 < s.first && s.first <= s.last && s.last < blockSize && members == 1
	isFirst := s.before == 0 && s.after <= maxShift
	isRefinement := s.before == s.after+1
	switch {
	case !progressive:
		return sequential, nil
	case isDC && isFirst:
		return firstDC, nil
	case isDC && isRefinement:
		return refineDC, nil
	case isAC && isFirst:
		return firstAC, nil
	case isAC && isRefinement:
		return refineAC, nil
	}
	return 0, malformed("a progressive scan has senseless settings")
}

// readMember reads a component's name and the numbers of its tables.
func (p *parser) readMember(field []byte, kind scanKind, earlier []member) (member, error) {
	// Some encoders give all components one name, so take the first that is still free.
	m := member{component: -1}
	for i, c := range p.components {
		taken := slices.ContainsFunc(earlier, func(e member) bool { return e.component == i })
		if c.id == field[0] && !taken {
			m.component = i
			break
		}
	}
	if m.component < 0 {
		return member{}, malformed("a scan names a component that the frame does not have")
	}

	dc, ac := nibbles(field[1])
	if kind == sequential || kind == firstDC {
		if dc >= maxTables || !p.dc[dc].suits(classDC) {
			return member{}, malformed("a scan's DC table is absent or senseless")
		}
		m.dc = p.dc[dc]
	}
	if kind == sequential || kind == firstAC || kind == refineAC {
		if ac >= maxTables || !p.ac[ac].suits(classAC) {
			return member{}, malformed("a scan's AC table is absent or senseless")
		}
		m.ac = p.ac[ac]
	}
	return m, nil
}

// advance notes what a scan adds to a component. Each bit must come once and in
// its turn; the decoder relies on that.
func (p *parser) advance(index int, step progression) error {
	missing := &p.missingBits[index]

	// A component keeps the quantisation table that is in force at its first scan.
	if slices.Max(missing[:]) == notBegun {
		c := &p.components[index]
		if p.quant[c.quantTable] == nil {
			return malformed("a quantisation table is absent")
		}
		c.quant = *p.quant[c.quantTable]
	}

	expected := step.before
	if step.before == 0 {
		expected = notBegun
	}
	for k := step.first; k <= step.last; k++ {
		if missing[k] != expected {
			return malformed("its scans repeat or skip a part of the picture")
		}
		missing[k] = step.after
	}
	return nil
}

// findIntervals moves past a scan's coded data, which ends at the first marker
// that is no restart marker.
func (p *parser) findIntervals(s *scan) {
	s.data.start = p.at
	for {
		marker, start, end, found := nextMarker(p.data, p.at)
		if len(s.intervals) < s.intervalCount() {
			s.intervals = append(s.intervals, extent{start: p.at, end: start})
		}
		if !found || !isRestart(marker) {
			s.data.end = start
			p.at = start
			return
		}
		moreToCome := len(s.intervals) < s.intervalCount()
		if moreToCome && marker != restartMarker(len(s.intervals)-1) {
			p.warn("the JPEG's restart markers are misnumbered; took them in the order in which they come")
		}
		p.at = end
	}
}
