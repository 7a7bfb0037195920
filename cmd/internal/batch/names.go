package batch

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/scramble/cmd/internal/files"
)

// The marks that stand before the extension in an output's name.
const (
	scrambledMark = ".scrambled"
	restoredMark  = ".restored"
)

// marked turns img into img.scrambled, or img.scrambled into img.restored.
func (l Lister) marked(base string) string {
	if l.Restoring {
		return strings.TrimSuffix(base, scrambledMark) + restoredMark
	}
	return base + scrambledMark
}

// nameOutputs gives each task an OutputStem that no other has. Inputs that would
// share one, as a.png and a.jpg would, keep their extensions in it. If that is not
// enough, the later ones get a number.
func (l Lister) nameOutputs(tasks []Task) {
	// A stray file is likely to be skipped, so a.xmp does not cost a.png its short name.
	claimsName := func(t Task) bool { return l.AnyKind || !t.isStray() }
	shortName := func(t Task) string { return identity(l.marked(files.Stem(t.place))) }

	claims := map[string]int{}
	for _, task := range tasks {
		if claimsName(task) {
			claims[shortName(task)]++
		}
	}
	taken := map[string]bool{}
	for i, task := range tasks {
		rivals := claims[shortName(task)]
		if claimsName(task) {
			rivals--
		}
		base := files.Stem(task.place)
		if rivals > 0 {
			base = task.place
		}
		stem := l.marked(base)
		for n := 2; taken[identity(stem)]; n++ {
			stem = l.marked(fmt.Sprintf("%s-%d", base, n))
		}
		taken[identity(stem)] = true
		tasks[i].OutputStem = stem
	}
}

// identity is equal for two names that some disk takes for one file.
func identity(name string) string { return files.Fold(absolute(name)) }

func absolute(name string) string {
	path, err := filepath.Abs(name)
	if err != nil { // The working folder is gone, and the name is all there is to go by.
		return name
	}
	return path
}
