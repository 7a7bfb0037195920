package pixels

import (
	"hash/crc32"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// A sample is enough of a picture to tell afterwards whether a scheme hid it.
// Scrambling overwrites the pixels, and a whole copy would cost too much.
type sample struct {
	solid   bool
	crc     uint32 // of the first frame
	colours []color.NRGBA64
}

func sampleOf(m *imgio.Image) sample {
	const count = 2048
	s := sample{solid: m.Solid(), crc: crc32.ChecksumIEEE(m.Pix())}

	// Every sample of one size takes the same pixels.
	rng := rand.New(rand.NewPCG(0, 0))
	for range count {
		s.colours = append(s.colours, m.ColorAt(m.Pix(), rng.IntN(m.Width*m.Height)))
	}
	return s
}

// samplesOf returns a sample of each region, or with none of the whole picture.
func samplesOf(m *imgio.Image, regions rects.List) []sample {
	var samples []sample
	for _, part := range regions.Parts(m) {
		samples = append(samples, sampleOf(part))
	}
	return samples
}

// An effect is what scrambling did to a picture or a region.
type effect int

const (
	wellHidden effect = iota
	stayedSolid
	nothingMoved
	nearlyAsItWas
)

func effectBetween(before, after sample) effect {
	// A picture hidden well has changed about as much as by a uniform shuffle. One
	// that has changed by less than this share of that looks the same to the eye.
	const leastChange = 0.1

	var change, changeByShuffle float64
	for i, was := range before.colours {
		unrelated := before.colours[(i+1)%len(before.colours)]
		change += looks.Distance(was, after.colours[i])
		changeByShuffle += looks.Distance(was, unrelated)
	}

	switch {
	case before.solid && after.solid && change == 0:
		return stayedSolid
	case before.crc == after.crc && change == 0:
		return nothingMoved
	case change < leastChange*changeByShuffle:
		return nearlyAsItWas
	}
	return wellHidden
}

// noteLittleHidden says so if scrambling has left the picture, or a region, much as it was.
func (c Cipher) noteLittleHidden(before []sample, scrambled *imgio.Image) {
	after := samplesOf(scrambled, c.Regions)
	if len(c.Regions) == 0 {
		c.noteOnPicture(scrambled.Size(), effectBetween(before[0], after[0]))
	} else {
		c.Job.Note(mode.NoteReadable, "a list of stages is for study: text in its regions can be read without the seed")
	}
	moves := func(stage string) bool { return stage != "xor" && stage != "diffuse" }
	if !slices.ContainsFunc(c.Scheme.Stages(), moves) && hasUnevenAlpha(scrambled) {
		c.Job.Note(mode.NoteLittleHidden, "the scheme %v leaves transparency in place, where it shows the picture",
			c.Scheme)
	}
	for i, region := range c.Regions {
		c.noteOnRegion(region, effectBetween(before[i], after[i]))
	}
}

// hasUnevenAlpha takes an image that has been expanded.
func hasUnevenAlpha(m *imgio.Image) bool {
	if !m.Color.HasAlpha() {
		return false
	}
	alphaAt := m.PixelSize() - m.Depth/8
	for _, frame := range m.Frames {
		for pixel := range slices.Chunk(frame.Pix, m.PixelSize()) {
			if pixel[alphaAt] != frame.Pix[alphaAt] {
				return true
			}
		}
	}
	return false
}

func (c Cipher) noteOnPicture(size image.Point, e effect) {
	const fewPixels = 16
	pixels := size.X * size.Y
	switch {
	case e == stayedSolid:
		c.Job.Note(mode.NoteLittleHidden, "the image is one solid colour, so it comes out unchanged")
	case pixels <= fewPixels && !c.Scheme.ChangesValues():
		c.Job.Note(mode.NoteLittleHidden, "the image has only %d pixels, so moving them hides little", pixels)
	case e == nothingMoved:
		c.Job.Note(mode.NoteLittleHidden, "nothing moved: the scheme %v leaves this %d×%d picture as it was",
			c.Scheme, size.X, size.Y)
	case e == nearlyAsItWas:
		c.Job.Note(mode.NoteLittleHidden, "the scheme %v leaves this picture nearly as it was", c.Scheme)
	}
}

func (c Cipher) noteOnRegion(region image.Rectangle, e effect) {
	const fewPixels, fewTiles = 64, 16
	name := rects.Format(region)
	switch {
	case e == stayedSolid:
		c.Job.Note(mode.NoteLittleHidden, "the region %s is one solid colour, so it comes out unchanged", name)
	case rects.Area(region) <= fewPixels && !c.Scheme.ChangesValues():
		c.Job.Note(mode.NoteLittleHidden, "the region %s has so few pixels that moving them hides little", name)
	case rects.Area(region) <= fewTiles*permute.TileSide*permute.TileSide && c.Scheme.SurvivesJPEG():
		c.Job.Note(mode.NoteLittleHidden, "the region %s has so few 16×16 tiles that moving them hides little", name)
	case e != wellHidden:
		c.Job.Note(mode.NoteLittleHidden, "the scheme %v leaves the region %s nearly as it was",
			c.Scheme, name)
	}
}
