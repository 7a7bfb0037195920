package main

import (
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/scramble/cmd/internal/flags"
)

func TestEveryHelpFitsAHundredColumns(t *testing.T) {
	for path, command := range flags.Commands(newApp()) {
		command.HelpName = path
		for line := range strings.SplitSeq(flags.Help(command), "\n") {
			if utf8.RuneCountInString(line) > 100 {
				t.Errorf("%s: %s", path, line)
			}
		}
	}
}

func TestTheReadmeHasTheFourWaysInTheHelpsWords(t *testing.T) {
	readme := readFile(t, "../../README.md")
	for _, line := range strings.Split(fourWays, "\n")[1:] {
		_, words, _ := strings.Cut(strings.TrimSpace(line), "   ")
		if !strings.Contains(readme, strings.TrimSpace(words)) {
			t.Errorf("the README lacks %q", strings.TrimSpace(words))
		}
	}
}
