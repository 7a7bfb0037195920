package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// printBatch sets the first run over a folder beside a second one, which replaces every
// output. The time for a file should grow with neither the folder nor the run.
func printBatch() {
	const folder = "batch"
	printHeadings("files of 8×8", "first run, CPU s", "redo with `--force`, CPU s", "redo for each file, ms")
	for _, count := range []int{200, 800} {
		fillFolder(folder, count)
		first := cpuTime("./scramble", "encrypt", folder, "--seed=42")
		redo := cpuTime("./scramble", "encrypt", folder, "--seed=42", "--force")
		each := redo.Seconds() * 1000 / float64(count)
		fmt.Printf("| %d | %.3g | %.3g | %.2f |\n", count, first.Seconds(), redo.Seconds(), each)
	}
	check(os.RemoveAll(folder))
}

// fillFolder makes a folder of images so small that the batch's own work shows.
func fillFolder(folder string, count int) {
	check(os.RemoveAll(folder))
	check(os.Mkdir(folder, 0o777))
	picture := image.NewGray(image.Rect(0, 0, 8, 8))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i)
	}
	var file bytes.Buffer
	check(png.Encode(&file, picture))
	for i := range count {
		check(os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".png")), file.Bytes(), 0o666))
	}
}

// cpuTime runs a command once, and returns its time in the program and in the system.
func cpuTime(program string, args ...string) time.Duration {
	command := exec.Command(program, args...)
	if out, err := command.CombinedOutput(); err != nil {
		log.Fatalf("%s: %v\n%s", command, err, out)
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}
