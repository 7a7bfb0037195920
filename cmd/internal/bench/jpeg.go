package main

import (
	"fmt"
	"image/jpeg"
	"log"
	"os"
	"path/filepath"
)

// A cameraPhoto is a real JPEG in the work folder, where its name needs no quoting.
type cameraPhoto struct {
	file  string
	label string
	// recode is the option with which jpegtran writes the same coding, as decrypt must.
	recode string
}

// preparePhotos has vips save each photo in the folder of -large as an editor would: in one scan
// with no restart markers, which cannot be shared among cores. It also takes one that is progressive.
func preparePhotos() (photos []cameraPhoto) {
	for _, name := range []string{"nuthatch", "mountains", "jolla"} {
		file := name + ".jpg"
		run("vips", "copy", filepath.Join(*largeDir, file), file+"[Q=92,subsample-mode=on]")
		photos = append(photos, cameraPhoto{file: file, label: name, recode: "-optimize"})
	}
	progressive := cameraPhoto{file: "progressive.jpg", label: "progressive", recode: "-progressive"}
	data := must(os.ReadFile(filepath.Join(*largeDir, "mountains.jpg")))
	check(os.WriteFile(progressive.file, data, 0o666))
	return append(photos, progressive)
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
		log.Print("skipped the table jpeg: it needs -large DIR, a folder with nuthatch.jpg, mountains.jpg and jolla.jpg")
		return
	}
	const rounds = 20
	printHeadings("job", "scramble, s", "peer", "peer, s", "faster by", "peak memory, MB", "over raw pixels")
	for _, photo := range preparePhotos() {
		rawMB := rawMegabytes(photo.file)
		for _, job := range photo.prepareJobs() {
			seconds := race(rounds, 1, job.command, job.peer.command)
			ourTime := seconds[job.command]
			theirTime := seconds[job.peer.command]
			peak := peakMB(job.command)
			fmt.Printf("| %s, %s | %.3g | %s | %.3g | %.2f× | %.0f | %.2f× |\n",
				job.name, photo.label, ourTime, job.peer.name, theirTime, theirTime/ourTime, peak, peak/rawMB)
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
		{name: "encrypt to PNG", command: ours(encryptPicture, p.file), peer: vips},
	}
}

// rawMegabytes returns the size of a colour JPEG's pixels, at three bytes each.
func rawMegabytes(name string) float64 {
	f := must(os.Open(name))
	defer f.Close()
	size := must(jpeg.DecodeConfig(f))
	return float64(3*size.Width*size.Height) / 1e6
}
