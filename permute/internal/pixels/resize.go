package pixels

import (
	"image"
	"slices"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mode"
)

// Resized scales an image back to the size at which it was scrambled.
func Resized(j mode.Job, m *imgio.Image, size image.Point, scheme permute.Scheme) (*imgio.Image, error) {
	if err := j.CheckSize("original size", size, len(m.Frames)); err != nil {
		return nil, err
	}

	// Shuffled pixels must not mix. Tiles are pieces of a picture, and want a smooth filter.
	filter := imaging.NearestNeighbor
	if scheme.SurvivesJPEG() {
		filter = imaging.Lanczos
	}

	resized := *m
	resized.Width, resized.Height = size.X, size.Y
	resized.Layout = imgio.Layout{Color: imgio.RGBA, Depth: 8}
	resized.Frames = slices.Clone(m.Frames)
	for i := range m.Frames {
		resized.Frames[i].Pix = imaging.Resize(m.Std(i), size.X, size.Y, filter).Pix
	}
	withOwnChannels, _ := resized.Convert(imgio.Layout{Color: m.Expand().Color, Depth: 8})
	return withOwnChannels, nil
}
