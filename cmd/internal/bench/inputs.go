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

	"github.com/disintegration/imaging"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

func load(name string) image.Image { return must(imaging.Open(name)) }

// makeInputs writes with the standard library, so that no input has our layout.
func makeInputs(photoFile string) {
	photo := load(photoFile)
	for name, picture := range map[string]func() image.Image{
		"small.png":      func() image.Image { return imaging.Resize(photo, 256, 256, imaging.Lanczos) },
		"photo.png":      func() image.Image { return enlarged(photo, 6000, 4000, 1) },
		"photo.jpg":      func() image.Image { return enlarged(photo, 6000, 4000, 1) },
		"dark.png":       func() image.Image { return enlarged(photo, 6000, 4000, 8) },
		"huge.png":       func() image.Image { return enlarged(photo, 19200, 12500, 1) },
		"screenshot.png": screenshot,
	} {
		if _, err := os.Stat(name); err == nil {
			continue
		}
		log.Print("making ", name)
		f := must(os.Create("partial"))
		if name == "photo.jpg" {
			check(jpeg.Encode(f, picture(), &jpeg.Options{Quality: 90}))
		} else {
			check(png.Encode(f, picture()))
		}
		check(f.Close())
		check(os.Rename("partial", name))
	}
}

// enlarged adds ±2 of noise, as a sensor would.
func enlarged(photo image.Image, width, height, darker int) image.Image {
	m, rng := imaging.Resize(photo, width, height, imaging.CatmullRom), rand.New(rand.NewPCG(1, 1))
	for i, v := range m.Pix {
		if i%4 != 3 {
			m.Pix[i] = uint8(min(max(int(v)/darker+rng.IntN(5)-2, 0), 255))
		}
	}
	return m
}

// screenshot draws windows full of text.
func screenshot() image.Image {
	m, rng := image.NewRGBA(image.Rect(0, 0, 3840, 2160)), rand.New(rand.NewPCG(1, 1))
	face := must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: 22, DPI: 72}))
	words := []string{"knight", "tour", "board", "square", "queen", "placement", "the", "of", "a", "conflict", "stage", "scheme"}
	draw.Draw(m, m.Rect, image.NewUniform(color.RGBA{40, 70, 110, 255}), image.Point{}, draw.Src)
	for i := range 6 {
		window := image.Rect(0, 0, 1200, 1000).Add(image.Pt(40+i%3*1270, 50+i/3*1060))
		draw.Draw(m, window, image.NewUniform(color.RGBA{255, uint8(255 - 5*i), uint8(255 - 9*i), 255}), image.Point{}, draw.Src)
		for y := window.Min.Y + 50; y < window.Max.Y-20; y += 32 {
			d := font.Drawer{Dst: m, Src: image.Black, Face: face}
			for x, end := window.Min.X+30, window.Max.X-200-rng.IntN(600); x < end; x = d.Dot.X.Ceil() + 7 {
				d.Dot = fixed.P(x, y)
				d.DrawString(fmt.Sprint(words[rng.IntN(len(words))], rng.IntN(10)))
			}
		}
	}
	return m
}
