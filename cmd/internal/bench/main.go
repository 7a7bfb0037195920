// Bench makes large images, times scramble beside its peers as whole processes,
// and prints the tables of docs/performance.md.
//
//	go run ./cmd/internal/bench PHOTO [WORKDIR]
//
// It needs hyperfine, GNU time, vips, ImageMagick's convert, and Pillow with
// numpy in /usr/bin/python3. Inputs already in WORKDIR are used again.
package main

import (
	"encoding/json"
	"fmt"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const pillow = `import sys, numpy as np
from PIL import Image
a = np.asarray(Image.open(sys.argv[1]))
p = np.random.default_rng(42).permutation(a.shape[0] * a.shape[1])
Image.fromarray(a.reshape(-1, 3)[p].reshape(a.shape)).save("out.png")
`

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func run(command ...string) string {
	out, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	if err != nil {
		log.Fatalf("%s: %v\n%s", command, err, out)
	}
	return strings.TrimSpace(string(out))
}

// race returns the commands' median times. They take turns, so that a busy spell
// on the machine slows all alike, and each run writes a new file.
func race(rounds, runs int, commands ...string) []float64 {
	log.Print(commands[0])
	times := make([][]float64, len(commands))
	for range rounds {
		run(append([]string{"hyperfine", "-N", "--runs=" + strconv.Itoa(runs), "--prepare=rm -f out.png", "--export-json=time.json"}, commands...)...)
		var round struct{ Results []struct{ Times []float64 } }
		check(json.Unmarshal(must(os.ReadFile("time.json")), &round))
		for i, r := range round.Results {
			times[i] = append(times[i], r.Times...)
		}
	}
	medians := make([]float64, len(commands))
	for i, t := range times {
		slices.Sort(t)
		medians[i] = t[len(t)/2]
	}
	return medians
}

func peakMB(command string) float64 {
	_ = os.Remove("out.png")
	return must(strconv.ParseFloat(run(append([]string{"time", "-f", "%M"}, strings.Fields(command)...)...), 64)) * 1024 / 1e6
}

func ours(verb, input string) string {
	return fmt.Sprintf("./scramble %s %s -q --seed 42 -o out.png", verb, input)
}

// roundTrip leaves NAME.scrambled.png and NAME.restored.png.
func roundTrip(name string) {
	run("./scramble", "encrypt", name+".png", "--seed=42", "--force")
	run("./scramble", "decrypt", name+".scrambled.png", "--seed=42", "--force")
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: go run ./cmd/internal/bench PHOTO [WORKDIR]")
	}
	photo := must(filepath.Abs(os.Args[1]))
	var dir string
	if len(os.Args) > 2 {
		dir = must(filepath.Abs(os.Args[2]))
		check(os.MkdirAll(dir, 0o777))
	} else {
		dir = must(os.MkdirTemp("", "scramble-bench"))
		defer os.RemoveAll(dir)
	}
	run("go", "build", "-o", filepath.Join(dir, "scramble"), "example.com/scramble/cmd/scramble")
	check(os.Setenv("CGO_ENABLED", "0"))
	run("go", "build", "-tags=urfave_cli_no_docs", "-o", filepath.Join(dir, "scramble-release"), "example.com/scramble/cmd/scramble")
	check(os.Chdir(dir))
	makeInputs(photo)
	check(os.WriteFile("key", []byte("42"), 0o666))
	check(os.WriteFile("permute.py", []byte(pillow), 0o666))
	for _, name := range []string{"photo", "dark", "screenshot", "small"} {
		roundTrip(name)
	}
	speed()
	sizes()
}

func speed() {
	row := func(job string, ourTime float64, peer string, peerTime float64, target string) {
		fmt.Printf("| %s | %.3g | %s | %.3g | %.2f× | %s |\n", job, ourTime, peer, peerTime, peerTime/ourTime, target)
	}
	fmt.Printf("The 24 MP photo is %.0f MB as PNG.\n\n", float64(must(os.Stat("photo.png")).Size())/1e6)
	fmt.Println("| job | scramble, s | peer | peer, s | faster by | target |\n|---|---|---|---|---|---|")
	const encipher = " -encipher key out.png"
	t := race(5, 1, ours("encrypt", "photo.png"), "vips copy photo.png out.png", "vips copy photo.png out.png[compression=0]", "convert photo.png"+encipher, "/usr/bin/python3 permute.py photo.png")
	row("encrypt, 24 MP PNG", t[0], "`vips copy`", t[1], "2.5×")
	row("", t[0], "`vips copy`, uncompressed", t[2], "1×")
	row("", t[0], "`convert -encipher`", t[3], "5×")
	row("", t[0], "Pillow and numpy", t[4], "")
	t = race(5, 1, ours("decrypt", "photo.scrambled.png"), "vips copy photo.scrambled.png out.png")
	row("decrypt, 24 MP", t[0], "`vips copy`", t[1], "2.5×")
	t = race(3, 1, ours("encrypt", "photo.jpg"), "vips copy photo.jpg out.png", "convert photo.jpg"+encipher)
	row("encrypt, 24 MP JPEG", t[0], "`vips copy` to PNG", t[1], "")
	row("", t[0], "`convert -encipher`", t[2], "")
	run("sync") // or the large files' write-back would share the cores
	small := []string{ours("encrypt", "small.png"), ours("decrypt", "small.scrambled.png")}
	release := strings.NewReplacer("./scramble", "./scramble-release").Replace
	t = race(30, 10, small[0], small[1], release(small[0]), release(small[1]), "convert small.png"+encipher)
	for i, job := range []string{"encrypt, 256×256", "decrypt, 256×256", "encrypt, 256×256, release build", "decrypt, 256×256, release build"} {
		row(job, t[i], "`convert -encipher`", t[4], "2×")
	}

	const limit = 2.5*6000*4000*3/1e6 + 30
	t = race(5, 1, ours("encrypt", "photo.png"), ours("encrypt --scheme board", "photo.png"), ours("encrypt", "huge.png"))
	encrypt, board, huge := t[0], t[1], t[2]
	fmt.Println("\n| measure | result | target |\n|---|---|---|")
	fmt.Printf("| `--scheme board`, 24 MP | %.3g s, %.2f× the default | at most 2× |\n", board, board/encrypt)
	fmt.Printf("| 240 MP | %.3g s, %.2f× as much a pixel | at most 1.3× |\n", huge, huge/10/encrypt)
	for _, job := range [][2]string{{"encrypt", "photo.png"}, {"decrypt", "photo.scrambled.png"}, {"encrypt", "photo.jpg"}} {
		fmt.Printf("| peak memory, %s %s | %.0f MB | at most %.0f MB |\n", job[0], job[1], peakMB(ours(job[0], job[1])), limit)
	}
}

type counter int64

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}

func sizes() {
	fmt.Println("\n| image | scrambled, MB | against `image/png` (at most 1.3×) | restored, MB | against `image/png` (at most 1.25×) |\n|---|---|---|---|---|")
	for _, name := range []string{"photo", "dark", "screenshot"} {
		fmt.Print("| ", name)
		for _, file := range []string{name + ".scrambled.png", name + ".restored.png"} {
			var reference counter
			check(png.Encode(&reference, load(file)))
			size := float64(must(os.Stat(file)).Size())
			fmt.Printf(" | %.3g | %.2f×", size/1e6, size/float64(reference))
		}
		fmt.Println(" |")
	}
}
