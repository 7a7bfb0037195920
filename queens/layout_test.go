package queens

import (
	"errors"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestLayoutsAreSolutions(t *testing.T) {
	for _, n := range []int{1, 4, 5, 6, 7, 64, 451, 6000} {
		p, err := Layout(n, seeded(n))
		if err != nil || len(p) != n || plainConflicts(p) != 0 {
			t.Errorf("size %d: %d queens, %d conflicts, %v", n, len(p), plainConflicts(p), err)
		}
	}
}

func TestLayoutRefusesWhatHasNone(t *testing.T) {
	for _, n := range []int{2, 3} {
		if _, err := Layout(n, seeded(1)); !errors.Is(err, ErrNoSolution) {
			t.Errorf("size %d: %v", n, err)
		}
	}
	for _, n := range []int{math.MinInt, -1, 0, math.MaxInt} {
		if _, err := Layout(n, seeded(1)); err == nil {
			t.Errorf("size %d was not refused", n)
		}
	}
	if _, err := Layout(8, nil); err == nil {
		t.Error("a nil Rand was not refused")
	}
}

// If each side compiles without the other, Layout and the solvers share no step.
func TestFrozenAndFreeFilesStandApart(t *testing.T) {
	names, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	var frozen, free []string
	for _, name := range names {
		switch {
		case strings.HasSuffix(name, "_test.go"):
		case strings.HasPrefix(name, "keyed_"):
			frozen = append(frozen, name)
		default:
			free = append(free, name)
		}
	}
	free = append(free, "keyed_placement.go")
	for _, files := range [][]string{frozen, free} {
		build := exec.CommandContext(t.Context(), "go", slices.Insert(files, 0, "build")...)
		if output, err := build.CombinedOutput(); err != nil {
			t.Errorf("%v: %v\n%s", build, err, output)
		}
	}
}
