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
	size    image.Point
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

	g := glimpse{size: sizeOf(m), solid: m.Solid(), crc: crc32.ChecksumIEEE(m.Pix())}
	for i := range samples {
		g.colours = append(g.colours, wide.NRGBA64At(i, 0))
	}
	return g
}

// noteLittleHidden says so if scrambling has left the picture much as it was.
func (o Options) noteLittleHidden(before glimpse, scrambled *imgio.Image) {
	const (
		fewPixels = 16

		// A picture hidden well has changed about as much as by a uniform shuffle. One
		// that has changed by less than this share of that looks the same to the eye.
		leastChange = 0.1
	)
	after := glimpseOf(scrambled)
	pixels := before.size.X * before.size.Y

	var change, changeByShuffle float64
	for i, was := range before.colours {
		unrelated := before.colours[(i+1)%len(before.colours)]
		change += distance(was, after.colours[i])
		changeByShuffle += distance(was, unrelated)
	}

	switch {
	case before.solid && after.solid && change == 0:
		o.note("the image is one solid colour, so it comes out unchanged")
	case pixels <= fewPixels && !o.Scheme.ChangesValues():
		o.note("the image has only %d pixels, so moving them hides little", pixels)
	case before.crc == after.crc && change == 0:
		o.note("nothing moved: the scheme %v leaves this %d×%d picture as it was; use the default scheme",
			o.Scheme, before.size.X, before.size.Y)
	case change < leastChange*changeByShuffle:
		o.note("the scheme %v leaves this picture nearly as it was; use the default scheme to hide it", o.Scheme)
	}
}

func distance(a, b color.NRGBA64) float64 {
	return apart(a.R, b.R) + apart(a.G, b.G) + apart(a.B, b.B) + apart(a.A, b.A)
}
