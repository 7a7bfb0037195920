package imgio

import (
	"fmt"
	"io"
	"math"
	"strings"
)

// pnm writes a raw PGM or PPM.
func (e *encoder) pnm(w io.Writer, m *Image) error {
	meta := m.Meta // a change of layout drops the largest value
	m, err := e.fit(m, func(l Layout) Layout {
		colour := e.Format == PPM || (e.Format == PNM && l.Color.hasColour())
		return direct(colour, false, max(l.Depth, 8))
	})
	if err != nil {
		return err
	}
	pix, maxval := pnmSamples(m, meta)

	kind := rawPGM
	if m.Color == RGB {
		kind = rawPPM
	}
	header := fmt.Appendf(nil, "P%c\n", kind)
	endsLine := func(c rune) bool { return c == '\n' || c == '\r' }
	for line := range strings.FieldsFuncSeq(meta.text(commentKeyword), endsLine) {
		header = fmt.Appendf(header, "# %s\n", line)
	}
	header = fmt.Appendf(header, "%d %d\n%d\n", m.Width, m.Height, maxval)
	e.noteLostMetadata(meta)
	return writeAll(w, header, pix)
}

// pnmSamples returns m's samples out of the largest value that meta remembers, if
// they all came from that scale, and otherwise as they are.
func pnmSamples(m *Image, meta Metadata) (pix []byte, maxval int64) {
	full := int64(m.maxSample())
	stored := meta.find(maxvalChunk)
	if len(stored) != 2 {
		return m.Pix(), full
	}
	maxval = int64(be.Uint16(stored))
	needsTwoBytes := maxval > math.MaxUint8
	if maxval == 0 || needsTwoBytes != (m.Depth == 16) {
		return m.Pix(), full
	}

	pix = make([]byte, len(m.Pix()))
	for i := range len(pix) / m.sampleSize() {
		wide := int64(m.sample(m.Pix(), i))
		narrow := rescale(wide, full, maxval)
		if rescale(narrow, maxval, full) != wide {
			return m.Pix(), full
		}
		m.setSample(pix, i, uint16(narrow))
	}
	return pix, maxval
}
