package knight

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

const (
	tour3x4   = "a1 b3 c1 a2 b4 c2 a3 c4 b2 a4 c3 b1"
	matrix3x4 = "1,12,3\n4,9,6\n7,2,11\n10,5,8\n"
	line3x4   = "Iteration # 7 (12 moves):" + tour3x4 + " \r\n"
)

func inUTF16(s string, high int) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		out = append(out, byte(unit>>(8*(1-high))), byte(unit>>(8*high)))
	}
	return string(out)
}

func TestSpellingsOfALogAgree(t *testing.T) {
	want := []int32{0, 7, 2, 3, 10, 5, 6, 11, 4, 9, 8, 1}
	for name, text := range map[string]string{
		"as written":     line3x4,
		"after a walk":   "Iteration # 3 (3 moves):a1 b3 c1 \r\n" + line3x4,
		"MATLAB":         "Iteration # 5.12346e+06 (12 moves):" + tour3x4,
		"CR":             "\r" + strings.ReplaceAll(line3x4, "\n", "\r"),
		"mark":           "\ufeff" + line3x4,
		"UTF-16LE":       inUTF16("\ufeff"+line3x4, 1),
		"UTF-16BE":       inUTF16("\ufeff"+line3x4, 0),
		"UTF-16, bare":   inUTF16(line3x4, 1),
		"capitals":       strings.ToUpper(line3x4),
		"comment":        "# my key\n\n" + line3x4 + "\n\n% end",
		"bare":           tour3x4,
		"commas":         strings.ReplaceAll(tour3x4, " ", ", "),
		"dashes":         strings.ReplaceAll(tour3x4, " ", "-"),
		"one to a line":  strings.ReplaceAll(tour3x4, " ", "\n"),
		"wrapped":        strings.Replace(tour3x4, " c2", "\nc2", 1),
		"matrix":         matrix3x4,
		"semicolons":     "sep=;\n" + strings.ReplaceAll(matrix3x4, ",", ";"),
		"spaced rows":    strings.ReplaceAll(matrix3x4, "\n", "\r\r\n"),
		"from 0, floats": "0 1.1e+01 2.0\n3 8 5\n6 1 10\n9 4 7",
	} {
		log, err := ReadLog(strings.NewReader(text), Board{})
		if err != nil || log.Board != (Board{3, 4}) || len(log.Tours) != 1 || !reflect.DeepEqual(log.Tours[0].Squares, want) {
			t.Errorf("%s: %+v, %v", name, log, err)
		}
	}
	several := tour3x4 + "\n" + tour3x4 + "\n" + matrix3x4 + matrix3x4 + line3x4
	if log, err := ReadLog(strings.NewReader(several), Board{}); len(log.Tours) != 5 || err != nil {
		t.Errorf("five tours read as %d, %v", len(log.Tours), err)
	}
}

func TestLogFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "no walk",
		line3x4 + "\r\na1 b3 b4":        "line 3: move 3: b3 to b4 is not a knight's move",
		"a1 b3 a1":                      "line 1: move 3: a1 is visited twice",
		"a1\nb3\nb4":                    "line 3: move 3",
		"a1 b3 pear":                    `line 1: move 3: "pear" is not a square`,
		"Iteration # 1 (3 moves):a1 b3": "says 3 moves and lists 2",
		"Iteration one":                 "does not begin like",
		"1,2\n3":                        "line 2: the row has 1 numbers",
		"1,2\n2,4":                      "2 is on both b1 and a2",
		"1,2\n3,9":                      "9, on b2, is too high",
		"zzzzzz999999999":               "beyond the largest board",
		"\x89PNG\r\n\x1a\n":             "line 1",
	} {
		if _, err := ReadLog(strings.NewReader(text), Board{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, err := ReadLog(strings.NewReader(tour3x4), Board{3, 3}); err == nil || !strings.Contains(err.Error(), "move 5: b4 is off") {
		t.Errorf("on a given board: %v", err)
	}
}

func TestSquareNames(t *testing.T) {
	for name, s := range map[string]Square{"a1": {0, 0}, "z9": {25, 8}, "aa10": {26, 9}, "ab1": {27, 0}, "iv256": {255, 255}, "aaa1": {702, 0}} {
		if got, err := ParseSquare(name); got != s || err != nil || s.String() != name {
			t.Errorf("%s: parsed as %#v (%v), printed as %v", name, got, err, s)
		}
	}
}

func FuzzReadLog(f *testing.F) {
	for _, text := range []string{line3x4, tour3x4, matrix3x4, inUTF16(line3x4, 1)} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		log, _ := ReadLog(strings.NewReader(text), Board{})
		for _, tour := range log.Tours {
			again, err := ReadLog(strings.NewReader(string(AppendLine(nil, tour))), Board{})
			if err != nil || checkTour(Goal{Board: log.Board}, tour.Squares) != nil || fmt.Sprint(again.Tours[0].Squares) != fmt.Sprint(tour.Squares) {
				t.Fatalf("%v does not survive writing: %v", tour, err)
			}
		}
	})
}
