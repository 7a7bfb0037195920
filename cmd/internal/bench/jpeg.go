package main

import (
	"fmt"
	"image/jpeg"
	"log"
	"os"
	"path/filepath"
)

// A cameraPhoto is a real JPEG in the folder of -large.
type cameraPhoto struct {
	file   string
	coding string
	// recode is the option with which jpegtran writes the same coding, as decrypt must.
	recode string
}

var cameraPhotos = []cameraPhoto{
	{file: "nuthatch.jpg", coding: "baseline", recode: "-optimize"},
	{file: "mountains.jpg", coding: "progressive", recode: "-progressive"},
}

// A jpegJob is one of our commands on a camera's photo, and a peer's like work.
type jpegJob struct {
	name    string
	command string
	peer    peer
}

// printJPEG sets the scheme dct beside jpegtran, which also recodes a JPEG's
// coefficients, and a shuffle of pixels beside vips, which also decodes them.
func printJPEG() {
	if *largeDir == "" {
		log.Print("skipped the table jpeg: it needs -large DIR, a folder with nuthatch.jpg and mountains.jpg")
		return
	}
	const rounds = 7
	printHeadings("job", "scramble, s", "peer", "peer, s", "faster by", "peak memory, MB", "over raw pixels")
	for _, photo := range cameraPhotos {
		// A copy in the work folder has a name that needs no quoting.
		data := must(os.ReadFile(filepath.Join(*largeDir, photo.file)))
		check(os.WriteFile(photo.file, data, 0o666))
		rawMB := rawMegabytes(photo.file)

		for _, job := range photo.prepareJobs() {
			seconds := race(rounds, 1, job.command, job.peer.command)
			ourTime := seconds[job.command]
			theirTime := seconds[job.peer.command]
			peak := peakMB(job.command)
			fmt.Printf("| %s, %s | %.3g | %s | %.3g | %.2f× | %.0f | %.2f× |\n",
				job.name, photo.coding, ourTime, job.peer.name, theirTime, theirTime/ourTime, peak, peak/rawMB)
		}
	}
}

// prepareJobs also writes the scrambled file that decrypt reads.
func (p cameraPhoto) prepareJobs() []jpegJob {
	noise := "scrambled-" + p.file
	run("./scramble", "encrypt", p.file, "--seed=42", "--force", "-o", noise)

	jpegtran := func(option string) peer {
		return peer{
			name:    "`jpegtran " + option + "`",
			command: "jpegtran -copy all " + option + " -outfile out.jpg " + p.file,
		}
	}
	vips := peer{name: "`vips copy`, uncompressed", command: "vips copy " + p.file + " out.png[compression=0]"}
	encrypt := oursTo("out.jpg", "encrypt", p.file)
	decrypt := oursTo("out.jpg", "decrypt", noise)
	return []jpegJob{
		{name: "`dct` encrypt", command: encrypt, peer: jpegtran("-optimize")},
		{name: "`dct` decrypt", command: decrypt, peer: jpegtran(p.recode)},
		{name: "encrypt to PNG", command: ours("encrypt", p.file), peer: vips},
	}
}

// rawMegabytes returns the size of a colour JPEG's pixels, at three bytes each.
func rawMegabytes(name string) float64 {
	f := must(os.Open(name))
	defer f.Close()
	size := must(jpeg.DecodeConfig(f))
	return float64(3*size.Width*size.Height) / 1e6
}
