package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/shutdown"
)

// A Log is the one kind of output that grows under its own name, so that an
// interrupted search loses nothing. It holds only whole lines.
type Log struct {
	file *os.File
	size int64
}

// CreateLog begins a log. Without Force, an earlier log of that name is renamed.
func (g *Guard) CreateLog(name string) (*Log, error) {
	mode := fileMode
	earlier, err := os.Stat(name)
	worthKeeping := err == nil && earlier.Mode().IsRegular() && earlier.Size() > 0
	if worthKeeping && !g.Force {
		kept, err := setAside(name)
		if err != nil {
			return nil, failure.Cannot("rename the earlier", name, err)
		}
		mode &= allowedMode(unknownGroup, []fs.FileInfo{earlier})
		console.Warn("renamed the earlier %s to %s, as it may be someone's key", name, kept)
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return nil, failure.Cannot("write", name, err)
	}
	return &Log{file: file}, nil
}

// setAside renames log.txt to the first of log.1.txt, log.2.txt, … that is free.
func setAside(name string) (string, error) {
	for n := 1; ; n++ {
		numbered := fmt.Sprintf("%s.%d%s", Stem(name), n, filepath.Ext(name))
		_, err := os.Lstat(numbered)
		if errors.Is(err, fs.ErrNotExist) {
			return numbered, os.Rename(name, numbered)
		}
		if err != nil {
			return "", err
		}
	}
}

// Append adds a line, which includes its ending.
func (l *Log) Append(line []byte) error {
	return shutdown.Uninterrupted(func() error {
		if _, err := l.file.Write(line); err != nil {
			_ = l.file.Truncate(l.size) // Half a line would spoil the file as a key.
			return failure.Cannot("write", l.file.Name(), err)
		}
		l.size += int64(len(line))
		return nil
	})
}

// Close ends the log.
func (l *Log) Close() error {
	if err := l.file.Close(); err != nil {
		return failure.Cannot("write", l.file.Name(), err)
	}
	return nil
}
