// Frozen: this file defines "The recipe" of docs/format.md.

package jpeg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/flate"
)

// A recipe holds all of a file that its blocks do not tell:
//
//   - its skeleton, which is the file with each scan's coded data cut out;
//   - the padding blocks;
//   - a patch for each interval that our coder would not write byte for byte.
//
// A patch replaces the interval from the first byte that differs. For most files
// there is none, and for other filling bits or stray bytes it is a few bytes long.

// Recipe returns what [Coefficients.Rebuild] needs to write this very file from
// c, its coefficients. That includes all metadata and whatever follows the picture.
//
// It also returns how many bytes of coded data the recipe has to hold as they
// are, because the file's encoder made unusual choices.
func (f *File) Recipe(c *Coefficients, jobs int) (recipe []byte, verbatim int, err error) {
	if !c.sameShape(&f.Frame) || c.Planes[0].padding == nil {
		return nil, 0, errors.New("the coefficients are not those that were read from the file")
	}
	var skeleton []byte
	kept := 0
	for _, s := range f.scans {
		skeleton = append(skeleton, f.data[kept:s.data.start]...)
		kept = s.data.end
	}
	skeleton = append(skeleton, f.data[kept:]...)

	// Coding from the skeleton, as Rebuild will, leaves no room for the two to disagree.
	outline, err := c.parseSkeleton(skeleton)
	if err != nil {
		return nil, 0, err
	}
	plain := appendCounted(nil, skeleton)
	plain = c.appendPadding(plain)

	// A lone scan's header comes before the cut, so a recoder has had the same as the skeleton's.
	recoded := c.recoded
	if recoded == nil {
		recoded = c.encodeScans(outline.scans, jobs)
	}
	unpatched := 0 // intervals since the last patch
	for i, intervals := range recoded {
		for k, ours := range intervals {
			theirs := f.intervalWithMarker(f.scans[i], k)
			if bytes.Equal(ours, theirs) {
				unpatched++
				continue
			}
			same := commonPrefix(ours, theirs)
			plain = binary.AppendUvarint(plain, uint64(unpatched))
			plain = binary.AppendUvarint(plain, uint64(len(ours)-same))
			plain = appendCounted(plain, theirs[same:])
			verbatim += len(theirs) - same
			unpatched = 0
		}
	}

	return c.pack(plain), verbatim, nil
}

func (f *Frame) pack(plain []byte) []byte {
	// No step can fail: the level is valid, and a Buffer takes everything.
	var packed bytes.Buffer
	w, _ := flate.NewWriterDict(&packed, flate.BestCompression, f.dictionary())
	_, _ = w.Write(plain)
	_ = w.Close()
	return packed.Bytes()
}

// intervalWithMarker returns the bytes from the start of an interval to that of
// the next, or to the end of the scan's data.
func (f *File) intervalWithMarker(s *scan, interval int) []byte {
	end := s.data.end
	if interval+1 < len(s.intervals) {
		end = s.intervals[interval+1].start
	}
	return f.data[s.intervals[interval].start:end]
}

func commonPrefix(a, b []byte) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

var errRecipe = malformed("its recipe does not fit its blocks")

// Rebuild returns the file that a recipe was made from, if c has its blocks. It
// does not check that: other blocks give another file, which may be no valid JPEG.
// A recipe that unpacks to more than limit bytes is an error.
func (c *Coefficients) Rebuild(recipe []byte, limit int64, jobs int) ([]byte, error) {
	unpacking := flate.NewReaderDict(bytes.NewReader(recipe), c.dictionary())
	plain, err := io.ReadAll(io.LimitReader(unpacking, limit+1))
	if err != nil || int64(len(plain)) > limit {
		return nil, errRecipe
	}
	r := &recipeReader{unread: plain}
	skeleton := r.counted()
	outline, err := c.parseSkeleton(skeleton)
	if err != nil {
		return nil, err
	}
	padded := c.withPadding(r)
	if r.failed {
		return nil, errRecipe
	}

	var parts [][]byte
	kept := 0
	unpatched := r.untilNextPatch()
	for i, intervals := range padded.encodeScans(outline.scans, jobs) {
		start := outline.scans[i].data.start
		parts = append(parts, skeleton[kept:start])
		kept = start

		for _, ours := range intervals {
			if unpatched > 0 {
				unpatched--
				parts = append(parts, ours)
				continue
			}
			same := len(ours) - int(r.number(uint64(len(ours))))
			parts = append(parts, ours[:same], r.counted())
			unpatched = r.untilNextPatch()
		}
	}
	if r.failed {
		return nil, errRecipe
	}
	return slices.Concat(append(parts, skeleton[kept:])...), nil
}

func (c *Coefficients) parseSkeleton(skeleton []byte) (*File, error) {
	outline, err := parseMarkers(skeleton)
	if err != nil || !outline.sameShape(&c.Frame) {
		return nil, errRecipe
	}
	return outline, nil
}

// dictionary returns bytes that most skeletons hold, for deflate to refer to. In a
// small file they are a tenth of the whole.
func (f *Frame) dictionary() []byte {
	var dictionary []byte
	standard := [][]*huffmanTable{{standardLumaDC, standardLumaAC}, {standardChromaDC, standardChromaAC}}
	for number, pair := range standard {
		for class, table := range pair {
			dictionary = AppendSegment(dictionary, markerHuffman, table.appendDefinition(nil, class, number))
		}
	}
	for number, c := range f.components {
		dictionary = AppendSegment(dictionary, markerQuant, c.appendQuant(nil, number))
	}
	return dictionary
}

// eachPadding visits the padding blocks of every plane in the order of a scan of
// all components, each with the DC of the block before it. Encoders mostly repeat that.
func (c *Coefficients) eachPadding(visit func(b *looseBlock, dcBefore int16)) {
	for i, component := range c.components {
		p := &c.Planes[i]
		h, v := component.h, component.v
		for mcuY := range c.mcuRows {
			// Only the last row and the last column of MCUs have any.
			firstX := c.mcuColumns - 1
			if mcuY == c.mcuRows-1 {
				firstX = 0
			}
			for mcuX := firstX; mcuX < c.mcuColumns; mcuX++ {
				var dc int16 // the first block of an MCU is never padding, and sets it
				for k := range h * v {
					x, y := mcuX*h+k%h, mcuY*v+k/h
					if p.isReal(x, y) {
						dc = p.DC[y*p.Columns+x]
						continue
					}
					b := p.paddingAt(x, y)
					visit(b, dc)
					dc = b.dc
				}
			}
		}
	}
}

func (c *Coefficients) appendPadding(dst []byte) []byte {
	c.eachPadding(func(b *looseBlock, dcBefore int16) {
		dst = binary.AppendUvarint(dst, uint64(uint16(b.dc-dcBefore)))
		for _, t := range b.ac {
			dst = binary.AppendUvarint(dst, uint64(t))
		}
	})
	return dst
}

// withPadding returns c with the padding blocks of a recipe.
func (c *Coefficients) withPadding(r *recipeReader) *Coefficients {
	padded := &Coefficients{Frame: c.Frame, Planes: slices.Clone(c.Planes)}
	for i, component := range c.components {
		padded.Planes[i].padding = c.newPadding(component)
	}
	padded.eachPadding(func(b *looseBlock, dcBefore int16) {
		b.dc = dcBefore + int16(r.number(math.MaxUint16))
		for next := uint(1); next < blockSize; {
			t := token(r.number(math.MaxUint16))
			b.ac = append(b.ac, t)
			if t == endToken {
				break
			}
			next += t.run() + 1
		}
	})
	return padded
}

// appendCounted appends some bytes after their number.
func appendCounted(dst, data []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(data))), data...)
}

// A recipeReader gives zeros once it has failed, so that one check at the end will do.
type recipeReader struct {
	unread []byte
	failed bool
}

func (r *recipeReader) number(most uint64) uint64 {
	n, size := binary.Uvarint(r.unread)
	if size <= 0 || n > most {
		*r = recipeReader{failed: true}
		return 0
	}
	r.unread = r.unread[size:]
	return n
}

func (r *recipeReader) counted() []byte {
	n := r.number(math.MaxUint64)
	if n > uint64(len(r.unread)) {
		*r = recipeReader{failed: true}
		return nil
	}
	data := r.unread[:n]
	r.unread = r.unread[n:]
	return data
}

// untilNextPatch returns how many intervals come before the next one with a patch.
func (r *recipeReader) untilNextPatch() uint64 {
	if len(r.unread) == 0 {
		return math.MaxUint64
	}
	return r.number(math.MaxUint64)
}
