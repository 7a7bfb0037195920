package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
)

// printBatch sets the first run over a folder beside a second one, which finds it all done.
// Beyond their list, memory should not grow with the number of files.
func printBatch() {
	const folder, outputs = "batch", "batch-out"
	photo := must(os.ReadFile(input("phone.jpg")))
	printHeadings("a folder of", "first run, s", "second run, s", "`verify`, s", "peak memory of the runs, MB")
	for _, c := range []struct {
		name, extension string
		count           int
		file            []byte
	}{
		{name: "200 JPEGs of 12 MP", extension: ".jpg", count: 200, file: photo},
		{name: "1,000 PNGs of 8×8", extension: ".png", count: 1000, file: tinyPNG()},
		{name: "10,000 PNGs of 8×8", extension: ".png", count: 10_000, file: tinyPNG()},
	} {
		check(os.Mkdir(folder, 0o777))
		for i := range c.count {
			check(os.WriteFile(filepath.Join(folder, fmt.Sprint(i, c.extension)), c.file, 0o666))
		}
		encrypt := "./scramble encrypt --seed=42 " + folder + " --out-dir " + outputs
		first, firstPeak := timeAndPeak(encrypt)
		second, secondPeak := timeAndPeak(encrypt)
		verified := ""
		if c.extension == ".jpg" {
			seconds, _ := timeAndPeak("./scramble verify --seed=42 " + outputs + " --against " + folder)
			verified = fmt.Sprintf("%.1f", seconds)
		}
		fmt.Printf("| %s | %.1f | %.1f | %s | %.0f and %.0f |\n", c.name, first, second, verified, firstPeak, secondPeak)
		check(os.RemoveAll(folder))
		check(os.RemoveAll(outputs))
	}
}

// tinyPNG is so small that the batch's own work shows.
func tinyPNG() []byte {
	picture := image.NewGray(image.Rect(0, 0, 8, 8))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i)
	}
	var file bytes.Buffer
	check(png.Encode(&file, picture))
	return file.Bytes()
}
