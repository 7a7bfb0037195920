package main

import (
	"fmt"
	"image/png"
	"os"
	"strings"
)

// pillow is the script that a student would write: a uniform shuffle of the pixels.
const pillow = `import sys, numpy as np
from PIL import Image
a = np.asarray(Image.open(sys.argv[1]))
p = np.random.default_rng(42).permutation(a.shape[0] * a.shape[1])
Image.fromarray(a.reshape(-1, 3)[p].reshape(a.shape)).save("out.png")
`

// encryptPicture has a picture's pixels moved, also where the plain command would seal its file.
const encryptPicture = "encrypt --frame 1"

// A peer is another program's way to do a job.
type peer struct{ name, command string }

// printRace prints a row for each peer of one job.
func printRace(job string, rounds, runsPerRound int, command string, peers ...peer) {
	commands := []string{command}
	for _, p := range peers {
		commands = append(commands, p.command)
	}
	seconds := race(rounds, runsPerRound, commands...)
	for _, p := range peers {
		ourTime, theirTime := seconds[command], seconds[p.command]
		fmt.Printf("| %s | %.3g | %s | %.3g | %.2f× |\n", job, ourTime, p.name, theirTime, theirTime/ourTime)
		job = ""
	}
}

func printPeers() {
	check(os.WriteFile("key", []byte("42"), 0o666))
	check(os.WriteFile("permute.py", []byte(pillow), 0o666))
	vips := func(file string) peer {
		return peer{name: "`vips copy`", command: "vips copy " + file + " out.png"}
	}
	uncompressed := func(file string) peer {
		return peer{name: "`vips copy`, uncompressed", command: "vips copy " + file + " out.png[compression=0]"}
	}
	encipher := func(file string) peer {
		return peer{name: "`convert -encipher`", command: "convert " + file + " -encipher key out.png"}
	}

	photo := input("photo.png")
	fmt.Printf("The 24 MP photo is %.0f MB as PNG.\n\n", fileMB(photo))
	printHeadings("job", "scramble, s", "peer", "peer, s", "faster by")
	printRace("encrypt, 24 MP PNG", 5, 1, ours("encrypt", photo),
		vips(photo),
		uncompressed(photo),
		encipher(photo),
		peer{name: "Pillow and numpy", command: "/usr/bin/python3 permute.py " + photo})

	noise := scrambled(photo)
	printRace("decrypt, 24 MP", 5, 1, ours("decrypt", noise), vips(noise), uncompressed(photo),
		peer{name: "the same, of the scrambled file", command: uncompressed(noise).command})

	jpeg := input("photo.jpg")
	printRace("encrypt, 24 MP JPEG to PNG", 3, 1, ours(encryptPicture, jpeg), vips(jpeg), encipher(jpeg))

	small := input("small.png")
	printRace("encrypt, 256×256", 30, 10, ours("encrypt", small), encipher(small))
	printRace("decrypt, 256×256", 30, 10, ours("decrypt", scrambled(small)), encipher(small))
}

func printScale() {
	photo := input("photo.png")
	usual := ours("encrypt", photo)
	board := ours("encrypt --scheme board", photo)
	tenfold := ours("encrypt", input("huge.png"))
	seconds := race(5, 1, usual, board, tenfold)

	printHeadings("measure", "result")
	fmt.Printf("| `--scheme board`, 24 MP | %.3g s, %.2f× the default |\n",
		seconds[board], seconds[board]/seconds[usual])
	fmt.Printf("| 240 MP | %.3g s, %.2f× as much a pixel |\n",
		seconds[tenfold], seconds[tenfold]/10/seconds[usual])
	fmt.Printf("| peak memory, encrypt, 24 MP PNG | %.0f MB |\n", peakMB(usual))
	fmt.Printf("| peak memory, decrypt, 24 MP | %.0f MB |\n", peakMB(ours("decrypt", scrambled(photo))))
	fromJPEG := ours(encryptPicture, input("photo.jpg"))
	fmt.Printf("| peak memory, encrypt, 24 MP JPEG to PNG | %.0f MB |\n", peakMB(fromJPEG))
}

// A counter counts the bytes that are written to it.
type counter int64

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}

func printSizes() {
	printHeadings("image", "scrambled, MB", "against `image/png`", "restored, MB", "against `image/png`")
	for _, name := range []string{"photo", "dark", "screenshot"} {
		noise := scrambled(input(name + ".png"))
		run("./scramble", "decrypt", noise, "--seed=42", "--force", "-o", "out.png")

		fmt.Print("| ", name)
		for _, file := range []string{noise, "out.png"} {
			var reference counter
			check(png.Encode(&reference, load(file)))
			fmt.Printf(" | %.3g | %.2f×", fileMB(file), fileMB(file)*1e6/float64(reference))
		}
		fmt.Println(" |")
	}
}

// printAgainst compares this build with another one, to show what a change costs. It does
// not decrypt, since the other may not read what this one writes.
func printAgainst(other string) {
	photo := input("photo.png")
	printHeadings("job", "this build, s", "the other, s", "time", "this build, MB", "the other, MB")
	for _, command := range []string{
		ours("encrypt", photo),
		ours("encrypt --scheme default", photo),
		ours("encrypt --scheme board", photo),
		ours("encrypt --scheme tiles", photo),
		ours(encryptPicture, input("photo.jpg")),
		ours("encrypt", input("small.png")),
	} {
		arguments := strings.TrimPrefix(command, "./scramble ")
		theirs := other + " " + arguments
		seconds := race(11, 1, command, theirs)

		job, _, _ := strings.Cut(arguments, " -q")
		fmt.Printf("| %s | %.3g | %.3g | %.2f× | %.0f | %.0f |\n", job,
			seconds[command], seconds[theirs], seconds[command]/seconds[theirs], peakMB(command), peakMB(theirs))
	}
}
