//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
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

func TestTheHintToSealWorksForAnyName(t *testing.T) {
	for _, stem := range []string{"plain", "-dash", `it's "a" $b\ ` + "`c`", "100%d", "*", "été"} {
		t.Run(stem, func(t *testing.T) {
			t.Chdir(t.TempDir())
			mustShell(t, `echo notes >"./$1.txt"`, stem)
			mustShell(t, hintedCommands(t, `scramble encrypt -- "$1.txt"`, stem)[0])
			mustShell(t, `test -f "./$1.scrambled.png"`, stem)
		})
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
