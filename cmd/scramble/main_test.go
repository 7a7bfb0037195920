package main

import (
	"flag"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/keycost"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
)

var update = flag.Bool("update", false, "rewrite the golden text in the scripts")

func TestMain(m *testing.M) {
	keycost.Lower() // also in the commands that the tests start, which are this program
	testscript.Main(m, map[string]func(){"scramble": main})
}

// hearInterrupts lets the programs that tests start be interrupted. If the tests run in
// a script's background, those programs would inherit that interrupts are ignored.
func hearInterrupts() {
	if signal.Ignored(os.Interrupt) {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// copySample puts the sample into a folder, as img.png.
func copySample(folder string) error {
	sample, err := os.ReadFile("../../testdata/sample.png")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "img.png"), sample, 0o600)
}

// TestScripts runs testdata/*.txtar, each in a folder that holds the sample as img.png.
func TestScripts(t *testing.T) {
	hearInterrupts()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	conditions := map[string]bool{"cases": corpus != "", "slow": slow.On()}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Cmds:          scriptCommands,
		Condition:     func(name string) (bool, error) { return conditions[name], nil },
		Setup: func(env *testscript.Env) error {
			env.Setenv("CASES", filepath.Join(corpus, "..", "cases"))
			env.Setenv("ROOT", root)
			env.Setenv("VECTORS", filepath.Join(root, "testdata", "vectors"))
			return copySample(env.WorkDir)
		},
	})
}

func TestCommandsAreDocumented(t *testing.T) {
	manual := readFile(t, "../../docs/commands.md")
	for path, command := range flags.Commands(newApp()) {
		name, isCommand := strings.CutPrefix(path, "scramble ")
		if !isCommand {
			continue
		}
		if !strings.Contains(command.Description, "Example") {
			t.Errorf("%s has no example", path)
		}
		if !strings.Contains(manual, "`"+name) {
			t.Errorf("%s is not in docs/commands.md", path)
		}
	}
}

// A flag may come before its command, so its name alone must say if a value follows.
func TestAFlagIsOfOneKindEverywhere(t *testing.T) {
	app := newApp()
	for path, command := range flags.Commands(app) {
		for _, declared := range command.Flags {
			takesValue := declared.(cli.DocGenerationFlag).TakesValue()
			for _, name := range declared.Names() {
				if flags.TakesValue(app, "--"+name) != takesValue {
					t.Errorf("%s: --%s is another kind of flag elsewhere", path, name)
				}
			}
		}
	}
}

func TestHelpListsTheTables(t *testing.T) {
	_, help, err := parseOnly([]string{"encrypt", "--help"})
	if err != nil {
		t.Fatal(err)
	}
	words := strings.Join(strings.Fields(help), " ")
	for _, stage := range permute.Stages() {
		if strings.Contains(words, stage.Name+" "+stage.Summary) == stage.Alone {
			t.Errorf("the help lists the stages, and no modes, but is wrong about %s", stage.Name)
		}
	}
	for _, format := range imgio.Formats() {
		if format.Reads && !strings.Contains(help, format.Name) {
			t.Errorf("the help does not say that %s is read", format.Name)
		}
	}
}

// TestWalkThrough runs the shell blocks of the students' page.
func TestWalkThrough(t *testing.T) {
	slow.Test(t)
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a shell")
	}
	folder := t.TempDir()
	if err := copySample(folder); err != nil {
		t.Fatal(err)
	}
	var script string
	page, _, _ := strings.Cut(readFile(t, "../../docs/lab.md"), "## Test your own cipher") // That has its own test.
	for _, block := range strings.Split(page, "```sh\n")[1:] {
		commands, _, _ := strings.Cut(block, "```")
		script += commands
	}

	shell := exec.Command("sh", "-ex", "-c", script)
	shell.Dir = folder
	if output, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if _, err := os.Stat(filepath.Join(folder, "report.html")); err != nil {
		t.Errorf("the walk-through wrote no report: %v", err)
	}
}
