package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
)

var everyCipher = flag.Bool("every-cipher", false, "attack all 27 ciphers of each language, and not only three")

// A bench is a folder that holds the sample as img.png.
type bench struct {
	*testing.T
	folder string
}

// newBench skips the test unless slow tests are wanted and the probe, a shell command, succeeds.
func newBench(t *testing.T, probe string) bench {
	slow.Test(t)
	if exec.Command("sh", "-c", probe).Run() != nil {
		t.Skip("needs ", probe)
	}
	b := bench{T: t, folder: t.TempDir()}
	if err := copySample(b.folder); err != nil {
		t.Fatal(err)
	}
	return b
}

// shell finds Debian's Python first, which has NumPy and Pillow.
func (b bench) shell(script string) (stdout []byte, err error) {
	command := exec.Command("sh", "-ec", "PATH=/usr/bin:$PATH\n"+script)
	command.Dir = b.folder
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err = command.Output()
	b.Log(stderr.String())
	return stdout, err
}

func (b bench) pixels(name string) []byte {
	m, err := imgio.Decode(strings.NewReader(readFile(b.T, filepath.Join(b.folder, name))), nil)
	if err != nil {
		b.Fatal(err)
	}
	return m.Pix()
}

// attack encrypts the sample by a command, and returns what 'attack cipher' finds.
func (b bench) attack(command string) (broken bool, kind string) {
	encrypt := strings.NewReplacer("{in}", "img.png", "{out}", "victim.png").Replace(command)
	attack := "scramble attack cipher victim.png --json -o found.png --cipher '" + command + "'"
	stdout, err := b.shell(encrypt + "\n" + attack)
	var found struct {
		Broken  bool
		Kind    string
		Queries int
	}
	if jsonErr := json.Unmarshal(stdout, &found); jsonErr != nil || found.Broken != (err == nil) {
		b.Fatalf("%s: %v, %v", stdout, err, jsonErr)
	}
	if found.Queries > 40 || (found.Broken && !bytes.Equal(b.pixels("found.png"), b.pixels("img.png"))) {
		b.Errorf("the result is wrong, or took too many runs: %+v", found)
	}
	return found.Broken, found.Kind
}

const needsNumPy = "/usr/bin/python3 -c 'import numpy, PIL'"

func TestStudentsCiphersAreBroken(t *testing.T) {
	kinds := []string{"pixels none none", "samples add xor", "bits xor add"}
	if *everyCipher {
		kinds = nil
		for i := range 27 {
			moves, changes := []string{"pixels", "samples", "bits"}, []string{"none", "xor", "add"}
			kinds = append(kinds, fmt.Sprint(moves[i/9], " ", changes[i/3%3], " ", changes[i%3]))
		}
	}
	folder, err := filepath.Abs("testdata/ciphers")
	if err != nil {
		t.Fatal(err)
	}
	python := fmt.Sprintf(`python3 "%s/student.py" {in} {out} `, folder)
	octave := fmt.Sprintf(`octave-cli --norc "%s/student.m" {in} {out} `, folder)

	for _, language := range []struct{ name, probe, command string }{
		{name: "Python", probe: needsNumPy, command: python},
		{name: "Octave", probe: "octave-cli --version", command: octave},
	} {
		for _, kind := range kinds {
			t.Run(language.name+" "+kind, func(t *testing.T) {
				t.Parallel()
				_, found := newBench(t, language.probe).attack(language.command + kind)
				words := strings.Fields(kind)
				isNamed := strings.Contains(found, words[0]) &&
					strings.Contains(found, "mask") == (words[1] != "none") &&
					strings.Contains(found, "chaining") == (words[2] != "none")
				if !isNamed {
					t.Errorf("it is called %q", found)
				}
			})
		}
	}
	t.Run("nonce", func(t *testing.T) {
		if broken, kind := newBench(t, needsNumPy).attack(python + "pixels nonce none"); broken {
			t.Errorf("it is called %q", kind)
		}
	})
}

// The manual's example is its Python block, saved as mine.py, and the commands that follow.
func TestTheManualsOwnCipher(t *testing.T) {
	t.Parallel()
	b := newBench(t, needsNumPy)
	blocks := regexp.MustCompile("(?s)## Test your own cipher.*?```python\n(.*?)```.*?```sh\n(.*?)```")
	example := blocks.FindStringSubmatch(readFile(t, "../../docs/lab.md"))
	if example == nil {
		t.Fatal("docs/lab.md has no such example")
	}
	if err := os.WriteFile(filepath.Join(b.folder, "mine.py"), []byte(example[1]), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := b.shell(example[2]); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(b.pixels("found.png"), b.pixels("img.png")) {
		t.Error("the attack does not restore the image")
	}
	page := readFile(t, filepath.Join(b.folder, "img.report.html"))
	for _, want := range []string{"report: My cipher", "then a mask by XOR", "restore 100.00%"} {
		if !strings.Contains(page, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
}
