package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// recipe returns the code of a section of docs/recipes.md, by its language.
func recipe(t *testing.T, heading string) map[string]string {
	_, section, found := strings.Cut(readFile(t, "../../docs/recipes.md"), "## "+heading+"\n")
	if !found {
		t.Fatal("there is no recipe ", heading)
	}
	section, _, _ = strings.Cut(section, "\n## ")
	code := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(section, -1) {
		code[block[1]] = block[2]
	}
	return code
}

func (c classroom) write(name, text string) {
	if err := os.WriteFile(filepath.Join(c.folder, name), []byte(text), 0o600); err != nil {
		c.Fatal(err)
	}
}

func newClassroom(t *testing.T, probe string) classroom {
	t.Parallel()
	return classroom{bench: newBench(t, probe), file: "FILE"}
}

func TestTheClassicExercise(t *testing.T) {
	for name, preparation := range map[string]string{"colour": "", "grey": "convert img.png -colorspace gray img.png"} {
		t.Run(name, func(t *testing.T) {
			c := newClassroom(t, needsNumPy+" && octave-cli --version && convert -version")
			code := recipe(t, "The classic exercise")
			c.write("exercise.py", code["python"]+"print('same in NumPy')")
			c.write("exercise.m", code["matlab"]+"disp('same in Octave')")
			said := c.must(preparation + "\n" + code["sh"] + "python3 exercise.py; octave-cli exercise.m")
			c.holds(said, "same in NumPy", "same in Octave")
			if original := c.pixels("img.png"); !bytes.Equal(c.pixels("back.png"), original) {
				t.Error("the picture does not come back")
			}
		})
	}
}

func TestADataSetUnderOneKey(t *testing.T) {
	c := newClassroom(t, needsNumPy+" && convert -version")
	c.write("check.py", `
import numpy as np
from PIL import Image
for name in "a", "inner/b":
    plain, scrambled = (np.array(Image.open(n)) for n in (f"data/{name}.png", f"scrambled/{name}.scrambled.png"))
    assert (plain.reshape(256 * 256, -1)[np.load("p.npy")].ravel() == scrambled.ravel()).all()
`)
	c.must("mkdir -p data/inner; cp img.png data/a.png; convert img.png -negate PNG24:data/inner/b.png")
	c.must(recipe(t, "A data set under one key")["sh"] + "python3 check.py")
}

func TestImportingTheLibrary(t *testing.T) {
	c := newClassroom(t, "go version")
	clone, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(clone, filepath.Join(c.folder, "scramble")); err != nil {
		t.Skip(err)
	}
	c.write("main.go", `package main

import "example.com/scramble/permute/envelope"

func main() { println("format", envelope.FormatVersion()) }
`)
	script := "mkdir mine; mv main.go mine; cd mine\n" + recipe(t, "Importing the library")["sh"] + "go run . 2>&1"
	c.holds(c.must(script), `format \d`)
}
