package analysis

import (
	"encoding/binary"
	"fmt"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/picture"
)

// A plane is one channel's samples, row by row.
type plane struct {
	name          string
	width, height int
	peak          int // F, the largest possible sample
	samples       []uint16
}

func (p plane) row(y int) []uint16 {
	return p.samples[y*p.width:][:p.width]
}

// planes splits an image into its channels. The image must have no palette,
// and 8 or 16 bits a sample.
func planes(m *imgio.Image) []plane {
	names := []string{"gray", "alpha"}
	if m.Color.Channels() > len(names) {
		names = []string{"red", "green", "blue", "alpha"}
	}
	list := make([]plane, m.Color.Channels())
	for channel := range list {
		list[channel] = plane{
			name:    names[channel],
			width:   m.Width,
			height:  m.Height,
			peak:    1<<m.Depth - 1,
			samples: samplesOf(m, channel),
		}
	}
	return list
}

func samplesOf(m *imgio.Image, channel int) []uint16 {
	samples := make([]uint16, m.Width*m.Height)
	pix := m.Pix()
	size := m.PixelSize()
	if m.Depth == 8 {
		for i := range samples {
			samples[i] = uint16(pix[i*size+channel])
		}
		return samples
	}
	for i := range samples {
		samples[i] = binary.BigEndian.Uint16(pix[i*size+2*channel:])
	}
	return samples
}

// byChannel applies measure to each channel of two images, in a layout that holds both.
func byChannel[T any](a, b *imgio.Image, measure func(a, b plane) T) ([]T, error) {
	if a.Width != b.Width || a.Height != b.Height {
		return nil, fmt.Errorf("the images differ in size: %d×%d and %d×%d",
			a.Width, a.Height, b.Width, b.Height)
	}
	a, b = picture.Alike(a, b)
	planesA, planesB := planes(a), planes(b)
	results := make([]T, len(planesA))
	for channel := range results {
		results[channel] = measure(planesA[channel], planesB[channel])
	}
	return results, nil
}
