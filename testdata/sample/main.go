// Sample draws testdata/sample.png: smooth areas and edges, under a photograph's grain.
//
//	go run ./testdata/sample > testdata/sample.png
package main

import (
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"math/rand/v2"
	"os"
)

const side = 256

type rgb [3]float64

func mix(a, b rgb, t float64) (c rgb) {
	t = min(max(t, 0), 1)
	for i := range c {
		c[i] = a[i] + (b[i]-a[i])*t
	}
	return c
}

// scene is a sunset over hills and a chessboard.
func scene(x, y float64) rgb {
	const horizon = 168
	if y > horizon {
		depth := 420 / (y - horizon + 34)
		square := rgb{244, 226, 190}
		if int(math.Floor((x-128)*depth/150)+math.Floor(depth*0.9))&1 == 0 {
			square = rgb{52, 40, 66}
		}
		return mix(square, rgb{214, 120, 96}, depth/20-0.15)
	}
	if y > 146+9*math.Sin(x/23)+5*math.Sin(x/9+1) {
		return mix(rgb{22, 96, 104}, rgb{12, 52, 72}, (y-130)/40)
	}
	if y > 126+14*math.Sin(x/37+2.2) {
		return mix(rgb{120, 70, 130}, rgb{70, 60, 120}, (y-110)/50)
	}
	sky := mix(mix(rgb{24, 48, 128}, rgb{206, 92, 130}, y/90), rgb{255, 186, 96}, (y-70)/70)
	sun := math.Hypot(x-176, y-104)
	if sun < 26 {
		return rgb{255, 240, 176}
	}
	return mix(rgb{255, 214, 130}, sky, 0.35+(sun-26)/50)
}

// grain is added to each pixel or taken from it, at random. Without it the picture would be a drawing
// with fine marks, which is encrypted and not scrambled. A JPEG would smooth weaker grain away.
const grain = 4

func main() {
	m := image.NewRGBA(image.Rect(0, 0, side, side))
	rng := rand.NewPCG(1, 1)
	for i := range side * side {
		x, y := i%side, i/side
		var c rgb
		for k := range 16 { // 4×4 samples a pixel
			c = mix(c, scene(float64(x)+float64(k%4)/4, float64(y)+float64(k/4)/4), 1/float64(k+1))
		}
		noise := grain * (float64(rng.Uint64()%2)*2 - 1)
		sample := func(v float64) uint8 { return uint8(min(v+noise+0.5, 255)) }
		m.Set(x, y, color.RGBA{sample(c[0]), sample(c[1]), sample(c[2]), 0xff})
	}
	if err := png.Encode(os.Stdout, m); err != nil {
		log.Fatal(err)
	}
}
