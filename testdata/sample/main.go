// Sample draws testdata/sample.png: smooth areas, edges and text.
//
//	go run ./testdata/sample > testdata/sample.png
package main

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"math"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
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

func main() {
	m := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		var c rgb
		for k := range 16 { // 4×4 samples a pixel
			c = mix(c, scene(float64(i%side)+float64(k%4)/4, float64(i/side)+float64(k/4)/4), 1/float64(k+1))
		}
		m.Set(i%side, i/side, color.RGBA{uint8(c[0] + 0.5), uint8(c[1] + 0.5), uint8(c[2] + 0.5), 0xff})
	}
	write(m, 40, 18, 48, "scramble")
	write(m, 14, 20, 70, "a1 b3 c5 d7")
	if err := png.Encode(os.Stdout, m); err != nil {
		log.Fatal(err)
	}
}

func write(m draw.Image, size float64, x, y int, text string) {
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		log.Fatal(err)
	}
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		log.Fatal(err)
	}
	(&font.Drawer{Dst: m, Src: image.White, Face: face, Dot: fixed.P(x, y)}).DrawString(text)
}
