package audit

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/scramble/cmd/internal/batch"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/permute/envelope"
)

// ListOriginals returns everything under some paths but folders and the scrambled files. It leaves
// out nothing else, since the answer may decide what is deleted.
func ListOriginals(paths []string, scrambled []batch.Task) ([]batch.Task, error) {
	var seen files.Set
	for _, task := range scrambled {
		if info, err := os.Stat(task.Input); err == nil {
			seen.Add(task.Input, info)
		}
	}
	var originals []batch.Task
	add := func(name, relative string) {
		task := batch.Task{Input: name, Relative: relative}
		if info, err := os.Stat(name); err == nil {
			if _, isScrambled := seen.Find(info); isScrambled {
				return
			}
			task.Size = info.Size()
		}
		originals = append(originals, task)
	}

	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, failure.Cannot("read", path, err)
		}
		if !info.IsDir() {
			add(path, filepath.Base(path))
			continue
		}
		root := path + string(filepath.Separator) // With this, a link to a folder is followed.
		err = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return failure.Cannot("read", name, err)
			}
			relative, err := filepath.Rel(root, name)
			if err == nil && !entry.IsDir() {
				add(name, relative)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return originals, nil
}

type original struct {
	batch.Task
	envelope.Fingerprint
	err  error
	copy *Copy
}

var errNoFile = errors.New("it is a link to a folder, or a special file")

// read decodes only those originals of which no copy has the very bytes.
func (a Audit) read(tasks []batch.Task, copies []*Copy) []*original {
	isHeld := map[envelope.Hash]bool{}
	for _, c := range copies {
		isHeld[c.restored.Bytes] = c.restored.Identical
	}
	fingerprint := func(task batch.Task, opts envelope.Options) (envelope.Fingerprint, error) {
		if info, err := os.Stat(task.Input); err == nil && !info.Mode().IsRegular() {
			return envelope.Fingerprint{}, errNoFile
		}
		return files.Parse(a.Guard, task.Input, func(src io.Reader) (envelope.Fingerprint, error) {
			return envelope.FingerprintOf(src.(io.ReadSeeker), &opts, func(hash envelope.Hash) bool { return !isHeld[hash] })
		})
	}

	var originals []*original
	byName := map[string]*original{}
	for _, task := range tasks {
		if byName[task.Input] == nil {
			byName[task.Input] = &original{Task: task}
			originals = append(originals, byName[task.Input])
		}
	}
	batch.Each(a.Pool, tasks, fingerprint, func(task batch.Task, f envelope.Fingerprint, err error) {
		byName[task.Input].Fingerprint, byName[task.Input].err = f, err
	})
	return originals
}
