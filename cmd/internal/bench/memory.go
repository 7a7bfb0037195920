package main

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
)

// A storedPhoto is the 24 MP photo in some format.
type storedPhoto struct {
	name string
	file string // with the options of `vips copy`, which makes it
}

var storedPhotos = []storedPhoto{
	{name: "TIFF, uncompressed", file: "plain.tif"},
	{name: "TIFF, PackBits", file: "packbits.tif[compression=packbits]"},
	{name: "TIFF, LZW", file: "lzw.tif[compression=lzw]"},
	{name: "TIFF, deflate", file: "deflate.tif[compression=deflate]"},
	{name: "TIFF, deflate, tiled", file: "tiled.tif[compression=deflate,tile]"},
	{name: "TIFF, JPEG", file: "jpeg.tif[compression=jpeg]"},
	{name: "PPM", file: "binary.ppm"},
	{name: "PPM, text", file: "text.ppm[ascii]"},
}

// printMemory prints the peak memory of each format as a multiple of the raw pixels.
func printMemory() {
	photo := input("photo.png")
	size := pngSize(photo)
	rawMB := float64(3*size.Width*size.Height) / 1e6
	printRow := func(job, command string, rawMB float64) {
		peak := peakMB(command + " --force")
		fmt.Printf("| %s | %.0f | %.2f× |\n", job, peak, peak/rawMB)
	}

	printHeadings("job, 24 MP", "peak memory, MB", "over raw pixels")
	for _, stored := range storedPhotos {
		run("vips", "copy", photo, stored.file)
		file, _, _ := strings.Cut(stored.file, "[")
		printRow("encrypt from "+stored.name, ours(encryptPicture, file), rawMB)
		check(os.Remove(file))
	}

	for _, format := range []string{"BMP", "TIFF", "PPM"} {
		noise := "noise." + strings.ToLower(format)
		restored := "restored." + strings.ToLower(format)
		printRow("encrypt PNG to "+format, oursTo(noise, encryptPicture, photo), rawMB)
		printRow("decrypt "+format+" to "+format, oursTo(restored, "decrypt", noise), rawMB)
		printRow("encrypt "+format+" to "+format, oursTo(noise, "encrypt", restored), rawMB)
		check(os.Remove(noise))
		check(os.Remove(restored))
	}

	run("vips", "colourspace", photo, "deep.tif", "rgb16")
	printRow("encrypt 16-bit TIFF to TIFF", oursTo("noise.tiff", "encrypt", "deep.tif"), 2*rawMB)
	check(os.Remove("deep.tif"))
	check(os.Remove("noise.tiff"))
}

func pngSize(name string) image.Config {
	f := must(os.Open(name))
	defer f.Close()
	return must(png.DecodeConfig(f))
}
