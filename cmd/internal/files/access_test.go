//go:build unix

package files_test

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"example.com/scramble/cmd/internal/files"
)

func stat(t *testing.T, name string) os.FileInfo {
	t.Helper()
	info, err := os.Stat(name)
	check(t, err)
	return info
}

func TestTheTemporaryFileIsPrivateToo(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("secret", nil, 0o600))
	check(t, os.WriteFile("out", nil, 0o644))
	guard := files.Guard{Force: true}
	guard.Protect("secret", stat(t, "secret"))

	out := guard.NewOutput("out", "secret")
	defer out.Discard()
	_, err := io.WriteString(out, "half")
	check(t, err)
	// On Linux it has no name, and is found among the program's open files.
	named, _ := filepath.Glob(".scramble-*")
	open, _ := filepath.Glob("/proc/self/fd/*")
	found := 0
	for _, path := range append(named, open...) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() == int64(len("half")) {
			found++
			if info.Mode() != 0o600 {
				t.Errorf("the temporary file has the mode %v", info.Mode())
			}
		}
	}
	if found == 0 {
		t.Error("there is no temporary file")
	}
}

func TestAnOutputIsNotOpenedToAnotherGroup(t *testing.T) {
	const team = 12345
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("secret", nil, 0o640))
	if err := os.Chown("secret", -1, team); err != nil {
		t.Skip("needs the right to give a file to any group")
	}
	var guard files.Guard
	guard.Protect("secret", stat(t, "secret"))
	check(t, guard.Write("out", func(io.Writer) error { return nil }, "secret"))

	out := stat(t, "out")
	group := out.Sys().(*syscall.Stat_t).Gid
	if out.Mode()&0o040 != 0 && group != team {
		t.Errorf("the output has the mode %v and the group %d", out.Mode(), group)
	}
}
