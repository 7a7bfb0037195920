// Frozen: this file defines how a JPEG holds "Sealed regions" in docs/format.md.

package region

import (
	"bytes"
	"image"
	"iter"
	"slices"

	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
)

// A blockSurface holds a byte in each of a block's first AC coefficients, as a number from 128
// to 255 with a sign. Those all have one Huffman code, so a byte costs little more than a byte.
// Its cells are MCUs.
type blockSurface struct {
	job     mode.Job
	blocks  *jpeg.Coefficients
	changed [][]*jpeg.Block // for each plane; nil where a block is as in blocks

	// orientation travels with each region, since stripping takes it from the file.
	orientation jpegfile.Orientation
}

// fills are the numbers of bytes that a region's blocks may hold each. They are few, so
// that the file's size tells little of what a region held.
var fills = []int{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, fullBlock}

// fullBlock is what a group's first block always holds, so that the marker lies whole in it.
const fullBlock = len(jpeg.Block{}) - 1

func newBlockSurface(j mode.Job, blocks *jpeg.Coefficients, o jpegfile.Orientation) *blockSurface {
	s := &blockSurface{job: j, blocks: blocks, orientation: o}
	for _, plane := range blocks.Planes {
		s.changed = append(s.changed, make([]*jpeg.Block, len(plane.DC)))
	}
	return s
}

// A place names a block.
type place struct {
	plane int
	at    image.Point
}

func (s *blockSurface) slot(p place) **jpeg.Block {
	return &s.changed[p.plane][p.at.Y*s.blocks.Planes[p.plane].Columns+p.at.X]
}

func (s *blockSurface) block(plane int, at image.Point) jpeg.Block {
	if changed := *s.slot(place{plane, at}); changed != nil {
		return *changed
	}
	return s.blocks.Planes[plane].Block(at)
}

// result returns the picture with all that has been written or pasted.
func (s *blockSurface) result() *jpeg.Coefficients {
	return s.blocks.Redrawn(s.whole().Size(), s.job.Jobs, s.block)
}

func (s *blockSurface) whole() image.Rectangle {
	return image.Rect(0, 0, s.blocks.Width, s.blocks.Height)
}

// cellsOf returns the MCUs that some pixels touch.
func (s *blockSurface) cellsOf(pixels image.Rectangle) image.Rectangle {
	mcu := s.blocks.MCU()
	last := pixels.Max.Sub(image.Pt(1, 1))
	return image.Rect(pixels.Min.X/mcu.X, pixels.Min.Y/mcu.Y, last.X/mcu.X+1, last.Y/mcu.Y+1)
}

func (s *blockSurface) pixelsOf(cells image.Rectangle) image.Rectangle {
	mcu := s.blocks.MCU()
	all := image.Rect(cells.Min.X*mcu.X, cells.Min.Y*mcu.Y, cells.Max.X*mcu.X, cells.Max.Y*mcu.Y)
	return all.Intersect(s.whole())
}

func (s *blockSurface) size() image.Point { return s.cellsOf(s.whole()).Size() }

func (s *blockSurface) still() surface { return s }

func (s *blockSurface) labelCells() int { return 2 }

// places yields the blocks of some MCUs in the order of a scan, without padding.
func (s *blockSurface) places(cells iter.Seq[image.Point]) iter.Seq[place] {
	return func(yield func(place) bool) {
		for cell := range cells {
			mcu := image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))}
			for plane, grid := range s.blocks.Grids(s.pixelsOf(mcu)) {
				for at := range cellsIn(grid) {
					if !yield(place{plane, at}) {
						return
					}
				}
			}
		}
	}
}

func (s *blockSurface) cutOut(g group) ([]byte, error) {
	bounds := s.pixelsOf(g.bounds())
	grids := s.blocks.Grids(bounds)
	inGroup := map[place]bool{}
	for p := range s.places(g.cells()) {
		inGroup[p] = true
	}
	part := s.blocks.Redrawn(bounds.Size(), s.job.Jobs, func(plane int, at image.Point) jpeg.Block {
		at = at.Add(grids[plane].Min)
		if !inGroup[place{plane, at}] { // What lies between the rectangles would only take room.
			return jpeg.Block{}
		}
		return s.block(plane, at)
	})
	return jpegfile.Encode(s.job, part, s.orientation.Segments()), nil
}

func (s *blockSurface) paste(g group, file []byte, _ bool) error {
	f, err := jpegfile.Read(s.job, file)
	if err != nil {
		return err
	}
	part := f.Blocks
	grids := s.blocks.Grids(s.pixelsOf(g.bounds()))
	fits := func(grid image.Rectangle, p jpeg.Plane) bool { return grid.Size() == image.Pt(p.Columns, p.Rows) }
	if !slices.EqualFunc(grids, part.Planes, fits) {
		return errMisfit
	}
	for p := range s.places(g.cells()) {
		*s.slot(p) = new(part.Planes[p.plane].Block(p.at.Sub(grids[p.plane].Min)))
	}
	s.orientation = f.Orientation()
	return nil
}

func (s *blockSurface) countBlocks(cells iter.Seq[image.Point]) (count int) {
	for range s.places(cells) {
		count++
	}
	return count
}

func (s *blockSurface) room(cells iter.Seq[image.Point], wanted int) (size int) {
	others := s.countBlocks(cells) - 1
	for _, fill := range fills {
		if size = fullBlock + others*fill; size >= wanted {
			break
		}
	}
	return size
}

const topBit = 0x80

func (s *blockSurface) write(cells iter.Seq[image.Point], data []byte) {
	fill := (len(data) - fullBlock) / max(s.countBlocks(cells)-1, 1)
	count := fullBlock
	for p := range s.places(cells) {
		block := new(jpeg.Block)
		for i, b := range data[:count] {
			block[1+i] = int16(b | topBit)
			if b < topBit {
				block[1+i] *= -1
			}
		}
		*s.slot(p) = block
		data, count = data[count:], fill
	}
}

func (s *blockSurface) read(cells iter.Seq[image.Point]) (data []byte, whole bool) {
	for p := range s.places(cells) {
		if data, whole = appendBytes(data, s.block(p.plane, p.at)); !whole {
			break
		}
	}
	return data, whole
}

// appendBytes appends what a block holds, and reports whether write could have made it.
func appendBytes(data []byte, block jpeg.Block) ([]byte, bool) {
	count := 0
	for k, value := range block {
		magnitude := max(value, -value)
		switch {
		case value == 0:
			continue
		case k != count+1 || magnitude < topBit || magnitude > 0xff:
			return data, false
		case value < 0:
			magnitude -= topBit
		}
		data = append(data, byte(magnitude))
		count++
	}
	return data, count > 0
}

func (s *blockSurface) marks() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		first := s.blocks.Grids(s.pixelsOf(image.Rect(0, 0, 1, 1)))[0].Size() // in the first plane
		var data []byte
		for cell := range cellsIn(image.Rectangle{Max: s.size()}) {
			data, _ = appendBytes(data[:0], s.block(0, image.Pt(cell.X*first.X, cell.Y*first.Y)))
			if bytes.HasPrefix(data, []byte(marker)) && !yield(cell) {
				return
			}
		}
	}
}
