package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
)

// noiseFile writes a prefix and so many random bytes, and returns the file's name.
func noiseFile(name, prefix string, size int64) string {
	f := must(os.Create(name))
	must(f.WriteString(prefix))
	must(io.CopyN(f, rand.NewChaCha8([32]byte{}), size))
	check(f.Close())
	return name
}

// printThin shows what an image's shape costs. Each has 24 million grey pixels.
func printThin() {
	const pixels = 24_000_000
	printHeadings("24 MP, grey", "encrypt, s", "peak memory, MB")
	for _, width := range []int{6000, pixels, 1, 100, 10, 2} {
		height := pixels / width
		file := noiseFile("thin.pgm", fmt.Sprintf("P5 %d %d 255\n", width, height), pixels)
		command := ours("encrypt", file)
		seconds, megabytes := timeAndPeak(command)
		fmt.Printf("| %d×%d | %.2g | %.0f |\n", width, height, seconds, megabytes)
	}
}

func printSeal() {
	const size = 1_000_000_000
	file := noiseFile("secret.bin", "", size)
	printHeadings("a file of 1,000 MB", "s", "peak memory, MB")

	seconds, megabytes := timeAndPeak(ours("encrypt --seal", file))
	fmt.Printf("| seal | %.2g | %.0f |\n", seconds, megabytes)
	check(os.Rename("out.png", "sealed.png"))
	check(os.Remove(file))

	seconds, megabytes = timeAndPeak(oursTo("out.bin", "decrypt", "sealed.png"))
	fmt.Printf("| unseal | %.2g | %.0f |\n", seconds, megabytes)
	check(os.Remove("sealed.png"))
}
