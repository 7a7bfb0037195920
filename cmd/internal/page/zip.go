package page

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"time"

	"example.com/scramble/cmd/internal/naming"
)

// A job takes one file and gives one. So several travel end to end, with a list of their names and sizes.

type entry struct {
	Name string `json:"name"`
	Size int    `json:"size"`
}

const maxEntries = 500

func makeZip(_ context.Context, f Form) (Reply, error) {
	errEntries := errors.New("the field entries must list the names and sizes of the files that were sent")
	var entries []entry
	if err := json.Unmarshal([]byte(f.Fields["entries"]), &entries); err != nil {
		return Reply{}, errEntries
	}
	var names []string
	for _, e := range entries {
		names = append(names, baseName(e.Name))
	}

	out := bytes.NewBuffer(make([]byte, 0, len(f.File)+1024*len(entries)))
	archive, rest := zip.NewWriter(out), f.File
	for i, name := range naming.Distinct(names) {
		size := entries[i].Size
		if size < 0 || size > len(rest) {
			return Reply{}, errEntries
		}
		// Neither noise nor a photo would shrink.
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, Modified: time.Now()})
		if err != nil {
			return Reply{}, err
		}
		if _, err := w.Write(rest[:size]); err != nil {
			return Reply{}, err
		}
		rest = rest[size:]
	}
	if len(rest) > 0 {
		return Reply{}, errEntries
	}
	err := archive.Close()
	return Reply{File: out.Bytes(), About: About{FileName: f.FileName}}, err
}

func baseName(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

func openZip(_ context.Context, f Form) (Reply, error) {
	errDamaged := errors.New("this zip file is damaged, or has a password; unzip it, and choose the files inside")
	archive, err := zip.NewReader(bytes.NewReader(f.File), int64(len(f.File)))
	if err != nil {
		return Reply{}, errDamaged
	}
	var wanted []*zip.File
	var total uint64 // Package zip holds each file to the size that it claims.
	for _, file := range archive.File {
		// A Mac adds a hidden companion for each file.
		isHidden := strings.HasPrefix(baseName(file.Name), ".") && !strings.Contains(file.Name, ".scrambled.")
		if file.Mode().IsRegular() && !isHidden && !strings.HasPrefix(file.Name, "__MACOSX/") {
			wanted = append(wanted, file)
			total += min(file.UncompressedSize64, maxScrambledFile+1)
		}
	}
	switch {
	case wanted == nil:
		return Reply{}, errors.New("this zip file is empty; ask for it again")
	case total > maxScrambledFile:
		return Reply{}, errors.New(TooLarge("unzip"))
	case len(wanted) > maxEntries:
		return Reply{}, fmt.Errorf("the page takes up to %d files at once; unzip it, and choose some", maxEntries)
	}

	reply := Reply{About: About{FileName: f.FileName}}
	var out bytes.Buffer
	for _, file := range wanted {
		r, err := file.Open()
		if err != nil {
			return Reply{}, errDamaged
		}
		size, err := io.Copy(&out, r)
		if err != nil {
			return Reply{}, errDamaged
		}
		reply.Entries = append(reply.Entries, entry{Name: baseName(file.Name), Size: int(size)})
	}
	reply.File = out.Bytes()
	return reply, nil
}
