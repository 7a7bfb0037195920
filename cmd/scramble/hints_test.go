//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/scramble/imgio"
)

// shell runs a command line in the working folder, and returns all that it prints.
func shell(line string, args ...string) (string, error) {
	command := exec.Command("sh", append([]string{"-c", line, "sh"}, args...)...)
	command.Env = append(os.Environ(), "SCRAMBLE_SEED=42")
	output, err := command.CombinedOutput()
	return string(output), err
}

func mustShell(t *testing.T, line string, args ...string) {
	t.Helper()
	if output, err := shell(line, args...); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, output)
	}
}

// hintedCommands runs a command line that fails, and returns the commands in its hints.
func hintedCommands(t *testing.T, line string, args ...string) []string {
	t.Helper()
	output, _ := shell(line, args...)
	var commands []string
	for message := range strings.Lines(output) {
		if _, command, found := strings.Cut(message, ", run: "); found {
			commands = append(commands, command)
		}
	}
	if commands == nil {
		t.Fatalf("no hint has a command:\n%s", output)
	}
	return commands
}

// makeWithMagick moves to a new folder, and has ImageMagick make an input there.
func makeWithMagick(t *testing.T, args string) {
	t.Helper()
	t.Chdir(t.TempDir())
	if output, err := shell("$(command -v magick || echo convert) " + args); err != nil {
		t.Skipf("needs ImageMagick: %s", output)
	}
}

// countFrames counts the frames in all files that match a pattern.
func countFrames(t *testing.T, pattern string) int {
	t.Helper()
	names, _ := filepath.Glob(pattern)
	frames := 0
	for _, name := range names {
		m, err := imgio.Decode(bytes.NewBufferString(readFile(t, name)), nil)
		if err != nil {
			t.Fatal(err)
		}
		frames += len(m.Frames)
	}
	return frames
}

func TestConversionHintsWorkForAnyName(t *testing.T) {
	names := []string{
		"plain.pam", "-dash.pam", "+plus.pam", `it's "a" $b\ ` + "`c`.pam",
		"page[1].pam", "png:colon.pam", "@list.pam", "100%d.pam", "*.pam", "été.pam", "icon[1].ico",
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			makeWithMagick(t, "-size 8x8 xc:red input"+filepath.Ext(name))
			mustShell(t, `mv input.* "./$1"`, name)
			commands := hintedCommands(t, `scramble encrypt -- "$1"`, name)
			mustShell(t, commands[0])
			if frames := countFrames(t, "*-copy.png"); frames != 1 {
				t.Errorf("%s gave %d pictures", commands[0], frames)
			}
		})
	}
}

func TestHintsKeepEveryPageAndReplaceNothing(t *testing.T) {
	makeWithMagick(t, "-size 8x8 xc:red xc:blue tiff64:two.tif")
	mustShell(t, "mkdir d; cp two.tif d; echo mine >two-copy-1.png; echo mine >two.scrambled.png")
	commands := hintedCommands(t, "scramble encrypt two.tif d/two.tif --force")
	for _, command := range commands {
		mustShell(t, command)
	}
	if pages := countFrames(t, "two-copy[0-9]-*.png"); pages != 4 {
		t.Errorf("%q gave %d pages of two files with two each", commands, pages)
	}
	for _, name := range []string{"two-copy-1.png", "two.scrambled.png"} {
		if readFile(t, name) != "mine\n" {
			t.Errorf("%q replaced %s", commands, name)
		}
	}
}

func TestTheHintForAStrippedHeaderWorks(t *testing.T) {
	folder := t.TempDir()
	if err := copySample(folder); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	mustShell(t, `scramble encrypt img.png -o "./-it's.bmp"`)
	mustShell(t, hintedCommands(t, `scramble info -- "-it's.bmp"`)[0])
	mustShell(t, `test -f "./-it's.restored.png"`)
}
