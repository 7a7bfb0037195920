package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/shutdown"
)

// A temporary is a file that is being written. Where the system allows it has no name, so that even
// a killed run leaves no part of a restored picture behind.
type temporary struct {
	file          *os.File
	path          string // by which it can be reached
	isUnnamed     bool
	forgetCleanup func()
}

// newTemporary takes the folder of the file's final place, since a rename cannot cross from one disk to another.
func newTemporary(folder string, mode fs.FileMode) (_ *temporary, err error) {
	t := new(temporary)
	t.file, t.path = createUnnamed(folder, mode)
	t.isUnnamed = t.file != nil
	if !t.isUnnamed {
		t.path = temporaryName(folder)
		t.file, err = os.OpenFile(t.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	}
	if err != nil {
		return nil, err
	}
	t.forgetCleanup = shutdown.AtExit(t.remove)
	return t, nil
}

func temporaryName(folder string) string {
	const randomLetters = 10
	return filepath.Join(folder, ".scramble-"+rand.Text()[:randomLetters]+".tmp")
}

func (t *temporary) remove() {
	_ = t.file.Close()
	if !t.isUnnamed {
		_ = os.Remove(t.path)
	}
}

// discard leaves the file under any name that moveTo has given it.
func (t *temporary) discard() {
	t.remove()
	t.forgetCleanup()
}

// finish writes out all of the file. One without a name must stay open, and is never on a network,
// which is where closing can fail.
func (t *temporary) finish() error {
	if t.isUnnamed {
		return nil
	}
	return t.file.Close()
}

// moveTo gives the finished file a name.
func (t *temporary) moveTo(name string, mayReplace bool) error {
	// A hard link fails if the name has been taken since the check, where a rename would replace the newcomer.
	err := link(t.path, name)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrExist) && !mayReplace:
		return errExists(name)
	}

	// The name is to be replaced, or this disk has no hard links.
	target := followLinks(name)
	if t.isUnnamed {
		named := temporaryName(filepath.Dir(target))
		if err := link(t.path, named); err != nil {
			return failure.Cannot("write", name, err)
		}
		t.path, t.isUnnamed = named, false
	}
	if err := os.Rename(t.path, target); err != nil {
		return failure.Cannot("write", name, err)
	}
	return nil
}
