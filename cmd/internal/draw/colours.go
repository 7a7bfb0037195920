package draw

import "image/color"

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

var (
	white = rgb(0xffffff)
	black = rgb(0x000000)

	ink   = rgb(0x1c2230) // titles
	muted = rgb(0x5b6475) // other text, and frames
	rule  = rgb(0xc5cad3) // lines between diagrams

	lightSquare = rgb(0xf6f3ec)
	darkSquare  = rgb(0xdad3c3)

	red    = rgb(0xd62828)
	green  = rgb(0x1a9850)
	blue   = rgb(0x2563c9)
	yellow = rgb(0xffd000)

	paleRed = rgb(0xf9c9c4) // squares that a walk leaves out
)

// gradientStops run from violet through blue, green and orange to red. Each is
// dark enough to carry white text.
var gradientStops = []color.NRGBA{
	rgb(0x46237a), rgb(0x2563c9), rgb(0x0b8f87), rgb(0x6b9312), rgb(0xe0700d), rgb(0xc9203c),
}

// gradient runs through the stops as t goes from 0 to 1.
func gradient(t float64) color.NRGBA {
	position := t * float64(len(gradientStops)-1)
	stop := min(int(position), len(gradientStops)-2)
	share := position - float64(stop)
	blend := func(a, b uint8) uint8 {
		return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5)
	}
	from := gradientStops[stop]
	to := gradientStops[stop+1]
	return color.NRGBA{R: blend(from.R, to.R), G: blend(from.G, to.G), B: blend(from.B, to.B), A: 0xff}
}
