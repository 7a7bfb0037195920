package files

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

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
// has not its name until it is committed. Standard output, a device and a
// pipe cannot be renamed, so they are written directly.
type Output struct {
	// MakeFolder creates the output's folder along with the output.
	MakeFolder bool

	// Modified, if set before Commit, becomes its time of change.
	Modified time.Time

	guard   *Guard
	name    string
	sources []string
	file    *os.File

	temporary *temporary // holds file, unless that is a device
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

func (o *Output) createTemporary(mode fs.FileMode) (err error) {
	o.temporary, err = newTemporary(filepath.Dir(followLinks(o.name)), mode)
	if err == nil {
		o.file = o.temporary.file
	}
	return err
}

// Discard removes the temporary file. What has been committed stays.
func (o *Output) Discard() {
	if o.temporary != nil {
		o.temporary.discard()
		o.temporary = nil
	}
}

// Commit gives the finished file its name. That may differ from the name in the same
// folder that it was begun with, because the input may decide it.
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
	if o.temporary == nil {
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
	err = o.temporary.finish()
	if err == nil && !o.Modified.IsZero() {
		err = os.Chtimes(o.temporary.path, time.Time{}, o.Modified)
	}
	if err != nil {
		return failure.Cannot("write", name, err)
	}
	if err := o.temporary.moveTo(name, o.guard.Force); err != nil {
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

// followLinks returns the file that a symbolic link points to, so that replacing the
// link replaces that file.
func followLinks(name string) string {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return name
	}
	return target
}
