package page

import (
	"bytes"
	"errors"
	"path"
	"strconv"
	"strings"

	"example.com/scramble/cmd/internal/tourfile"
	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

// An upload is a form that holds a file and a key, read and checked.
type upload struct {
	name  string
	file  []byte
	key   permute.Key
	seed  string        // empty if the key is tours
	tours []knight.Walk // nil if the key is a seed
	opts  envelope.Options

	others func() []permute.Key // that a file of tours may stand for; may be nil
}

var errNoFile = errors.New("choose a picture first")

func readUpload(f Form, action envelope.Action) (*upload, error) {
	u := &upload{name: f.FileName, file: f.File}
	if u.file == nil {
		return nil, errNoFile
	}
	err := u.readKey(f, action)
	if err != nil {
		return nil, err
	}
	u.opts, err = f.options()
	return u, err
}

func (u *upload) readKey(f Form, action envelope.Action) (err error) {
	if f.Tours == nil {
		u.seed = f.Fields["seed"]
		u.key = permute.NewKey(u.seed)
		if u.seed == "" {
			return refuse(remedySeed, "type a seed first")
		}
		return nil
	}
	reader := knight.LogReader{Transpose: f.Fields["transpose"] != ""}
	if action == envelope.Restoring {
		u.key, u.others, err = tourfile.ToRestore(reader, bytes.NewReader(f.Tours))
	} else {
		err = u.readTours(reader, f.Tours)
	}
	if err != nil {
		return refuse(remedyTours, "this file holds no tour that can be a key; to see why, check it under “Knight”")
	}
	return nil
}

func (u *upload) readTours(reader knight.LogReader, text []byte) error {
	log, err := reader.Read(bytes.NewReader(text))
	if err != nil {
		return err
	}
	if u.tours, err = log.Key(); err != nil {
		return err
	}
	u.key, err = permute.NewTourKey(u.tours)
	return err
}

// options reads the fields that say how to scramble or restore.
func (f Form) options() (envelope.Options, error) {
	opts := envelope.Options{MaxPixels: maxPixels, Anyway: f.Fields["anyway"] != ""}
	var err error
	if text := f.Fields["scheme"]; text != "" {
		opts.Scheme, err = permute.ParseScheme(text)
		if err != nil {
			return opts, err
		}
	}
	if text := f.Fields["frame"]; text != "" {
		opts.Frame, err = strconv.Atoi(text)
		if err != nil || opts.Frame < 1 {
			return opts, refuse(remedyFrame, "give the page as a whole number, from 1")
		}
	}
	if text := f.Fields["size"]; text != "" {
		// A size is written as that of a region is.
		whole, err := envelope.ParseRegion("0,0," + strings.NewReplacer("×", "x", " ", "").Replace(text))
		if err != nil {
			return opts, refuse(remedyDetails, "write the original size in pixels, as in 4000x3000")
		}
		opts.OriginalSize = whole.Size()
	}
	for text := range strings.FieldsFuncSeq(f.Fields["regions"], func(c rune) bool { return c == ';' }) {
		region, err := envelope.ParseRegion(strings.TrimSpace(text))
		if err != nil {
			return opts, err
		}
		opts.Regions = append(opts.Regions, region)
	}
	return opts, nil
}

// stemOf returns a file's name without its extension.
func stemOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func firstFrame(file []byte, frame int) (*imgio.Image, error) {
	m, err := imgio.Decode(bytes.NewReader(file), &imgio.DecodeOptions{MaxPixels: maxPixels, Frame: frame})
	if err != nil {
		return nil, err
	}
	return m.Still(0), nil
}
