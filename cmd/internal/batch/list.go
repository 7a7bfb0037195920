// Package batch finds the files that encrypt or decrypt is to convert, names their
// outputs, and runs many of them side by side.
package batch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/imgio"
)

// A Task is one file to convert.
type Task struct {
	Input    string
	Relative string // its path in the folder that was named, or else its own name
	Size     int64

	// OutputStem is the output's name without its extension, which is added last
	// because it may depend on what the input proves to be.
	OutputStem string

	// OtherStems are those that it may have had in an earlier run, beside other files. TwinStem
	// is the one to take if OutputStem holds another file, or "" if there is none.
	OtherStems []string
	TwinStem   string

	isStray bool // it was merely found, and is likely not to be meant
}

// A Lister turns a command's operands into tasks.
type Lister struct {
	Restoring bool   // look for scrambled files, and not for plain ones
	AnyKind   bool   // every kind of file will be converted, and not only images
	All       bool   // take hidden files and folders too
	Recursive bool   // take inner folders too
	OutDir    string // "" puts each output beside its input
}

// A Listing is what the operands of a command come to.
type Listing struct {
	Tasks     []Task // There is at least one.
	IsBatch   bool   // A folder makes a batch even if it holds just one file.
	HasFolder bool

	lister  Lister
	skipped skips
}

// List finds the tasks, and has guard protect their inputs.
func (l Lister) List(guard *files.Guard, operands []string) (*Listing, error) {
	found := &Listing{IsBatch: len(operands) > 1, lister: l}
	for _, name := range operands {
		if err := l.listOperand(found, name); err != nil {
			return nil, err
		}
	}
	if len(found.Tasks) == 0 {
		found.WarnOfSkips()
		return nil, l.errNothingFound(found.skipped)
	}
	unique := withoutRepeats(found.Tasks)
	found.skipped.counts[repeatedFile] = len(found.Tasks) - len(unique)
	found.Tasks = unique
	protectInputs(guard, found.Tasks)
	l.nameOutputs(found.Tasks)
	return found, nil
}

func (l Lister) listOperand(found *Listing, name string) error {
	if name == files.Stdio {
		if found.IsBatch {
			return failure.Usagef("standard input cannot be one of several files")
		}
		found.Tasks = append(found.Tasks, Task{Input: name, Relative: "stdin"})
		return nil
	}
	info, err := os.Stat(name)
	if err != nil && !found.IsBatch { // In a batch, a missing file fails in its turn.
		return failure.Cannot("read", name, err)
	}
	if err != nil || !info.IsDir() {
		found.Tasks = append(found.Tasks, Task{Input: name, Relative: filepath.Base(name)})
		return nil
	}
	found.IsBatch = true
	found.HasFolder = true
	return l.listFolder(found, name)
}

func (l Lister) listFolder(found *Listing, root string) error {
	root += string(filepath.Separator) // With this, a link to a folder is followed.
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return failure.Cannot("read", name, err)
		case name == root:
			return nil
		case entry.IsDir():
			return l.enterFolder(found, name)
		}
		if why, skip := l.skipsFile(name); skip {
			found.skipped.add(why, name)
			return nil
		}
		relative, err := filepath.Rel(root, name)
		if err != nil {
			return err
		}
		task := Task{Input: name, Relative: relative, isStray: !imgio.HasExtension(name)}
		if l.Restoring && isHidden(name) { // macOS leaves such a companion beside each file on another disk.
			task.isStray = true
		}
		found.Tasks = append(found.Tasks, task)
		return nil
	})
}

// enterFolder returns fs.SkipDir for an inner folder that is to be left out.
func (l Lister) enterFolder(found *Listing, name string) error {
	switch {
	case sameFolder(name, l.OutDir):
		found.skipped.add(outputFolder, name)
	case l.skipsHidden(name):
		found.skipped.add(hiddenFolder, name)
	case !l.Recursive:
		found.skipped.add(innerFolder, name)
	default:
		return nil
	}
	return fs.SkipDir
}

// skipsFile lets a broken link pass, so that it is reported.
func (l Lister) skipsFile(name string) (why reason, skip bool) {
	isScrambled := strings.Contains(filepath.Base(name), scrambledMark+".")
	info, err := os.Stat(name)
	switch {
	case l.skipsHidden(name):
		return hiddenFile, true
	case err == nil && info.IsDir():
		return linkedFolder, true
	case err == nil && !info.Mode().IsRegular(): // A pipe would block the batch.
		return specialFile, true
	case isScrambled && !l.Restoring && (!l.All || !l.keepsOutputsApart(name)):
		return alreadyScrambled, true
	case !isScrambled && l.Restoring:
		return notScrambled, true
	}
	return 0, false
}

// skipsHidden lets all through that is to be restored, since --all may have made it.
func (l Lister) skipsHidden(name string) bool { return isHidden(name) && !l.All && !l.Restoring }

// keepsOutputsApart reports whether a file in a folder cannot be an output of an earlier run like this.
func (l Lister) keepsOutputsApart(name string) bool {
	return l.OutDir != "" && !strings.HasPrefix(absolute(name), absolute(l.OutDir)+string(filepath.Separator))
}

func (l Lister) errNothingFound(skipped skips) error {
	message := "found no files to scramble"
	if l.Restoring {
		message = "found no files named *.scrambled.*"
	}
	hint := "name the files themselves"
	if skipped.counts[innerFolder] > 0 {
		hint += ", or pass --recursive to look in inner folders"
	}
	return failure.WithHint(errors.New(message+skipped.clause()), "%s", hint)
}

func isHidden(name string) bool { return strings.HasPrefix(filepath.Base(name), ".") }

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// withoutRepeats keeps the first task for each input.
func withoutRepeats(tasks []Task) []Task {
	var unique []Task
	seen := map[string]bool{}
	for _, task := range tasks {
		path := absolute(task.Input)
		if !seen[path] {
			seen[path] = true
			unique = append(unique, task)
		}
	}
	return unique
}

// protectInputs keeps the output of an early task from replacing a later one's input. It notes their sizes.
func protectInputs(guard *files.Guard, tasks []Task) {
	for i, task := range tasks {
		if info, err := os.Stat(task.Input); err == nil && task.Input != files.Stdio {
			guard.Protect(task.Input, info)
			tasks[i].Size = info.Size()
		}
	}
}
