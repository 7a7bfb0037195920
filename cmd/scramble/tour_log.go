package main

import (
	"os"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/knight"
)

// mostSquaresOnTerminal is the largest board whose walks are shown on a terminal.
const mostSquaresOnTerminal = 10_000

// A tourLog writes each walk as it is found, to a file and to stdout.
type tourLog struct {
	file  *files.Log // nil for --log -
	echo  bool
	lines int
}

func (f *tourFlags) openLog() (*tourLog, error) {
	wouldFlood := f.search.Board.Area() > mostSquaresOnTerminal && console.IsTerminal(os.Stdout)
	log := &tourLog{echo: !f.json && f.matrixName != files.Stdio && !wouldFlood}
	if f.logName == files.Stdio {
		return log, nil
	}
	file, err := f.guard.CreateLog(f.logName)
	if err != nil {
		return nil, err
	}
	log.file = file
	return log, nil
}

// add ends a line with CRLF in the file, and with LF on stdout.
func (l *tourLog) add(walk knight.Walk) error {
	line := knight.AppendLine(nil, walk)
	if l.file != nil {
		if err := l.file.Append(append(line, "\r\n"...)); err != nil {
			return err
		}
	}
	l.lines++
	if !l.echo {
		return nil
	}
	console.ClearProgress()
	_, err := console.Stdout.Write(append(line, '\n'))
	return err
}

func (l *tourLog) close() error {
	if l.file == nil {
		return nil
	}
	return l.file.Close()
}
