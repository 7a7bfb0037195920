package imgio

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/jpeg"
)

// The parts of a JPEG that only package jpeg reads (T.81, table B.1).
const (
	markerBaseline = 0xc0
	markerHuffman  = 0xc4
	markerEnd      = 0xd9
	markerScan     = 0xda

	segmentHeadSize = markerSize + 2 // and the length
)

// flatJPEG builds a baseline JPEG of one pixel, with a component for each sample.
// A block that has only its DC coefficient decodes to that sample exactly.
func flatJPEG(samples ...byte) []byte {
	const notSubsampled = 0x11
	return sampledJPEG(bytes.Repeat([]byte{notSubsampled}, len(samples)), samples)
}

// sampledJPEG is flatJPEG with a byte of sampling factors for each component.
func sampledJPEG(factors, samples []byte) []byte {
	const sameAgain = " 0000 0" // a block whose DC coefficient is that of the one before
	const markerQuantisation = 0xdb
	frame := []byte{8, 0, 1, 0, 1, byte(len(samples))}
	scan := []byte{byte(len(samples))}
	var bits string
	for i, sample := range samples {
		id := byte(i + 1)
		frame = append(frame, id, factors[i], 0) // with table 0
		scan = append(scan, id, 0)
		blocks := int(factors[i]>>4) * int(factors[i]&0x0f)
		bits += flatBlock(int(sample)-128) + strings.Repeat(sameAgain, blocks-1)
	}
	scan = append(scan, 0, 63, 0) // all the coefficients

	// Dividing by 8 makes the DC coefficient the block's mean.
	quantisation := append([]byte{0}, bytes.Repeat([]byte{8}, 64)...)

	// The DC codes are the sizes 0 to 8 in four bits. The one AC code, 0, ends a block.
	dcCounts := [16]byte{3: 9}
	acCounts := [16]byte{0: 1}
	dcTable := slices.Concat([]byte{0x00}, dcCounts[:], []byte{0, 1, 2, 3, 4, 5, 6, 7, 8})
	acTable := slices.Concat([]byte{0x10}, acCounts[:], []byte{0})

	file := []byte{markerPrefix, markerStart}
	file = jpeg.AppendSegment(file, markerQuantisation, quantisation)
	file = jpeg.AppendSegment(file, markerBaseline, frame)
	file = jpeg.AppendSegment(file, markerHuffman, dcTable, acTable)
	file = jpeg.AppendSegment(file, markerScan, scan)
	file = append(file, bytes.ReplaceAll(fromBits(bits), []byte{0xff}, []byte{0xff, 0})...)
	return append(file, markerPrefix, markerEnd)
}

// flatBlock codes a block with a DC coefficient that is not 0, and no other
// (T.81, section F.1.2).
func flatBlock(dc int) string {
	size := len(fmt.Sprintf("%b", max(dc, -dc)))
	if dc < 0 {
		dc += 1<<size - 1
	}
	return fmt.Sprintf("%04b %0*b 0", size, size, dc)
}

// withSegment returns a JPEG with one more segment, before all its others.
func withSegment(file []byte, marker byte, body string) []byte {
	return slices.Concat(file[:markerSize], jpeg.AppendSegment(nil, marker, []byte(body)), file[markerSize:])
}

func TestJPEGInYCbCr(t *testing.T) {
	checkPixels(t, decoded(t, flatJPEG(100, 148, 98)), "rgb8", []byte{58, 115, 135})
}

func TestJPEGWithFractionalSampling(t *testing.T) {
	file := sampledJPEG([]byte{0x31, 0x21, 0x12}, []byte{100, 148, 98})
	checkPixels(t, decoded(t, file), "rgb8", []byte{58, 115, 135})
}

func TestJPEGInCMYK(t *testing.T) {
	// Adobe's files store 255 for no ink.
	file := withSegment(flatJPEG(255, 0, 200, 204), markerAdobe, adobeRGB)
	file = withSegment(file, markerProfile, profilePrefix+"\x01\x01a printer's profile")
	var notes noteList
	m := decodedWith(t, file, &DecodeOptions{Note: notes.add})
	checkPixels(t, m, "rgb8", []byte{204, 0, 160})
	if m.Meta.Profile() != nil || !notes.mention("converted CMYK") {
		t.Errorf("the profile is %q, and the notes are %q", m.Meta.Profile(), notes)
	}
}

func TestJPEGWithEmbeddedPictures(t *testing.T) {
	const (
		tagEntries  = 0xb002
		indexOffset = markerSize + segmentHeadSize + len(picturesPrefix)
	)
	mainPicture := func(secondAt int) []byte {
		entries := make([]byte, 2*16)
		be.PutUint32(entries[16+4:], uint32(len(flatJPEG(20))))
		be.PutUint32(entries[16+8:], uint32(secondAt-indexOffset))
		index := meta.Directory{Order: be}
		index.SetBytes(tagEntries, meta.TypeUndefined, entries)
		return withSegment(flatJPEG(10), markerProfile, picturesPrefix+string(index.AsEXIF()))
	}
	mainSize := len(mainPicture(0))
	file := append(mainPicture(mainSize), flatJPEG(20)...)

	m := decoded(t, file)
	checkPixels(t, m, "gray8", []byte{10})
	checkLost(t, m, "the JPEG's other picture")
	checkPixels(t, decodedWith(t, file, &DecodeOptions{Frame: 2}), "gray8", []byte{20})
}

func TestJPEGRefusals(t *testing.T) {
	const markerArithmetic = 0xc9
	file := bytes.Replace(flatJPEG(10), []byte{markerPrefix, markerBaseline}, []byte{markerPrefix, markerArithmetic}, 1)
	checkRefused(t, file, ErrUnsupported, "arithmetic-coded")
}

func TestColourIsNotSmoothedAcrossTiles(t *testing.T) {
	// A blue tile lies among three grey ones.
	grey := []byte{100, 100, 100}
	m := New(32, 32, raster.RGB8)
	copy(m.Pix(), bytes.Repeat(grey, 32*32))
	for y := range 16 {
		copy(m.Row(y), bytes.Repeat([]byte{0, 0, 255}, 16))
	}
	file := encoded(t, m, &EncodeOptions{Format: JPEG, Lossy: true, Quality: 100})

	smoothed := decoded(t, file)
	tiled := decodedWith(t, file, &DecodeOptions{Tiled: true})
	for _, beside := range []image.Point{{X: 16, Y: 5}, {X: 5, Y: 16}, {X: 16, Y: 16}} {
		if got := smoothed.Row(beside.Y)[3*beside.X:][:3]; bytes.Equal(got, grey) {
			t.Errorf("smoothed, the pixel at %v has no blue in it", beside)
		}
		if got := tiled.Row(beside.Y)[3*beside.X:][:3]; !bytes.Equal(got, grey) {
			t.Errorf("tiled, the pixel at %v is %v", beside, got)
		}
	}
}
