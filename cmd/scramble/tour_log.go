package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/scramble/knight"
)

// A tourLog writes each walk at once, so that an interrupted search loses none.
type tourLog struct {
	name  string
	file  *os.File // nil for --log -
	echo  bool
	size  int64 // of its whole lines
	lines int
}

func (c *call) openTourLog(name string, board knight.Board) (*tourLog, error) {
	const mostOnTerminal = 10_000 // squares
	l := &tourLog{name: name, echo: !c.Bool("json") && (board.Area() <= mostOnTerminal || !isTerminal(os.Stdout))}
	if name == stdio {
		return l, nil
	}
	if earlier, err := os.Stat(name); err == nil && earlier.Mode().IsRegular() && earlier.Size() > 0 && !c.Bool("force") {
		kept := ""
		for n := 1; err == nil; n++ {
			kept = fmt.Sprintf("%s.%d%s", stem(name), n, filepath.Ext(name))
			_, err = os.Lstat(kept)
		}
		if errors.Is(err, fs.ErrNotExist) {
			err = os.Rename(name, kept)
		}
		if err != nil {
			return nil, fileError{"rename the earlier", name, err}
		}
		warn("renamed the earlier %s to %s, as it may be someone's key", name, kept)
	}
	var err error
	if l.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666); err != nil {
		return nil, fileError{"write", name, err}
	}
	return l, nil
}

func (l *tourLog) add(w knight.Walk) error {
	line := append(knight.AppendLine(nil, w), '\r', '\n')
	if l.file != nil {
		err := guarded(func(map[any]func()) error {
			_, err := l.file.Write(line)
			if err != nil {
				_ = l.file.Truncate(l.size) // half a line would spoil the file as a key
			}
			return err
		})
		if err != nil {
			return fileError{"write", l.name, err}
		}
	}
	l.size, l.lines = l.size+int64(len(line)), l.lines+1
	if !l.echo {
		return nil
	}
	screen.print("")
	_, err := stdout.Write(append(line[:len(line)-2], '\n'))
	return err
}

func (l *tourLog) close() error {
	if l.file == nil {
		return nil
	}
	if err := l.file.Close(); err != nil {
		return fileError{"write", l.name, err}
	}
	return nil
}
