package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/urfave/cli/v2"

	"example.com/scramble/imgio"
)

var update = flag.Bool("update", false, "rewrite the golden text in the scripts")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"scramble": main}) }

// TestScripts runs testdata/*.txtar, each in a folder that holds the sample as img.png.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("VECTORS", filepath.Join(root, "testdata", "vectors"))
			sample, err := os.ReadFile(filepath.Join(root, "testdata", "sample.png"))
			return errors.Join(err, os.WriteFile(filepath.Join(env.WorkDir, "img.png"), sample, 0o600))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "same": same, "only": only, "respell": respell, "damage": damage, "permutes": permutes,
		},
	})
}

// status N ARGS... runs scramble and demands that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec("scramble", args[1:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func load(ts *testscript.TestScript, name string) *imgio.Image {
	m, err := imgio.Decode(strings.NewReader(ts.ReadFile(name)), nil)
	ts.Check(err)
	m, _ = m.Convert(imgio.Layout{Color: imgio.RGBA, Depth: 16})
	return m
}

// same A B compares the pixels of two images.
func same(ts *testscript.TestScript, neg bool, args []string) {
	a, b := load(ts, args[0]), load(ts, args[1])
	if equal := a.Width == b.Width && slices.EqualFunc(a.Frames, b.Frames, func(f, g imgio.Frame) bool { return bytes.Equal(f.Pix, g.Pix) }); equal == neg {
		ts.Fatalf("%s and %s have the same pixels: %v", args[0], args[1], equal)
	}
}

// only DIR NAMES... demands that a folder holds just those, and so no temporary file.
func only(ts *testscript.TestScript, _ bool, args []string) {
	entries, err := os.ReadDir(ts.MkAbs(args[0]))
	ts.Check(err)
	var names []string
	for _, e := range entries {
		if e.Name() != ".tmp" {
			names = append(names, e.Name())
		}
	}
	if !slices.Equal(names, args[1:]) {
		ts.Fatalf("%s holds %q", args[0], names)
	}
}

// respell FROM TO HOW saves a text file as another program would.
func respell(ts *testscript.TestScript, _ bool, args []string) {
	text := strings.ReplaceAll(ts.ReadFile(args[0]), "\r\n", "\n")
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(map[string]string{
		"lf": text, "cr": strings.ReplaceAll(text, "\n", "\r"), "crlf": strings.ReplaceAll(text, "\n", "\r\n"), "bom": "\ufeff" + text,
		"utf16": string(wide), "capitals": strings.ToUpper(text), "blank": strings.ReplaceAll("\n"+text, "\n", "\n\n"),
		"matlab": strings.ReplaceAll(text, " (", ".12346e+06 ("),
	}[args[2]]), 0o600))
}

// damage FROM TO HOW changes a PNG: pixel, half and strip as an editor would, flip and cut as a bad disk would.
func damage(ts *testscript.TestScript, _ bool, args []string) {
	file := []byte(ts.ReadFile(args[0]))
	m, err := imgio.Decode(bytes.NewReader(file), nil)
	ts.Check(err)
	switch args[2] {
	case "pixel":
		m.Pix()[0] ^= 0x80
	case "half":
		m.Height, m.Frames[0].Pix = m.Height/2, m.Pix()[:len(m.Pix())/2]
	case "strip":
		m.Meta = nil
	}
	var edited bytes.Buffer
	ts.Check(imgio.Encode(&edited, m, nil))
	switch file = edited.Bytes(); args[2] {
	case "flip":
		file[len(file)-100] ^= 1
	case "cut":
		file = file[:len(file)/2]
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), file, 0o600))
}

// permutes CSV BASE PLAIN SCRAMBLED checks that out[i] = in[p[i]].
func permutes(ts *testscript.TestScript, _ bool, args []string) {
	base, _ := strconv.Atoi(args[1])
	in, out := load(ts, args[2]).Pix(), []byte{}
	for line := range strings.FieldsSeq(ts.ReadFile(args[0])) {
		p, err := strconv.Atoi(line)
		ts.Check(err)
		out = append(out, in[8*(p-base):][:8]...)
	}
	if !bytes.Equal(out, load(ts, args[3]).Pix()) {
		ts.Fatalf("the permutation does not give %s", args[3])
	}
}

func TestCommandDefinitions(t *testing.T) {
	app := newApp()
	manual, err := os.ReadFile("../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	eachCommand(app.Commands, "scramble ", func(path string, c *cli.Command) {
		if !strings.Contains(c.Description, "Example") || !strings.Contains(string(manual), "`"+strings.TrimPrefix(path, "scramble ")) {
			t.Errorf("%s has no example, or is not in docs/commands.md", path)
		}
		for _, f := range c.Flags {
			for _, name := range f.Names() {
				if takesValue(app, "--"+name) != f.(cli.DocGenerationFlag).TakesValue() {
					t.Errorf("%s: --%s is another kind of flag elsewhere", path, name)
				}
			}
		}
	})
}

// TestWalkThrough runs the shell blocks of the students' page.
func TestWalkThrough(t *testing.T) {
	page, err := os.ReadFile("../../docs/lab.md")
	sample, err2 := os.ReadFile("../../testdata/sample.png")
	dir := t.TempDir()
	if err := errors.Join(err, err2, os.WriteFile(filepath.Join(dir, "img.png"), sample, 0o600)); err != nil {
		t.Fatal(err)
	}
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a shell")
	}
	var script string
	for _, block := range strings.Split(string(page), "```sh\n")[1:] {
		commands, _, _ := strings.Cut(block, "```")
		script += commands
	}
	shell := exec.Command("sh", "-ex", "-c", script)
	shell.Dir = dir
	out, err := shell.CombinedOutput()
	if _, missing := os.Stat(filepath.Join(dir, "report.html")); err != nil || missing != nil {
		t.Fatalf("%v, %v\n%s", err, missing, out)
	}
}
