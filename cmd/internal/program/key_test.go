package program

import (
	"fmt"
	"strings"
	"testing"
	"time"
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
		"0.1":                  "0.10000000000001 by 1e-14",
		"0.0":                  "0.0000000000001 by 1e-13",
		"[3, 3.99]":            "[2, 3.99] by 1 | [3, 3.9900000000001] by 1e-13",
		"-0.37":                "-0.36999999999999 by 1e-14",
		"42":                   "43 by 1",
		"[3 3; 2 5]":           "[2 3; 2 5] by 1 | [3 2; 2 5] by 1 | [3 3; 3 5] by 1 | [3 3; 2 4] by 1",
		"12345678901234567890": "12345678901234565120 by 2048, the least step in double precision",
		`b"0123456789abcdef"`:  `b"0123456789abcded" in one bit of its last character`,
		"pear":                 "peas in one bit of its last character",
		"café":                 "cafè in one bit of its last character",
		`"12"`:                 `"13" in one bit of its last character`,
	} {
		var changes []string
		for _, part := range new(Cipher).KeyParts(key) {
			changes = append(changes, part.NearKey+" "+part.Difference)
		}
		if got := strings.Join(changes, " | "); got != want {
			t.Errorf("%q: got %s", key, got)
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

func TestTheTimeLeftGoesByTheLatestRunsAndTheBudget(t *testing.T) {
	meter, now := Meter{Name: "mine", Budget: time.Minute}, time.Unix(0, 0)
	for _, step := range []struct {
		expect, seconds int
		want            string
	}{
		{expect: 10, want: "run 1 of mine"},
		{expect: 9, seconds: 5, want: "run 2 of mine; about 40s left"},
		{expect: 8, seconds: 2, want: "run 3 of mine; about 14s left"},
		{expect: 300, seconds: 2, want: "run 4 of mine; about 51s left"},
	} {
		meter.Expect(step.expect)
		now = now.Add(time.Duration(step.seconds) * time.Second)
		if got := meter.Begin(now); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
}
