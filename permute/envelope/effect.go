package envelope

import (
	"hash/crc32"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// noteIgnored names the options that were asked for and have no effect.
func (o Options) noteIgnored(used permute.Scheme) {
	stages := strings.Join(used.Stages(), ",")
	for _, option := range o.Scheme.IgnoredBy(used) {
		o.note("the option %s has no effect on the scheme %s", option, stages)
	}
}

// A glimpse is enough of a picture to tell afterwards whether a scheme hid it.
// Scrambling overwrites the pixels, and a whole copy would cost too much.
type glimpse struct {
	solid   bool
	crc     uint32 // of the first frame
	colours []color.NRGBA64
}

func glimpseOf(m *imgio.Image) glimpse {
	const samples = 2048
	pixelSize := m.PixelSize()
	pixels := m.Width * m.Height

	// Every glimpse of one size takes the same pixels.
	rng := rand.New(rand.NewPCG(0, 0))
	taken := imgio.New(samples, 1, m.Layout)
	for i := range samples {
		from := rng.IntN(pixels) * pixelSize
		copy(taken.Pix()[i*pixelSize:], m.Pix()[from:from+pixelSize])
	}
	taken, _ = taken.Convert(imgio.Layout{Color: imgio.RGBA, Depth: 16})
	wide := taken.Std(0).(*image.NRGBA64)

	g := glimpse{solid: m.Solid(), crc: crc32.ChecksumIEEE(m.Pix())}
	for i := range samples {
		g.colours = append(g.colours, wide.NRGBA64At(i, 0))
	}
	return g
}

// glimpsesOf returns a glimpse of each region, or with none of the whole picture.
func glimpsesOf(m *imgio.Image, regions regionList) []glimpse {
	var glimpses []glimpse
	for _, part := range regions.parts(m) {
		glimpses = append(glimpses, glimpseOf(part))
	}
	return glimpses
}

// An effect is what scrambling did to a picture or a region.
type effect int

const (
	wellHidden effect = iota
	stayedSolid
	nothingMoved
	nearlyAsItWas
)

func effectBetween(before, after glimpse) effect {
	// A picture hidden well has changed about as much as by a uniform shuffle. One
	// that has changed by less than this share of that looks the same to the eye.
	const leastChange = 0.1

	var change, changeByShuffle float64
	for i, was := range before.colours {
		unrelated := before.colours[(i+1)%len(before.colours)]
		change += distance(was, after.colours[i])
		changeByShuffle += distance(was, unrelated)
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
func (o Options) noteLittleHidden(before []glimpse, scrambled *imgio.Image, regions regionList) {
	after := glimpsesOf(scrambled, regions)
	if len(regions) == 0 {
		o.noteOnPicture(sizeOf(scrambled), effectBetween(before[0], after[0]))
	}
	for i, region := range regions {
		o.noteOnRegion(region, effectBetween(before[i], after[i]))
	}
}

func (o Options) noteOnPicture(size image.Point, e effect) {
	const fewPixels = 16
	pixels := size.X * size.Y
	switch {
	case e == stayedSolid:
		o.note("the image is one solid colour, so it comes out unchanged")
	case pixels <= fewPixels && !o.Scheme.ChangesValues():
		o.note("the image has only %d pixels, so moving them hides little", pixels)
	case e == nothingMoved:
		o.note("nothing moved: the scheme %v leaves this %d×%d picture as it was; use the default scheme",
			o.Scheme, size.X, size.Y)
	case e == nearlyAsItWas:
		o.note("the scheme %v leaves this picture nearly as it was; use the default scheme to hide it", o.Scheme)
	}
}

func (o Options) noteOnRegion(region image.Rectangle, e effect) {
	const fewPixels, fewTiles = 64, 16
	name := formatRegion(region)
	switch {
	case e == stayedSolid:
		o.note("the region %s is one solid colour, so it comes out unchanged", name)
	case area(region) <= fewPixels && !o.Scheme.ChangesValues():
		o.note("the region %s has so few pixels that moving them hides little", name)
	case area(region) <= fewTiles*tileSide*tileSide && o.Scheme.SurvivesJPEG():
		o.note("the region %s has so few 16×16 tiles that moving them hides little; use the default scheme", name)
	case e != wellHidden:
		o.note("the scheme %v leaves the region %s nearly as it was; use the default scheme to hide it",
			o.Scheme, name)
	}
}

func distance(a, b color.NRGBA64) float64 {
	return apart(a.R, b.R) + apart(a.G, b.G) + apart(a.B, b.B) + apart(a.A, b.A)
}
