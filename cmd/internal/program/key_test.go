package program

import (
	"fmt"
	"strings"
	"testing"
)

func TestKeysThatReadAsNumbers(t *testing.T) {
	for key, want := range map[string]string{
		"42": "42", "0.37": "0.37", ".5": "0.5", "-3.": "-3.0", "+1e-3": "1e-3",
		"1,2": "[1,2]", "(0.1, 3.9)": "[0.1,3.9]", "[1 2 -3]": "[1,2,-3]",
		"[3 3; 2 5]": "[[3,3],[2,5]]", "[[3, 3], [2, 5]]": "[[3,3],[2,5]]",
		"": "", "pear": "", "007": "", "1.2.3": "", "2026-12-30": "", "[1,": "", `"42"`: "", "1);system(1": "",
	} {
		if got, ok := readNumbers(key); ok != (want != "") || ok && got != want {
			t.Errorf("%q: got %q, %v", key, got, ok)
		}
	}
}

func TestNearKeys(t *testing.T) {
	for key, want := range map[string]string{
		"0.1":        "0.10000000000001 by 1e-14",
		"0.0":        "0.0000000000001 by 1e-13",
		"[3, 3.99]":  "[3, 3.9900000000001] by 1e-13",
		"-0.37":      "-0.36999999999999 by 1e-14",
		"42":         "43 by 1",
		"[3 3; 2 5]": "[3 3; 2 4] by 1",
		"pear":       "peas in one bit of its last character",
		"café":       "cafè in one bit of its last character",
		`"12"`:       `"13" in one bit of its last character`,
	} {
		if near, difference := NearKey(key); near+" "+difference != want {
			t.Errorf("%q: got %s %s", key, near, difference)
		}
	}
}

func TestAnErrorKeepsItsFirstLineAndItsLast(t *testing.T) {
	var said transcript
	text := "warning: slow\nerror: the cause\nerror: called from\n" +
		strings.Repeat("  mine at line 3\n", 1000) + "the end\n"
	for line := range strings.Lines(text) {
		_, _ = fmt.Fprint(&said, line) // It never fails.
	}
	if got, want := said.excerpt(), "error: the cause | … | mine at line 3 | the end"; got != want {
		t.Errorf("got %s", got)
	}
}
