package files

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/shutdown"
)

// Write makes a whole file from what fill writes, or no file. The sources are as for
// [Guard.NewOutput].
func (g *Guard) Write(name string, fill func(io.Writer) error, sources ...string) error {
	if err := g.checkOutput(name); err != nil {
		return err
	}
	out := g.NewOutput(name, sources...)
	defer out.Discard()
	if err := fill(out); err != nil {
		return err
	}
	return out.Commit(name)
}

// MakeFolder creates a folder, and any that lead to it.
func MakeFolder(name string) error {
	if err := os.MkdirAll(name, folderMode); err != nil {
		return failure.Cannot("create the folder", name, err)
	}
	return nil
}

// An Output is a file being written. It is not created before its first byte, and
// keeps a temporary name until it is committed. Standard output, a device and a
// pipe cannot be renamed, so they are written directly.
type Output struct {
	// MakeFolder creates the output's folder along with the output.
	MakeFolder bool

	guard   *Guard
	name    string
	sources []string
	file    *os.File

	// forgetCleanup is set while there is a temporary file to remove at the exit.
	forgetCleanup func()
}

// NewOutput begins an output, which will be no more readable than its sources. Those
// are names that [Guard.Read] is given before the first byte is written. The caller
// must defer [Output.Discard].
func (g *Guard) NewOutput(name string, sources ...string) *Output {
	return &Output{guard: g, name: name, sources: sources}
}

func (o *Output) Write(data []byte) (int, error) {
	if o.name == Stdio {
		return console.Stdout.Write(data)
	}
	if err := o.open(); err != nil {
		return 0, failure.Cannot("write", o.name, err)
	}
	n, err := o.file.Write(data)
	if err != nil {
		return n, failure.Cannot("write", o.name, err)
	}
	return n, nil
}

// open opens the file, if it is not open yet.
func (o *Output) open() error {
	if o.file != nil {
		return nil
	}
	models := o.guard.inputsNamed(o.sources)
	if existing, err := os.Stat(o.name); err == nil {
		if !existing.Mode().IsRegular() && !existing.IsDir() {
			return o.openDevice()
		}
		models = append(models, existing) // What replaces a private file is private throughout.
	}
	mode := fileMode & allowedMode(unknownGroup, models)
	if o.MakeFolder {
		if err := os.MkdirAll(filepath.Dir(o.name), folderMode); err != nil {
			return err
		}
	}
	return shutdown.Uninterrupted(func() error { return o.createTemporary(mode) })
}

func (o *Output) openDevice() (err error) {
	o.file, err = os.OpenFile(o.name, os.O_WRONLY, 0)
	return err
}

// createTemporary creates the file beside its final place, since a rename cannot
// cross from one disk to another.
func (o *Output) createTemporary(mode fs.FileMode) error {
	const randomLetters = 10
	folder := filepath.Dir(followLinks(o.name))
	name := filepath.Join(folder, ".scramble-"+rand.Text()[:randomLetters]+".tmp")
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	o.file = file
	o.forgetCleanup = shutdown.AtExit(o.removeTemporary)
	return nil
}

func (o *Output) hasTemporary() bool { return o.forgetCleanup != nil }

func (o *Output) removeTemporary() {
	_ = o.file.Close()
	_ = os.Remove(o.file.Name())
}

// Discard removes the temporary file. What has been committed stays.
func (o *Output) Discard() {
	if o.hasTemporary() {
		o.removeTemporary()
		o.forgetCleanup()
		o.forgetCleanup = nil
	}
}

// Commit gives the finished file its name. That may differ in its extension from
// the name it was begun with, because the input may decide the format.
func (o *Output) Commit(name string) error {
	sources := o.guard.inputsNamed(o.sources)
	if o.name == Stdio {
		if target, err := os.Stdout.Stat(); err == nil {
			warnIfMoreReadable(Stdio, target, sources)
		}
		return nil
	}
	if err := o.open(); err != nil { // An empty file has not been created yet.
		return failure.Cannot("write", o.name, err)
	}
	if !o.hasTemporary() {
		return o.close(name)
	}
	return shutdown.Uninterrupted(func() error { return o.commitTemporary(name, sources) })
}

func (o *Output) close(name string) error {
	if err := o.file.Close(); err != nil {
		return failure.Cannot("write", name, err)
	}
	return nil
}

func (o *Output) commitTemporary(name string, sources []fs.FileInfo) error {
	if err := o.guard.checkOutput(name); err != nil {
		return err
	}
	replaced, err := os.Stat(name)
	isReplacing := err == nil
	if isReplacing {
		keepAccess(o.file, replaced)
	} else {
		shareWithGroup(o.file, sources)
	}
	if err := o.close(name); err != nil {
		return err
	}
	if err := o.moveTo(name); err != nil {
		return err
	}

	if written, err := os.Stat(name); err == nil {
		o.guard.markWritten(name, written)
		if isReplacing {
			warnIfMoreReadable(name, written, sources)
		}
	}
	return nil
}

func (o *Output) moveTo(name string) error {
	if !o.guard.Force {
		// A hard link fails if the name has been taken since the check, where a
		// rename would replace the newcomer.
		err := os.Link(o.file.Name(), name)
		if err == nil {
			return nil
		}
		if errors.Is(err, fs.ErrExist) {
			return errExists(name)
		}
		// This disk has no hard links, so a rename must do.
	}
	if err := os.Rename(o.file.Name(), followLinks(name)); err != nil {
		return failure.Cannot("write", name, err)
	}
	return nil
}

// followLinks returns the file that a symbolic link points to, so that replacing the
// link replaces that file.
func followLinks(name string) string {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return name
	}
	return target
}
