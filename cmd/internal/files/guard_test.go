package files

import (
	"io"
	"os"
	"strings"
	"testing"
)

// guardedFolder moves to a folder that holds the files "input" and "other", and has a guard read the first.
func guardedFolder(t *testing.T) *Guard {
	t.Chdir(t.TempDir())
	for _, name := range []string{"input", "other"} {
		must(t, os.WriteFile(name, []byte(name), 0o600))
	}
	guard := new(Guard)
	must(t, guard.Read("input", func(io.Reader) error { return nil }))
	return guard
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func demandRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %q", err, words)
	}
}

func TestOutputsAreRefusedBeforeTheWork(t *testing.T) {
	guard := guardedFolder(t)
	demandRefusal(t, guard.CheckOutputs("other"), "already exists")
	demandRefusal(t, guard.CheckOutputs("."), "is a folder")
	demandRefusal(t, guard.CheckOutputs("\u00e9", "e\u0301"), "are one file")

	err := guard.Write("other", func(io.Writer) error {
		t.Error("the work was begun")
		return nil
	})
	demandRefusal(t, err, "already exists")
}

func TestALinkThatLeadsNowhereTakesItsName(t *testing.T) {
	guard := guardedFolder(t)
	if err := os.Symlink("nowhere", "link"); err != nil {
		t.Skip(err)
	}
	demandRefusal(t, guard.CheckOutputs("link"), "already exists")
}

func TestStandardOutputMayNotBeAnInput(t *testing.T) {
	guard := guardedFolder(t)
	input, err := os.Open("input")
	must(t, err)
	defer input.Close()

	usual := os.Stdout
	os.Stdout = input
	err = guard.CheckOutputs(Stdio)
	os.Stdout = usual
	demandRefusal(t, err, "is an input")
}

// An output's last name may be known only once it is written.
func TestAnOutputIsNotCommittedOverAnInput(t *testing.T) {
	guard := guardedFolder(t)
	guard.Force = true
	out := guard.NewOutput("new")
	defer out.Discard()
	demandRefusal(t, out.Commit("input"), "is an input")
}

// Another program may take the name between the last check and the move.
func TestTheMoveItselfReplacesNothing(t *testing.T) {
	out := guardedFolder(t).NewOutput("new")
	defer out.Discard()
	must(t, out.open())
	demandRefusal(t, out.temporary.moveTo("other", false), "already exists")
}
