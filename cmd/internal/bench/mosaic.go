package main

import (
	"fmt"

	"github.com/disintegration/imaging"
)

// What a chat app makes of a photo.
const (
	chatSide    = 1600
	chatQuality = 75
)

// printMosaic sets the scheme mosaic beside tiles, the other scheme that survives JPEG,
// on a photo of a phone's size.
func printMosaic() {
	const (
		rounds = 7
		mosaic = "phone-mosaic.jpg"
		tiles  = "phone-tiles.jpg"
		shrunk = "phone-shrunk.jpg"
	)
	photo := input("phone.jpg")
	run("./scramble", "encrypt", photo, "--scheme=mosaic", "--seed=42", "--force", "-o", mosaic)
	run("./scramble", "encrypt", photo, "--scheme=tiles", "--seed=42", "--force", "-o", tiles)
	sent := imaging.Fit(load(mosaic), chatSide, chatSide, imaging.Lanczos)
	check(imaging.Save(sent, shrunk, imaging.JPEGQuality(chatQuality)))

	printHeadings("job", "`mosaic`, s", "`tiles`, s", "faster by", "`mosaic`, MB", "`tiles`, MB")
	printRow := func(job, byMosaic, byTiles string) {
		seconds := race(rounds, 1, byMosaic, byTiles)
		fmt.Printf("| %s | %.3g | %.3g | %.2f× | %.0f | %.0f |\n", job, seconds[byMosaic], seconds[byTiles],
			seconds[byTiles]/seconds[byMosaic], peakMB(byMosaic), peakMB(byTiles))
	}
	printRow("encrypt, 12 MP JPEG",
		oursTo("out.jpg", "encrypt --scheme mosaic", photo),
		commandLine("./scramble", "out.jpg", "encrypt --scheme tiles", photo))
	printRow("decrypt to PNG",
		ours("decrypt", mosaic),
		commandLine("./scramble", "out.png", "decrypt", tiles))

	decryptShrunk := ours("decrypt", shrunk)
	seconds := race(rounds, 1, decryptShrunk)
	fmt.Printf("| decrypt, shrunk to %d pixels | %.3g | | | %.0f | |\n",
		chatSide, seconds[decryptShrunk], peakMB(decryptShrunk))
}
