// Frozen: this file defines the option "per-channel" of docs/format.md.

package permute

import (
	"context"
	"slices"

	"example.com/scramble/internal/parallel"
	"example.com/scramble/knight"
)

const colourChannels = 3

// channel returns the key of one colour channel. Its tours, if it has any, begin one
// further on for each channel, so that the channels do not all take the same.
func (k Key) channel(number int) Key {
	child := k.Child("channel", number)
	secret := child.held()
	if secret.tours != nil {
		first := number % len(secret.tours)
		secret.tours = slices.Concat(secret.tours[first:], secret.tours[:first])
	}
	return child.with(secret)
}

// buildChannels builds the stages once for each channel. The parts are the first's.
func buildChannels(ctx context.Context, key Key, scheme Scheme, size knight.Board) ([]move, []Part, error) {
	var m channelsMove
	var parts [colourChannels][]Part
	err := parallel.Try(colourChannels, colourChannels, func(channel int) (err error) {
		m[channel], parts[channel], err = buildStages(ctx, key.channel(channel), scheme, size)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	return []move{m}, parts[0], nil
}

// A channelsMove holds the moves of red, green and blue. Grey takes those of red, and
// alpha travels with either.
type channelsMove [colourChannels][]move

func (m channelsMove) run(c *canvas) {
	colourSize := c.PixelSize - c.AlphaSize
	channels := 1
	if colourSize%colourChannels == 0 {
		channels = colourChannels
	}
	sampleSize := colourSize / channels

	for channel := range channels {
		// These are the places in a pixel of the bytes that move together.
		var offsets []int
		for i := range sampleSize {
			offsets = append(offsets, channel*sampleSize+i)
		}
		alphaSize := 0
		if channel == 0 {
			alphaSize = c.AlphaSize
		}
		for i := range alphaSize {
			offsets = append(offsets, colourSize+i)
		}
		c.runOnPlane(m[channel], offsets, alphaSize)
	}
}

// runOnPlane copies some bytes of each pixel into an image of their own, moves that, and
// copies them back.
func (c *canvas) runOnPlane(moves []move, offsets []int, alphaSize int) {
	size := len(offsets)
	plane := *c
	plane.Raster = Raster{Pix: make([]byte, size*c.Area()), PixelSize: size, AlphaSize: alphaSize}
	plane.kernel = kernelFor(size)

	c.parallel(c.Area(), func(lo, hi int) {
		for i, offset := range offsets {
			for pixel := lo; pixel < hi; pixel++ {
				plane.Pix[pixel*size+i] = c.Pix[pixel*c.PixelSize+offset]
			}
		}
	})
	for _, m := range inOrder(moves, c.inverse) {
		m.run(&plane)
	}
	c.parallel(c.Area(), func(lo, hi int) {
		for i, offset := range offsets {
			for pixel := lo; pixel < hi; pixel++ {
				c.Pix[pixel*c.PixelSize+offset] = plane.Pix[pixel*size+i]
			}
		}
	})
}
