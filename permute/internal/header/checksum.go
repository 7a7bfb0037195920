// Frozen: this file defines "The checksum" of docs/format.md.

package header

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/internal/parallel"
)

// Checksum identifies the picture and not the way it is stored, since editors
// change a file's colour type, palette and depth as they see fit. Each row is
// reduced to the fewest bytes that hold it; the rows' CRCs are then hashed.
// That finds accidents at the speed of memory. It is no defence against forgery.
func Checksum(m *imgio.Image, jobs int) string {
	// The bounds on a job's rows keep a small image on one core, and the summaries
	// of a very tall one out of memory.
	const leastRows, mostRows = 256, 1 << 16
	jobs = parallel.Jobs(jobs)
	rowsPerJob := min(max(m.Height/jobs+1, leastRows), mostRows)
	stride := m.Stride()

	hash := sha256.New()
	shares := make([][]byte, jobs) // the rows of each job
	summaries := make([][]byte, jobs)
	for _, frame := range m.Frames {
		for rest := frame.Pix; len(rest) > 0; {
			for job := range shares {
				shares[job] = rest[:min(rowsPerJob, len(rest)/stride)*stride]
				rest = rest[len(shares[job]):]
			}
			parallel.Each(jobs, jobs, func(job int) { summaries[job] = summarize(summaries[job][:0], shares[job], m) })
			for _, part := range summaries {
				hash.Write(part)
			}
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:DigestSize])
}

// BlockChecksum is the checksum of a JPEG that has stayed one.
func BlockChecksum(blocks *jpeg.Coefficients) string {
	sum := blocks.Checksum()
	return hex.EncodeToString(sum[:DigestSize])
}

// summarize appends, for each row of pix, a byte for its form and four for its CRC.
// The rows are those of m, and are expanded a few at a time to save memory.
func summarize(dst, pix []byte, m *imgio.Image) []byte {
	const bytesAtATime = 1 << 16
	stride := m.Stride()
	var scratch []byte
	for rows := range slices.Chunk(pix, max(bytesAtATime/stride, 1)*stride) {
		part := raster.Of(m.Width, len(rows)/stride, m.Layout, rows).Expand()

		for samples := range slices.Chunk(part.Pix(), m.Width*part.PixelSize()) {
			scratch = slices.Grow(scratch, len(samples))
			r := row{pix: samples, sampleSize: part.Depth / 8, channels: part.Color.Channels()}
			reduced := r.reduce(scratch[:len(samples)])

			dst = append(dst, byte(16*reduced.sampleSize+reduced.channels))
			dst = binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(reduced.pix))
		}
	}
	return dst
}

const red, green, blue = 0, 1, 2 // the channels of a colour pixel

// A row is one row of pixels, with no palette.
type row struct {
	pix        []byte
	sampleSize int // 1 or 2 bytes
	channels   int // grey; grey and alpha; red, green and blue; or those and alpha
}

func (r row) pixelSize() int { return r.sampleSize * r.channels }

// reduce drops the low bytes if they repeat the high ones, green and blue if they
// repeat red, and alpha if it is opaque. If it drops any, the result is in scratch.
func (r row) reduce(scratch []byte) row {
	hasColour := r.channels >= 3
	hasAlpha := r.channels%2 == 0
	alpha := r.channels - 1

	kept := make([]int, 0, 4)
	kept = append(kept, red)
	if hasColour && !r.isGrey() {
		kept = append(kept, green, blue)
	}
	if hasAlpha && !r.channelFull(alpha) {
		kept = append(kept, alpha)
	}
	reduced := row{sampleSize: r.sampleSize, channels: len(kept)}
	if r.sampleSize == 2 && equalInEveryGroup(r.pix, 2, 0, 1) {
		reduced.sampleSize = 1
	}
	if reduced.pixelSize() == r.pixelSize() {
		return r
	}

	// Each pass copies one byte of every pixel, which is quicker than a pixel at a time.
	fromStep, toStep := r.pixelSize(), reduced.pixelSize()
	reduced.pix = scratch[:len(r.pix)/fromStep*toStep]
	for place, channel := range kept {
		for k := range reduced.sampleSize {
			to := place*reduced.sampleSize + k
			for from := channel*r.sampleSize + k; from < len(r.pix); from += fromStep {
				scratch[to] = r.pix[from]
				to += toStep
			}
		}
	}
	return reduced
}

// isGrey reports whether green and blue repeat red in every pixel.
func (r row) isGrey() bool {
	for _, other := range []int{green, blue} {
		for k := range r.sampleSize {
			if !equalInEveryGroup(r.pix, r.pixelSize(), red*r.sampleSize+k, other*r.sampleSize+k) {
				return false
			}
		}
	}
	return true
}

// channelFull reports whether a channel has its largest value in every pixel.
func (r row) channelFull(channel int) bool {
	step := r.pixelSize()
	for k := range r.sampleSize {
		for i := channel*r.sampleSize + k; i < len(r.pix); i += step {
			if r.pix[i] != 0xff {
				return false
			}
		}
	}
	return true
}

// equalInEveryGroup cuts data into groups of so many bytes, and reports whether
// bytes a and b of each group are equal.
func equalInEveryGroup(data []byte, groupSize, a, b int) bool {
	for i := 0; i < len(data); i += groupSize {
		if data[i+a] != data[i+b] {
			return false
		}
	}
	return true
}

// ChangeIn says how m differs from the image that the header was written for.
// It returns "" if it finds no difference.
func (h Header) ChangeIn(m *imgio.Image, jobs int) string {
	switch {
	case m.Width != h.Width || m.Height != h.Height:
		return fmt.Sprintf("resized or cropped from %d×%d to %d×%d", h.Width, h.Height, m.Width, m.Height)
	case len(m.Frames) != h.Frames:
		return fmt.Sprintf("cut from %d frames to %d", h.Frames, len(m.Frames))
	case h.Checksum != "" && Checksum(m, jobs) != h.Checksum:
		return "edited or damaged"
	}
	return ""
}
