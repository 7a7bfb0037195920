package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

func load(name string) image.Image { return must(imaging.Open(name)) }

// pictures are the inputs that input can make.
var pictures = map[string]func() image.Image{
	"small.png":      func() image.Image { return imaging.Resize(load(photoFile), 256, 256, imaging.Lanczos) },
	"photo.png":      func() image.Image { return enlarged(6000, 4000, 1) },
	"photo.jpg":      func() image.Image { return enlarged(6000, 4000, 1) },
	"phone.jpg":      func() image.Image { return enlarged(4000, 3000, 1) },
	"dark.png":       func() image.Image { return enlarged(6000, 4000, 8) },
	"huge.png":       func() image.Image { return enlarged(19200, 12500, 1) },
	"screenshot.png": screenshot,
}

// input makes a file unless it is there, and returns its name. It writes with
// the standard library, so that no input has the bands that speed up our own PNGs.
func input(name string) string {
	if _, err := os.Stat(name); err == nil {
		return name
	}
	log.Print("making ", name)
	picture := pictures[name]()
	f := must(os.Create("partial"))
	if filepath.Ext(name) == ".jpg" {
		check(jpeg.Encode(f, picture, &jpeg.Options{Quality: 90}))
	} else {
		check(png.Encode(f, picture))
	}
	check(f.Close())
	check(os.Rename("partial", name))
	return name
}

// scrambled encrypts a PNG with the default scheme, and returns the result's name.
func scrambled(name string) string {
	run("./scramble", "encrypt", name, "--seed=42", "--force")
	return strings.TrimSuffix(name, ".png") + ".scrambled.png"
}

// enlarged scales the photo, divides its samples by darker, and adds ±2 of noise
// as a sensor would.
func enlarged(width, height, darker int) image.Image {
	m := imaging.Resize(load(photoFile), width, height, imaging.CatmullRom)
	rng := rand.New(rand.NewPCG(1, 1))
	for i, v := range m.Pix {
		if isAlpha := i%4 == 3; isAlpha {
			continue
		}
		noisy := int(v)/darker + rng.IntN(5) - 2
		m.Pix[i] = uint8(min(max(noisy, 0), 255))
	}
	return m
}

// screenshot draws six windows full of text on a desktop.
func screenshot() image.Image {
	m := image.NewRGBA(image.Rect(0, 0, 3840, 2160))
	fill := func(r image.Rectangle, c color.RGBA) {
		draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(m.Rect, color.RGBA{R: 40, G: 70, B: 110, A: 255})

	rng := rand.New(rand.NewPCG(1, 1))
	face := must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: 22, DPI: 72}))
	pen := font.Drawer{Dst: m, Src: image.Black, Face: face}
	words := strings.Fields("knight tour board square queen placement the of a conflict stage scheme")
	for i := range 6 {
		window := image.Rect(0, 0, 1200, 1000).Add(image.Pt(40+i%3*1270, 50+i/3*1060))
		fill(window, color.RGBA{R: 255, G: uint8(255 - 5*i), B: uint8(255 - 9*i), A: 255})

		for y := window.Min.Y + 50; y < window.Max.Y-20; y += 32 {
			lineEnd := window.Max.X - 200 - rng.IntN(600)
			for x := window.Min.X + 30; x < lineEnd; x = pen.Dot.X.Ceil() + 7 {
				pen.Dot = fixed.P(x, y)
				pen.DrawString(fmt.Sprint(words[rng.IntN(len(words))], rng.IntN(10)))
			}
		}
	}
	return m
}
