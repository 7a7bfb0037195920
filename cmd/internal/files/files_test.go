package files_test

import (
	"errors"
	"io"
	"maps"
	"os"
	"strings"
	"testing"

	"example.com/scramble/cmd/internal/files"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// demandFolder compares the working folder, temporary files included, with want.
func demandFolder(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	check(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(entry.Name())
		check(t, err)
		got[entry.Name()] = string(data)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("out", []byte("old"), 0o600))
	broken := errors.New("broken")

	guard := files.Guard{Force: true}
	err := guard.Write("out", func(w io.Writer) error {
		_, err := io.WriteString(w, "half")
		check(t, err)
		return broken
	})
	if !errors.Is(err, broken) {
		t.Errorf("got the error %v, want %v", err, broken)
	}
	demandFolder(t, map[string]string{"out": "old"})
}

func TestANameTakenMeanwhileIsNotReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	var guard files.Guard
	err := guard.Write("out", func(w io.Writer) error {
		check(t, os.WriteFile("out", []byte("theirs"), 0o600))
		_, err := io.WriteString(w, "ours")
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "already exists") {
		t.Errorf("got the error %v, want one about the existing file", err)
	}
	demandFolder(t, map[string]string{"out": "theirs"})
}

func TestAnEmptyOutputIsCreated(t *testing.T) {
	t.Chdir(t.TempDir())
	var guard files.Guard
	check(t, guard.Write("out", func(io.Writer) error { return nil }))
	demandFolder(t, map[string]string{"out": ""})
}

func TestEarlierLogsAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	var guard files.Guard
	for _, line := range []string{"first\n", "second\n", "third\n"} {
		log, err := guard.CreateLog("log.txt")
		check(t, err)
		check(t, log.Append([]byte(line)))
		check(t, log.Close())
	}
	demandFolder(t, map[string]string{"log.1.txt": "first\n", "log.2.txt": "second\n", "log.txt": "third\n"})
}

func TestARunDoesNotReplaceItsOwnOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	guard := files.Guard{Force: true}
	write := func(name string) error {
		return guard.Write(name, func(w io.Writer) error {
			_, err := io.WriteString(w, name)
			return err
		})
	}
	check(t, write("out"))
	if err := write("./out"); err == nil {
		t.Error("the second output was not refused")
	}
	demandFolder(t, map[string]string{"out": "out"})
}
