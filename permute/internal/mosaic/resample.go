package mosaic

import (
	"math"

	"example.com/scramble/internal/resample"
)

const taps = 2 * resample.Lobes

// A tap says how one line of the restored picture is mixed from lines of the image.
type tap struct {
	line    int // of the picture
	from    [taps]int
	weights [taps]float32
}

// A resampler holds one core's working space.
type resampler struct {
	columns, rows []tap
	across        []float32 // the rows of a piece, resampled along X
}

// A course is one axis of a cell, on its way from the image back to the picture.
type course struct {
	inImage      axis
	corner       int // of the cell in the mosaic
	mirror       bool
	imageLength  int
	start        int // of the cell in the original picture
	length       int // of the original picture
	outputLength int
}

// appendTaps appends a tap for each line of the output whose middle lies in the cell.
func (l Layout) appendTaps(list []tap, c course) []tap {
	perLine := float64(c.length) / float64(c.outputLength)
	firstLine := func(position int) int { return min(int(math.Ceil(float64(position)/perLine-0.5)), c.outputLength) }

	// Only the inner half of the margin is trusted. Lines beyond it are mirrored
	// back, since they have mixed with a stranger.
	trusted := float64(l.margin) / 2
	lowest := int(math.Ceil(c.inImage.at(float64(c.corner)-trusted) - 0.5))
	highest := int(math.Floor(c.inImage.at(float64(c.corner+l.cell)+trusted) - 0.5))
	count := max(highest-lowest+1, 1)

	for line := firstLine(c.start); line < firstLine(c.start+l.cell); line++ {
		inCell := (float64(line)+0.5)*perLine - float64(c.start)
		if c.mirror {
			inCell = float64(l.cell) - inCell
		}
		centre := c.inImage.at(float64(c.corner)+inCell) - 0.5

		t := tap{line: line}
		var total float32
		for k := range taps {
			from := int(math.Floor(centre)) - resample.Lobes + 1 + k
			t.weights[k] = float32(resample.Lanczos.Weight(float64(from) - centre))
			total += t.weights[k]
			t.from[k] = min(max(lowest+reflect(from-lowest, count), 0), c.imageLength-1)
		}
		for k := range taps {
			t.weights[k] /= total
		}
		list = append(list, t)
	}
	return list
}

// resamplePiece fills a cell's part of the picture. Both images have 8-bit samples.
func (s Location) resamplePiece(picture, mosaic view, place int, piece Piece, r *resampler) {
	mosaic, corner := s.posed(mosaic, place, piece.Pose)
	alongX, alongY := s.axes(piece.Pose)
	cell := s.cellCorner(piece.Cell)
	r.columns = s.appendTaps(r.columns[:0], course{
		inImage: alongX, corner: corner.X, mirror: piece.Pose&mirrorX != 0, imageLength: mosaic.width,
		start: cell.X, length: s.long, outputLength: picture.width,
	})
	r.rows = s.appendTaps(r.rows[:0], course{
		inImage: alongY, corner: corner.Y, mirror: piece.Pose&mirrorY != 0, imageLength: mosaic.height,
		start: cell.Y, length: s.short, outputLength: picture.height,
	})
	firstRow := r.resampleAcross(mosaic)
	r.resampleDown(picture, firstRow, picture.mask(piece.Pose))
}

// resampleAcross fills r.across from the rows that r.rows needs, and returns the first of them.
func (r *resampler) resampleAcross(mosaic view) (firstRow int) {
	firstRow, lastRow := mosaic.height, -1
	for _, t := range r.rows {
		for _, y := range t.from {
			firstRow = min(firstRow, y)
			lastRow = max(lastRow, y)
		}
	}
	r.across = r.across[:0]
	for y := firstRow; y <= lastRow; y++ {
		row := mosaic.pix[y*mosaic.stepY:]
		for i := range r.columns {
			t := &r.columns[i]
			for channel := range mosaic.pixelSize {
				var sum float32
				for k := range taps {
					sum += t.weights[k] * float32(row[t.from[k]*mosaic.stepX+channel])
				}
				r.across = append(r.across, sum)
			}
		}
	}
	return firstRow
}

func (r *resampler) resampleDown(picture view, firstRow int, mask []byte) {
	rowLength := len(r.columns) * len(mask)
	for _, t := range r.rows {
		var sources [taps][]float32
		for k, y := range t.from {
			sources[k] = r.across[(y-firstRow)*rowLength:][:rowLength]
		}
		sample := 0
		for i := range r.columns {
			pixel := picture.pix[picture.offset(r.columns[i].line, t.line):]
			for channel, flip := range mask {
				var sum float32
				for k := range taps {
					sum += t.weights[k] * sources[k][sample]
				}
				pixel[channel] = toSample(sum) ^ flip
				sample++
			}
		}
	}
}
