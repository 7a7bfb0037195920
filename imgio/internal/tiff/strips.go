package tiff

import (
	"bytes"

	"github.com/klauspost/compress/zlib"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/parallel"
)

// A stripWriter turns an image's rows into the bytes that a TIFF stores. It takes a
// row at a time, so that the pixels are never held twice.
type stripWriter struct {
	image       *raster.Image
	layout      raster.Layout // in the file
	swap        bool          // the low byte of each sample comes first
	differences bool          // each sample is stored less the one on its left (section 14)
}

// writeRows writes the rows from top up to bottom.
func (s stripWriter) writeRows(out *codec.Output, top, bottom int) {
	m := s.image
	sameLayout := m.SameLayout(s.layout)
	if sameLayout && s.layout.Depth >= 8 && !s.swap && !s.differences {
		out.Put(m.Pix()[top*m.Stride() : bottom*m.Stride()])
		return
	}

	convert := raster.ConverterFor(m.Layout, s.layout)
	samples := make([]byte, m.Width*s.layout.PixelSize())
	stored := make([]byte, s.layout.PackedSize(m.Width))
	for y := top; y < bottom && out.Err == nil; y++ {
		if sameLayout {
			copy(samples, m.Row(y))
		} else {
			convert(samples, m.Row(y))
		}
		if s.differences {
			takeDifferences(samples, &s.layout)
		}
		if s.swap {
			raw.SwapBytes(samples)
		}
		raw.Pack(stored, samples, s.layout.Depth)
		out.Put(stored)
	}
}

// takeDifferences goes from the right, so that each sample's neighbour is still unchanged.
func takeDifferences(row []byte, l *raster.Layout) {
	channels := l.Color.Channels()
	for i := len(row)/l.SampleSize() - 1; i >= channels; i-- {
		l.SetSample(row, i, l.Sample(row, i)-l.Sample(row, i-channels))
	}
}

// deflateStrips returns the image as strips of so many rows, compressed on all cores.
func (s stripWriter) deflateStrips(rows, jobs int) ([][]byte, error) {
	height := s.image.Height
	strips := make([][]byte, raw.CeilDiv(height, rows))
	err := parallel.Workers(jobs, len(strips), func() parallel.Worker {
		var out bytes.Buffer
		deflater := zlib.NewWriter(&out)
		return func(i int) error {
			out.Reset()
			deflater.Reset(&out)
			s.writeRows(&codec.Output{W: deflater}, i*rows, min((i+1)*rows, height))
			err := deflater.Close() // it reports any earlier write's error too
			strips[i] = bytes.Clone(out.Bytes())
			return err
		}
	})
	return strips, err
}
