package files

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/envelope"
)

// About puts an input's name before an error that a library found in it. Where the next
// step is a command, the hint spells it out for that input.
func About(name string, err error) error {
	if err == nil || failure.IsWorded(err) {
		return err
	}
	named := fmt.Errorf("%s: %w", InputName(name), err)
	switch {
	case errors.Is(err, imgio.ErrUnsupported):
		return failure.WithLateHint(named, func() string { return unsupportedHint(name, err) })
	case errors.Is(err, envelope.ErrNoHeader):
		if word, ok := shellWord(name); ok {
			const hint = "if it is scrambled, the header was stripped; to restore it, run: scramble decrypt %s"
			return failure.WithHint(named, hint, word)
		}
	}
	return named
}

// unsupportedHint has a line for each way on, and ends a line with its command.
func unsupportedHint(name string, cause error) string {
	const convertByHand = "save it as PNG in another program"
	word, ok := shellWord(name)
	if !ok {
		return convertByHand + ", or hide it as it is by giving encrypt the flag --seal"
	}
	convert := convertByHand
	if command, ok := convertCommand(name, word, cause); ok {
		convert = "to convert a picture with ImageMagick, run: " + command
	}
	seal := "scramble encrypt --seal " + word
	if _, err := os.Lstat(Stem(name) + ".scrambled.png"); err == nil {
		seal += " -o " + freeStem(name) + ".scrambled.png"
	}
	return convert + "\nor to hide the file as it is, run: " + seal
}

// magickSyntax holds the characters that ImageMagick reads in a file's name as a format,
// a page, a pattern or a list of files.
const magickSyntax = ":[]{}*?%@~"

// knownByExtension lists the formats that ImageMagick does not tell by their first bytes.
var knownByExtension = []string{".ico", ".cur", ".tga", ".dng"}

// convertCommand returns a command that keeps every frame or page, and replaces no file.
func convertCommand(name, word string, cause error) (command string, ok bool) {
	if errors.Is(cause, imgio.ErrDocument) {
		return "", false // ImageMagick needs another program for these, or is forbidden to read them.
	}
	output := freeStem(name) + ".png" // Pages become NAME-0.png, NAME-1.png and so on.
	if !strings.ContainsAny(name[len(filepath.VolumeName(name)):], magickSyntax) {
		return fmt.Sprintf("%s %s %s", magickProgram(), word, output), true
	}
	// On standard input, the name means nothing to ImageMagick.
	input := "-"
	if extension := Extension(name); slices.Contains(knownByExtension, extension) {
		input = extension[1:] + ":-"
	}
	hasRedirection := runtime.GOOS != "windows" // PowerShell has none for input.
	return fmt.Sprintf("%s %s %s < %s", magickProgram(), input, output, word), hasRedirection
}

// magickProgram is "convert" up to ImageMagick 6. On Windows, that name belongs to a
// program that converts disks.
func magickProgram() string {
	if _, err := exec.LookPath("magick"); err == nil || runtime.GOOS == "windows" {
		return "magick"
	}
	return "convert"
}

// suggestedStems keeps the hints of a batch from sharing an output.
var suggestedStems sync.Map

// freeStem returns a plain name like the input's, with which no name in the working
// folder begins.
func freeStem(input string) string {
	plain := strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return c
		}
		return '_'
	}, Stem(filepath.Base(input)))

	entries, _ := os.ReadDir(".") // A folder that cannot be read shows no names to avoid.
	stem := plain + "-copy"
	for n := 2; ; n++ {
		isInUse := slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
			return strings.HasPrefix(Fold(entry.Name()), Fold(stem))
		})
		_, wasSuggested := suggestedStems.LoadOrStore(Fold(stem), nil)
		if !isInUse && !wasSuggested {
			return stem
		}
		stem = fmt.Sprintf("%s-copy%d", plain, n)
	}
}

// shellWord writes an input's name as one argument for the user's shell. It is not ok
// for an input that cannot be read again, or a name that cannot be printed.
func shellWord(name string) (word string, ok bool) {
	file, err := os.Stat(name)
	if name == Stdio || err != nil || !file.Mode().IsRegular() || console.Printable(name) != name {
		return "", false
	}
	if strings.HasPrefix(name, "/dev/") && !strings.HasPrefix(name, "/dev/shm/") {
		return "", false // A name such as /dev/stdin means another file to the next command.
	}
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "+") {
		name = "./" + name // It would be taken for a flag.
	}
	return quote(name, runtime.GOOS)
}

var needsNoQuotes = regexp.MustCompile(`^[\w./-]+$`)

// quote suits sh, bash, zsh and fish alike, or on Windows both cmd and PowerShell.
func quote(word, system string) (quoted string, ok bool) {
	switch {
	case needsNoQuotes.MatchString(word):
		return word, true
	case system == "windows":
		// No one spelling keeps these characters from both shells.
		return `"` + word + `"`, !strings.ContainsAny(word, "%$`“”„")
	}
	// A backslash goes outside the quotes, because fish reads it as an escape inside.
	return "'" + strings.NewReplacer(`'`, `'\''`, `\`, `'\\'`).Replace(word) + "'", true
}
