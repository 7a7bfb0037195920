package batch

import "example.com/scramble/internal/english"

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
type skips [len(reasonWords)]int

// clause returns the end of a summary, as in "; skipped 2 non-images and 1 hidden file".
// It is empty if nothing was skipped.
func (s skips) clause() string {
	var parts []string
	for why, count := range s {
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
