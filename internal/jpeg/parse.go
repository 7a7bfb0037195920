package jpeg

import (
	"bytes"
	"errors"
	"slices"

	"example.com/scramble/internal/fault"
)

// maxScans bounds the work that a small file can ask for, since every scan
// visits every block. Encoders write about ten.
const maxScans = 256

// A File is a JPEG whose markers have been read. It refers to the bytes that it
// was parsed from, which must not change.
type File struct {
	Frame
	Segments []Segment // the application segments and comments before the first scan
	Warnings []string  // flaws that cost no block

	data  []byte
	scans []*scan

	lateSegments []Segment // like Segments, between the scans
}

// Parse reads a JPEG's markers. That is quick and takes little memory, so a
// caller can look at the size before it decodes anything. Bytes after the picture
// are passed over.
func Parse(data []byte) (*File, error) {
	f, err := parseMarkers(data)
	if err != nil {
		return nil, err
	}
	for _, s := range f.scans {
		// Only runs of empty AC blocks take less than a bit each.
		const bitsPerByte = 8
		leastBytes := int64(s.units()) * int64(len(s.slots)) / bitsPerByte
		tooShort := s.first == 0 && int64(s.data.end-s.data.start) < leastBytes
		if tooShort || len(s.intervals) < s.intervalCount() {
			return nil, f.Diagnose(fault.ErrTruncated)
		}
	}
	return f, nil
}

// A parser holds the tables and settings that are in force at a point of the file.
type parser struct {
	*File
	at          int
	progressive bool
	interval    int
	quant       [maxTables]*[blockSize]uint16
	dc, ac      [maxTables]*huffmanTable

	// missingBits says how many low bits of each coefficient are still to come.
	missingBits [maxComponents][blockSize]int
}

// notBegun is the missingBits of a coefficient that no scan has had.
const notBegun = -1

// parseMarkers does not check that the scans have enough data.
func parseMarkers(data []byte) (*File, error) {
	if !bytes.HasPrefix(data, []byte{markerPrefix, markerStart}) {
		return nil, malformed("it does not begin as a JPEG does")
	}
	p := &parser{File: &File{data: data}, at: markerSize}

	// Webcams leave the tables out, and mean those of annex K.
	p.dc[0], p.dc[1] = standardLumaDC, standardChromaDC
	p.ac[0], p.ac[1] = standardLumaAC, standardChromaAC
	for c := range p.missingBits {
		for k := range blockSize {
			p.missingBits[c][k] = notBegun
		}
	}

	// Once every bit has been seen nothing more is needed, not even the end marker.
	for !p.isComplete() {
		s, err := p.nextSegment()
		if errors.Is(err, errEndMarker) {
			return p.endEarly()
		} else if err != nil {
			return nil, p.Diagnose(err)
		}
		if err := p.read(s); err != nil {
			return nil, err
		}
	}
	return p.File, nil
}

func (p *parser) isComplete() bool {
	for c := range p.components {
		if p.missingBits[c] != [blockSize]int{} {
			return false
		}
	}
	return p.components != nil
}

// endEarly accepts a progressive file that ends before its finest detail, as the
// standard allows, so long as every block has its mean.
func (p *parser) endEarly() (*File, error) {
	if p.scans == nil {
		return nil, malformed("it holds no picture")
	}
	for c := range p.components {
		if p.missingBits[c][0] == notBegun {
			return nil, p.Diagnose(fault.ErrTruncated)
		}
	}
	p.warn("the JPEG ends before the scans that would hold its finest detail")
	return p.File, nil
}

func (p *parser) warn(text string) {
	if !slices.Contains(p.Warnings, text) {
		p.Warnings = append(p.Warnings, text)
	}
}

var errEndMarker = errors.New("the end marker")

// nextSegment passes over stray bytes and markers that have no body, as viewers do.
func (p *parser) nextSegment() (Segment, error) {
	for {
		marker, _, end, found := nextMarker(p.data, p.at)
		p.at = end
		switch {
		case !found:
			return Segment{}, fault.ErrTruncated
		case marker == markerEnd:
			return Segment{}, errEndMarker
		case marker == markerStart:
			return Segment{}, malformed("another picture begins before this one is whole")
		case marker == markerTemporary || isRestart(marker):
			continue
		case len(p.data)-p.at < lengthSize:
			return Segment{}, fault.ErrTruncated
		}

		size := max(int(be.Uint16(p.data[p.at:]))-lengthSize, 0)
		start := p.at + lengthSize
		if size > len(p.data)-start {
			return Segment{}, fault.ErrTruncated
		}
		p.at = start + size
		return Segment{Marker: marker, Data: p.data[start:p.at:p.at], Offset: start}, nil
	}
}

func (p *parser) read(s Segment) (err error) {
	switch m := s.Marker; {
	case m == markerBaseline || m == markerExtended || m == markerProgressive:
		if p.components != nil {
			return malformed("it has two frame headers")
		}
		p.progressive = m == markerProgressive
		p.Frame, err = readFrame(s.Data)
		return err
	case m == markerHuffman:
		return p.readHuffmanTables(s.Data)
	case markerBaseline <= m && m <= markerLastFrame:
		return unsupported("lossless, hierarchical or arithmetic-coded JPEG")
	case m == markerQuant:
		return p.readQuantTables(s.Data)
	case m == markerInterval:
		if len(s.Data) != 2 {
			return malformed("its restart interval has the wrong length")
		}
		p.interval = int(be.Uint16(s.Data))
	case m == markerScan:
		return p.readScan(s.Data)
	case isMetadata(m) && p.scans == nil:
		p.Segments = append(p.Segments, s)
	case isMetadata(m):
		p.lateSegments = append(p.lateSegments, s)
	}
	return nil
}

// readQuantTables reads the body of a DQT segment (section B.2.4.1).
func (p *parser) readQuantTables(body []byte) error {
	for len(body) > 0 {
		precision, number := nibbles(body[0])
		body = body[1:]
		entrySize := 1 + precision
		if precision > 1 || number >= maxTables || len(body) < entrySize*blockSize {
			return malformed("a quantisation table is senseless or cut short")
		}

		table := new([blockSize]uint16)
		for _, place := range natural {
			table[place] = uint16(body[0])
			if entrySize == 2 {
				table[place] = be.Uint16(body)
			}
			body = body[entrySize:]
		}
		p.quant[number] = table
	}
	return nil
}

// readHuffmanTables reads the body of a DHT segment (section B.2.4.2).
func (p *parser) readHuffmanTables(body []byte) error {
	errTable := malformed("a Huffman table is senseless or cut short")
	for len(body) > 0 {
		class, number := nibbles(body[0])
		if class > classAC || number >= maxTables || len(body) < 1+maxCodeLength {
			return errTable
		}
		counts := [maxCodeLength]byte(body[1:])
		body = body[1+maxCodeLength:]

		symbols := 0
		for _, count := range counts {
			symbols += int(count)
		}
		if symbols > symbolCount || symbols > len(body) {
			return errTable
		}
		table := newHuffmanTable(counts, body[:symbols])
		body = body[symbols:]

		if class == classDC {
			p.dc[number] = table
		} else {
			p.ac[number] = table
		}
	}
	return nil
}
