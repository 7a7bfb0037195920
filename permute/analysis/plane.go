package analysis

import (
	"fmt"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/parallel"
	"example.com/scramble/permute/internal/picture"
)

const alphaChannel, allChannels = "alpha", "all"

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
	names := []string{"gray", alphaChannel}
	if m.Color.Channels() > len(names) {
		names = []string{"red", "green", "blue", alphaChannel}
	}
	return inParallel(upTo(m.Color.Channels()), func(channel int) plane {
		samples := make([]uint16, m.Width*m.Height)
		pix, channels := m.Pix(), m.Color.Channels()
		for i := range samples {
			samples[i] = m.Sample(pix, i*channels+channel)
		}
		return plane{name: names[channel], width: m.Width, height: m.Height, peak: 1<<m.Depth - 1, samples: samples}
	})
}

// byChannel applies measure to each channel of two images, in a layout that holds both.
func byChannel[T any](a, b *imgio.Image, measure func(a, b plane) T) ([]T, error) {
	if a.Width != b.Width || a.Height != b.Height {
		return nil, fmt.Errorf("the images differ in size: %d×%d and %d×%d",
			a.Width, a.Height, b.Width, b.Height)
	}
	a, b = picture.Alike(picture.Bare(a), picture.Bare(b))
	planesA, planesB := planes(a), planes(b)
	return inParallel(upTo(len(planesA)), func(channel int) T {
		return measure(planesA[channel], planesB[channel])
	}), nil
}

// inParallel applies work to each of a few items, on all cores. The results keep the items'
// order, so no sum of them depends on the number of cores.
func inParallel[Item, Result any](items []Item, work func(Item) Result) []Result {
	results := make([]Result, len(items))
	parallel.Each(len(items), len(items), func(i int) { results[i] = work(items[i]) })
	return results
}

// upTo returns the numbers from 0 to n-1.
func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
