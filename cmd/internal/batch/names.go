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
	claimsName := func(t Task) bool { return l.AnyKind || !t.isStray }
	shortName := func(t Task) string { return identity(l.marked(files.Stem(l.placeOf(t)))) }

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
		base := files.Stem(l.placeOf(task))
		if rivals > 0 {
			base = l.placeOf(task)
		}
		stem := l.marked(base)
		for n := 2; taken[identity(stem)]; n++ {
			stem = l.marked(fmt.Sprintf("%s-%d", base, n))
		}
		taken[identity(stem)] = true
		tasks[i].OutputStem = stem
	}
	if !l.Restoring {
		l.nameOthers(tasks, taken)
	}
}

// nameOthers gives each task the stems that no other has now, and that it would have had with or without a twin.
func (l Lister) nameOthers(tasks []Task, taken map[string]bool) {
	// Two files of one name, from two folders, could not tell their outputs apart.
	namesakes := map[string]int{}
	for _, task := range tasks {
		namesakes[identity(l.placeOf(task))]++
	}
	for i, task := range tasks {
		place := l.placeOf(task)
		if namesakes[identity(place)] > 1 {
			continue
		}
		short, long := l.marked(files.Stem(place)), l.marked(place)
		if !taken[identity(short)] {
			tasks[i].OtherStems = append(tasks[i].OtherStems, short)
		}
		if !taken[identity(long)] {
			tasks[i].OtherStems = append(tasks[i].OtherStems, long)
			tasks[i].TwinStem = long
		}
	}
}

// placeOf returns the input's name, moved to the folder of its output.
func (l Lister) placeOf(task Task) string {
	if l.OutDir == "" {
		return task.Input
	}
	return filepath.Join(l.OutDir, task.Relative)
}

// SourceStem returns what the name of a scrambled file has kept of its source's.
func SourceStem(name string) string {
	return strings.TrimSuffix(files.Stem(filepath.Base(name)), scrambledMark)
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
