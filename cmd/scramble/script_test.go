package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image/jpeg"
	"image/png"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/scramble/imgio"
)

// scriptCommands are what the scripts in testdata may use beside testscript's own.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	"status":   status,
	"same":     same,
	"only":     only,
	"mode":     mode,
	"respell":  respell,
	"damage":   damage,
	"permutes": permutes,
	"tojpeg":   toJPEG,
	"unlabel":  unlabel,
	"resize":   resize,
	"crop":     crop,
	"alike":    alike,
}

// status N ARGS... runs scramble and demands that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	want := args[0]
	got := 0
	err := ts.Exec("scramble", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != want {
		ts.Fatalf("exit status %d, want %s", got, want)
	}
}

// widePixelSize is the bytes in a pixel of an image from loadWide.
const widePixelSize = 8

// loadWide reads an image as 16-bit RGBA, so that any two can be compared.
func loadWide(ts *testscript.TestScript, name string) *imgio.Image {
	m, err := imgio.Decode(strings.NewReader(ts.ReadFile(name)), nil)
	ts.Check(err)
	wide, _ := m.Convert(imgio.Layout{Color: imgio.RGBA, Depth: 16})
	return wide
}

// same A B demands that two images have the same pixels.
func same(ts *testscript.TestScript, negated bool, args []string) {
	a := loadWide(ts, args[0])
	b := loadWide(ts, args[1])
	samePixels := func(f, g imgio.Frame) bool { return bytes.Equal(f.Pix, g.Pix) }
	equal := a.Width == b.Width && slices.EqualFunc(a.Frames, b.Frames, samePixels)
	if equal == negated {
		ts.Fatalf("%s and %s have the same pixels: %v", args[0], args[1], equal)
	}
}

// only DIR NAMES... demands that a folder holds just those, and so no temporary file.
func only(ts *testscript.TestScript, _ bool, args []string) {
	folder, want := args[0], args[1:]
	entries, err := os.ReadDir(ts.MkAbs(folder))
	ts.Check(err)
	var names []string
	for _, entry := range entries {
		if entry.Name() != ".tmp" { // That is testscript's own folder.
			names = append(names, entry.Name())
		}
	}
	if !slices.Equal(names, want) {
		ts.Fatalf("%s holds %q", folder, names)
	}
}

// mode OCTAL FILES... demands that files have those permissions.
func mode(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args[1:] {
		info, err := os.Stat(ts.MkAbs(name))
		ts.Check(err)
		if got := strconv.FormatUint(uint64(info.Mode().Perm()), 8); got != args[0] {
			ts.Fatalf("%s has the mode %s", name, got)
		}
	}
}

// respell FROM TO HOW saves a text file as another program would.
func respell(ts *testscript.TestScript, _ bool, args []string) {
	const byteOrderMark = "\ufeff"
	from, to, how := args[0], args[1], args[2]
	text := strings.ReplaceAll(ts.ReadFile(from), "\r\n", "\n")
	switch how {
	case "lf":
	case "cr":
		text = strings.ReplaceAll(text, "\n", "\r")
	case "crlf":
		text = strings.ReplaceAll(text, "\n", "\r\n")
	case "bom":
		text = byteOrderMark + text
	case "utf16":
		text = littleEndianUTF16(byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n"))
	case "capitals":
		text = strings.ToUpper(text)
	case "blank":
		text = strings.ReplaceAll("\n"+text, "\n", "\n\n")
	case "matlab": // It prints a large iteration number with an exponent.
		text = strings.ReplaceAll(text, " (", ".12346e+06 (")
	default:
		ts.Fatalf("unknown spelling %q", how)
	}
	ts.Check(os.WriteFile(ts.MkAbs(to), []byte(text), 0o600))
}

func littleEndianUTF16(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return string(data)
}

// damage FROM TO HOW changes a PNG. An editor would do "pixel", "half" and "strip", and
// a bad disk "flip" and "cut".
func damage(ts *testscript.TestScript, _ bool, args []string) {
	from, to, how := args[0], args[1], args[2]
	m, err := imgio.Decode(strings.NewReader(ts.ReadFile(from)), nil)
	ts.Check(err)
	encode := func() []byte {
		var file bytes.Buffer
		ts.Check(imgio.Encode(&file, m, nil))
		return file.Bytes()
	}

	var file []byte
	switch how {
	case "pixel":
		m.Pix()[0] ^= 0x80
		file = encode()
	case "half":
		m.Height /= 2
		m.Frames[0].Pix = m.Pix()[:len(m.Pix())/2]
		file = encode()
	case "strip":
		m.Meta = nil
		file = encode()
	case "flip":
		file = encode()
		file[len(file)-100] ^= 1
	case "cut":
		file = encode()
		file = file[:len(file)/2]
	default:
		ts.Fatalf("unknown damage %q", how)
	}
	ts.Check(os.WriteFile(ts.MkAbs(to), file, 0o600))
}

// tojpeg FROM TO saves a PNG as a JPEG, by the standard library's encoder.
func toJPEG(ts *testscript.TestScript, _ bool, args []string) {
	picture, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	var file bytes.Buffer
	ts.Check(jpeg.Encode(&file, picture, nil))
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), file.Bytes(), 0o600))
}

// unlabel FROM TO drops a JPEG's comments and application segments, as a program that
// strips metadata would (ITU-T T.81, B.1.1.4).
func unlabel(ts *testscript.TestScript, _ bool, args []string) {
	const (
		markerSize  = 2
		firstAPP    = 0xe0
		startOfScan = 0xda
	)
	file := []byte(ts.ReadFile(args[0]))
	kept := slices.Clone(file[:markerSize])
	rest := file[markerSize:]
	for rest[1] != startOfScan {
		size := markerSize + int(binary.BigEndian.Uint16(rest[markerSize:]))
		if rest[1] < firstAPP {
			kept = append(kept, rest[:size]...)
		}
		rest = rest[size:]
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), append(kept, rest...), 0o600))
}

// permutes CSV BASE PLAIN SCRAMBLED demands that out[i] = in[p[i]], where the indexes
// in p count from BASE.
func permutes(ts *testscript.TestScript, _ bool, args []string) {
	csv, plain, scrambled := args[0], args[2], args[3]
	base, err := strconv.Atoi(args[1])
	ts.Check(err)
	in := loadWide(ts, plain).Pix()
	var out []byte
	for line := range strings.FieldsSeq(ts.ReadFile(csv)) {
		index, err := strconv.Atoi(line)
		ts.Check(err)
		start := (index - base) * widePixelSize
		out = append(out, in[start:start+widePixelSize]...)
	}
	if !bytes.Equal(out, loadWide(ts, scrambled).Pix()) {
		ts.Fatalf("the permutation does not give %s", scrambled)
	}
}
