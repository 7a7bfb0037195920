// Package batch finds the files that encrypt or decrypt is to convert, names their
// outputs, and runs many of them side by side.
package batch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/imgio"
)

// A Task is one file to convert.
type Task struct {
	Input string

	// OutputStem is the output's name without its extension, which is added last
	// because it may depend on what the input proves to be.
	OutputStem string

	place    string // the input's name, moved to the folder of its output
	inFolder bool   // found in a folder, and not named by the user
}

// isStray reports whether a file was merely found, and is not named like an image.
func (t Task) isStray() bool { return t.inFolder && !HasImageExtension(t.Input) }

// HasImageExtension is also true for the formats that are known but not read. A
// user wants to hear that such a picture was left out.
func HasImageExtension(name string) bool {
	extension := strings.TrimPrefix(files.Extension(name), ".")
	return slices.ContainsFunc(imgio.Formats(), func(format imgio.FormatInfo) bool {
		return slices.Contains(format.Extensions, extension)
	})
}

// A Lister turns a command's operands into tasks.
type Lister struct {
	Restoring bool   // look for scrambled files, and not for plain ones
	AnyKind   bool   // every kind of file will be converted, and not only images
	Recursive bool   // take inner folders too
	OutDir    string // "" puts each output beside its input
}

// A Listing is what the operands of a command come to.
type Listing struct {
	Tasks     []Task // There is at least one.
	IsBatch   bool   // A folder makes a batch even if it holds just one file.
	HasFolder bool

	skipped skips
}

// List finds the tasks, and has guard protect their inputs.
func (l Lister) List(guard *files.Guard, operands []string) (*Listing, error) {
	found := &Listing{IsBatch: len(operands) > 1}
	for _, name := range operands {
		if err := l.listOperand(found, name); err != nil {
			return nil, err
		}
	}
	if len(found.Tasks) == 0 {
		return nil, l.errNothingFound(found.skipped)
	}
	unique := withoutRepeats(found.Tasks)
	found.skipped[repeatedFile] = len(found.Tasks) - len(unique)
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
		found.Tasks = append(found.Tasks, l.newTask(name, "stdin"))
		return nil
	}
	info, err := os.Stat(name)
	if err != nil && !found.IsBatch { // In a batch, a missing file fails in its turn.
		return failure.Cannot("read", name, err)
	}
	if err != nil || !info.IsDir() {
		found.Tasks = append(found.Tasks, l.newTask(name, filepath.Base(name)))
		return nil
	}
	found.IsBatch = true
	found.HasFolder = true
	return l.listFolder(found, name)
}

// newTask is given an input, and the path that it would have under OutDir.
func (l Lister) newTask(input, relative string) Task {
	if l.OutDir == "" {
		return Task{Input: input, place: input}
	}
	return Task{Input: input, place: filepath.Join(l.OutDir, relative)}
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
			found.skipped[why]++
			return nil
		}
		relative, err := filepath.Rel(root, name)
		if err != nil {
			return err
		}
		task := l.newTask(name, relative)
		task.inFolder = true
		found.Tasks = append(found.Tasks, task)
		return nil
	})
}

// enterFolder returns fs.SkipDir for an inner folder that is to be left out.
func (l Lister) enterFolder(found *Listing, name string) error {
	switch {
	case isHidden(name):
		found.skipped[hiddenFolder]++
	case sameFolder(name, l.OutDir):
		found.skipped[outputFolder]++
	case !l.Recursive:
		console.Warn("skipped the folder %s; pass --recursive to take it", name)
		found.skipped[innerFolder]++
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
	case isHidden(name):
		return hiddenFile, true
	case err == nil && info.IsDir():
		return linkedFolder, true
	case err == nil && !info.Mode().IsRegular(): // A pipe would block the batch.
		return specialFile, true
	case isScrambled && !l.Restoring:
		return alreadyScrambled, true
	case !isScrambled && l.Restoring:
		return notScrambled, true
	}
	return 0, false
}

func (l Lister) errNothingFound(skipped skips) error {
	message := "found no files to scramble"
	if l.Restoring {
		message = "found no files named *.scrambled.*"
	}
	hint := "name the files themselves"
	if skipped[innerFolder] > 0 {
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

// protectInputs keeps the output of an early task from replacing a later one's input.
func protectInputs(guard *files.Guard, tasks []Task) {
	for _, task := range tasks {
		if info, err := os.Stat(task.Input); err == nil && task.Input != files.Stdio {
			guard.Protect(task.Input, info)
		}
	}
}
