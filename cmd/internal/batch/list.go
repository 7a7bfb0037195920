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
	// because a sealed file brings its own.
	OutputStem string

	place    string // the input's name, moved to the folder of its output
	inFolder bool   // found in a folder, and not named by the user
}

// isStray reports whether a file was merely found, and is not named like an image.
func (t Task) isStray() bool { return t.inFolder && !hasImageExtension(t.Input) }

// hasImageExtension is also true for the formats that are known but not read. A
// user wants to hear that such a picture was left out.
func hasImageExtension(name string) bool {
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

// List returns at least one task, and has guard protect their inputs. A folder makes
// a batch even if it holds just one file.
func (l Lister) List(guard *files.Guard, operands []string) (tasks []Task, isBatch bool, err error) {
	isBatch = len(operands) > 1
	for _, name := range operands {
		if name == files.Stdio {
			if isBatch {
				return nil, false, failure.Usagef("standard input cannot be one of several files")
			}
			tasks = append(tasks, l.newTask(name, "stdin"))
			continue
		}
		info, err := os.Stat(name)
		if err != nil && !isBatch { // In a batch, a missing file fails in its turn.
			return nil, false, failure.Cannot("read", name, err)
		}
		if err != nil || !info.IsDir() {
			tasks = append(tasks, l.newTask(name, filepath.Base(name)))
			continue
		}
		found, err := l.listFolder(name)
		if err != nil {
			return nil, false, err
		}
		tasks = append(tasks, found...)
		isBatch = true
	}
	if len(tasks) == 0 {
		return nil, false, l.errNothingFound()
	}
	tasks = withoutRepeats(tasks)
	protectInputs(guard, tasks)
	l.nameOutputs(tasks)
	return tasks, isBatch, nil
}

// newTask is given an input, and the path that it would have under OutDir.
func (l Lister) newTask(input, relative string) Task {
	if l.OutDir == "" {
		return Task{Input: input, place: input}
	}
	return Task{Input: input, place: filepath.Join(l.OutDir, relative)}
}

func (l Lister) listFolder(root string) ([]Task, error) {
	root += string(filepath.Separator) // With this, a link to a folder is followed.
	var tasks []Task
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return failure.Cannot("read", name, err)
		case name == root:
			return nil
		case entry.IsDir():
			return l.enterFolder(name)
		case !l.wantsFile(name):
			return nil
		}
		relative, err := filepath.Rel(root, name)
		if err != nil {
			return err
		}
		task := l.newTask(name, relative)
		task.inFolder = true
		tasks = append(tasks, task)
		return nil
	})
	return tasks, err
}

// enterFolder returns fs.SkipDir for an inner folder that is to be left out.
func (l Lister) enterFolder(name string) error {
	if isHidden(name) || sameFolder(name, l.OutDir) {
		return fs.SkipDir
	}
	if !l.Recursive {
		console.Warn("skipped the folder %s; pass --recursive to take it", name)
		return fs.SkipDir
	}
	return nil
}

func (l Lister) wantsFile(name string) bool {
	isScrambled := strings.Contains(filepath.Base(name), scrambledMark+".")
	if isHidden(name) || isScrambled != l.Restoring {
		return false
	}
	// A broken link is taken, so that it is reported. A pipe would block the batch.
	info, err := os.Stat(name)
	return err != nil || info.Mode().IsRegular()
}

func (l Lister) errNothingFound() error {
	err := errors.New("found no files to scramble")
	if l.Restoring {
		err = errors.New("found no files named *.scrambled.*")
	}
	return failure.WithHint(err, "name the files themselves, or pass --recursive to look in inner folders")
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
			guard.Protect(info)
		}
	}
}
