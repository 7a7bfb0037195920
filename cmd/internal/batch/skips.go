package batch

import (
	"fmt"
	"slices"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/internal/english"
)

// A reason is why a batch leaves something out.
type reason int

const (
	notAnImage reason = iota
	notAJPEG
	alreadyScrambled
	notScrambled
	hiddenFile
	specialFile
	repeatedFile
	innerFolder
	hiddenFolder
	linkedFolder
	outputFolder
)

// reasonWords has the noun for each reason, and any words that follow the noun.
var reasonWords = [...]struct{ noun, rest string }{
	notAnImage:       {noun: "non-image"},
	notAJPEG:         {noun: "non-JPEG"},
	alreadyScrambled: {noun: "file", rest: " already named *.scrambled.*"},
	notScrambled:     {noun: "file", rest: " not named *.scrambled.*"},
	hiddenFile:       {noun: "hidden file"},
	specialFile:      {noun: "special file"},
	repeatedFile:     {noun: "repeat", rest: " of a file"},
	innerFolder:      {noun: "inner folder"},
	hiddenFolder:     {noun: "hidden folder"},
	linkedFolder:     {noun: "link", rest: " to a folder"},
	outputFolder:     {noun: "output folder"},
}

// skips counts what a batch has left out, by reason. A folder counts as one.
type skips struct {
	counts [len(reasonWords)]int
	first  [len(reasonWords)][]string // the few names that sort first
}

const namesShown = 5

func (s *skips) add(why reason, name string) {
	s.counts[why]++
	s.first[why] = fewOf(append(s.first[why], name))
}

func fewOf(names []string) []string {
	slices.Sort(names)
	return names[:min(len(names), namesShown)]
}

// WarnOfSkips names what is left behind, with the way to take it.
func (l *Listing) WarnOfSkips() {
	l.skipped.warn("pass --recursive to take inner folders", innerFolder)
	l.skipped.warn("links to folders, pipes and devices are never taken", linkedFolder, specialFile)
	if l.lister.Restoring {
		return
	}
	others := []reason{notAnImage, notAJPEG, hiddenFile, hiddenFolder}
	if l.lister.OutDir != "" && !l.lister.All { // Otherwise they are outputs.
		others = append(others, alreadyScrambled)
	}
	l.skipped.warn("--all takes every file, and seals those that are no pictures", others...)
}

func (s *skips) warn(step string, reasons ...reason) {
	var names []string
	count := 0
	for _, why := range reasons {
		names = append(names, s.first[why]...)
		count += s.counts[why]
	}
	names = fewOf(names)
	if count > len(names) {
		names = append(names, fmt.Sprint(count-len(names), " more"))
	}
	if count > 0 {
		console.Warn("left behind %s; %s", english.List(names, "and"), step)
	}
}

// clause returns the end of a summary, as in "; skipped 2 non-images and 1 hidden file".
// It is empty if nothing was skipped.
func (s skips) clause() string {
	var parts []string
	for why, count := range s.counts {
		if count > 0 {
			words := reasonWords[why]
			parts = append(parts, english.Count(count, words.noun)+words.rest)
		}
	}
	if parts == nil {
		return ""
	}
	return "; skipped " + english.List(parts, "and")
}
