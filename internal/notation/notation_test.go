package notation

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func scan(text string) *Scanner {
	s := NewScanner(strings.NewReader(text))
	s.Comments = "#"
	for t := s.Next(); !t.IsZero(); t = s.Next() {
		s.Tokens = append(s.Tokens, t)
	}
	return s
}

// show puts a mark for its kind before each token that is no number.
func (text *Text) show(tokens []Token) string {
	var shown []string
	for _, t := range tokens {
		shown = append(shown, []string{"", "@", "?", "*", "'"}[t.Kind]+text.Spelling(t))
	}
	return strings.Join(shown, " ")
}

func TestRulesOfTokens(t *testing.T) {
	for text, want := range map[string]string{
		"12 12. 1.2e+01 1.2E1 10.0e-01 -3 007": "12 12 12 12 01 -3 007",
		"1-2 a1-3 (1)-2 1e+x":                  "1 *- 2 @a1 *- 3 1 *- 2 '1e *+ 'x",
		"2.5 3.0e+10 None NaN ? _ .":           "?2.5 ?3.0e+10 ?none ?nan ?? ?_ ?.",
		"[1] [2] . (3) . .Q * 1.. ..1.":        "1 2 *. 3 *. *. 'q ** 1 *. *. *. *. 1 *.",
		"8x8 1234567890 10:15:30 1.e4":         "'8x8 '1234567890 '10:15:30 1 @e4",
		"Nc3 b1c3 np.int64 a1.b2 my_x a.":      "@nc3 @b1 @c3 'np.int64 @a1 *. @b2 'my_x 'a *.",
		"a0 toolong1 a9999999999":              "'a0 'toolong1 'a9999999999",
		"Ход1 Кc3♘":                            "'ход 1 'к @c3 *♘",
		`\begin{x} \hline 1 \\ 2 \end`:         `'\begin 'x 1 2 '\end`,
		`{"12": 'a', "b"}`:                     "'12 'a 'b",
		"# no 1\n2 # 3":                        "2 *# 3",
		"\x1b[32m1\x1b[0m\ufeff2\x1a":          "1 2",
		"[1] 5 8\n[3,] 2\n[4]":                 "5 8 2 4",
		",1,,2 & & 3, [,4]: ,":                 "? 1 ? 2 ? 3 ? 4 ? ?",
		"1,2,\n,3,\n,4 [ [5]":                  "1 2 ? 3 ? ? 4 5",
		`['' ' ',"" '.' 'a']`:                  "? ? ? ?. 'a",
		"1e12 1.5em Ход♘\ufe0f":                "'1e12 ?1.5 'em 'ход *♘",
		"| |1|\t|| [ ] [] [ 1":                 "? 1 ? ? 1",
		"a == b => c = d":                      "'a *= *= 'b *= *> 'c 'd",
	} {
		if s := scan(text); s.show(s.Tokens) != want || s.Err != nil {
			t.Errorf("%q: got %s, %v", text, s.show(s.Tokens), s.Err)
		}
	}
}

func TestRulesOfPlaces(t *testing.T) {
	s := scan("1\r\n\ré x\n\n  \tNone")
	if got, want := fmt.Sprint(s.Stray(s.Tokens[2], "it"), s.Stray(s.Tokens[3], "it")), `line 3, column 3: "x" is not it `+
		`line 5, column 4: "none" is not it`; got != want {
		t.Errorf("got %s", got)
	}
	for _, text := range []string{"1\x02", "\x1b"} {
		if scan(text).Err == nil {
			t.Errorf("%q is taken for text", text)
		}
	}
	broken := NewScanner(iotest.ErrReader(io.ErrClosedPipe))
	if !broken.Next().IsZero() || !errors.Is(broken.Err, io.ErrClosedPipe) {
		t.Error(broken.Err)
	}
}

// Each passage is shown as "above < values > below", and with its axis if it has one.
func TestRulesOfPassages(t *testing.T) {
	for text, want := range map[string]string{
		"Title 7\n1 2 3 4\n5 left":                                 "7 < 1 2 3 4 > 5",
		"Title 7\n\n1 2 3 4\n\n5 left":                             "< 1 2 3 4 >",
		"7 titles\n1 2 3 4\nleft: 5":                               "< 1 2 3 4 >",
		"At 6 7 now\n1 2 3 4\nto c3 now":                           "6 7 < 1 2 3 4 > @c3",
		"Title 7\nPath: 1 2 3 4 cost 5":                            "< 1 2 3 4 >",
		"Row: 1 2 3 4\nRow: 5 6 7 8\nSum: 1 1 1 1":                 "< 1 2 3 4 5 6 7 8 > | < 1 1 1 1 >",
		"1 2 3 4\nSum: 1 1 1 1 and 2 2 2 2":                        "< 1 2 3 4 > | < 1 1 1 1 > | < 2 2 2 2 >",
		"1 2 3 4\na1 b3":                                           "< 1 2 3 4 > | < @a1 @b3 >",
		"9: 1 2 3 4\n8. 5 6 7 8":                                   "< 1 2 3 4 5 6 7 8 >",
		"q = {0: 1, 1: 3}":                                         "< 0 1 1 3 >",
		"q = [1, 2,\n3, 4] done":                                   "< 1 2 3 4 >",
		"go 1\ngo 2\ngo 3 oops\ngo on 4\n1 2 3 4 5 6\ngo away":     "< 1 2 3 > | 4 < 1 2 3 4 5 6 >",
		"all x: 1 y: 2 x: 3 y: 4 x: 5 y: 6":                        "< 1 2 3 4 5 6 >",
		"all {x: 1, 2} {x 3, 4} {x 5, 6}":                          "< 1 2 3 4 5 6 >",
		"keep: 1 drop: 1 2 3 4 keep going":                         "< 1 >",
		"8\n1 2 3\n9\n4 5 6\n7":                                    "8 < 1 2 3 > 9 | 9 < 4 5 6 > 7",
		"8 8\n1 2 3\n4 5\n6 7 8\n\n3 3\n1 2 3\n2 2":                "8 8 < 1 2 3 4 5 6 7 8 > | 3 3 < 1 2 3 > 2 2",
		"8\na1\nb3\n2\nend 1":                                      "8 < @a1 @b3 > 2",
		"1\n2":                                                     "< 1 2 >",
		"Board1\n1 2 3 4\nint32 abc1\nabc2 or a1":                  "< 1 2 3 4 > | < @int32 @abc1 > @abc2",
		"y,x\n1 2\n3 4":                                            "row first < 1 2 3 4 >",
		"row 1 col 2, x x\n\n1 2 3 4":                              "< 1 2 3 4 >",
		"1,2\n,\n3,,\nbad,4\n5,bad\n.\n2.5,fine":                   "1 2 < 3 ? ? ?bad 4 5 ?bad ?. >",
		",Title,,,,,\n,,,,,,\n,1,2,3,4,,\n,5,6,7,,,\n\nSum,9,,,,,": "< 1 2 3 4 5 6 7 ? >",
		"Title\n,1,2,3,,":                                          "< ? 1 2 3 ? ? >",
		"q = 1,2,,\n1,,,\n1,2,3,4":                                 "< 1 2 ? ? 1 ? ? ? 1 2 3 4 >",
		"T\n1 2 3 4 5\nT\n6 7 8 9 0\nT\n1 2 3 4 5":                 "< 1 2 3 4 5 > | < 6 7 8 9 0 > | < 1 2 3 4 5 >",
		"go 1\ngo 2\ngo 3\ngo\n\n0 1 title":                        "< 1 2 3 >",
		"0 1 2 3\nSum: 1 1 1 1":                                    "< 0 1 2 3 > | < 1 1 1 1 >",
		"1 2 3 4\n2.5 s for 5 6":                                   "< 1 2 3 4 > 5 6",
		"keep going 5\n1 2 3 4":                                    "5 < 1 2 3 4 >",
		"Column 1\n1\n2\nColumn two\n3 4 5 6":                      "< 1 2 > | < 3 4 5 6 >",
		"Columns 1 and 2\n1 2\n3 4\nColumn 3\n5\n6\nColumn six":    "< 1 2 5 3 4 6 >",
		"Column 1 is 2 3 4 5\nColumns 1 2 3 4":                     "< 2 3 4 5 > | < 1 2 3 4 >",
	} {
		s := scan(text)
		s.JoinColumns()
		s.DropLabels(4)
		var shown []string
		for _, p := range s.Passages(Rules{Least: 4, InSize: 2, Keys: map[string]bool{"keep": true, "drop": false}}) {
			axis := map[Lead]string{RowKey: "row first", ColumnKey: "column first"}[p.Axis]
			shown = append(shown, fmt.Sprint(axis, " ", s.show(p.Above), " < ", s.show(p.Values), " > ", s.show(p.Below)))
		}
		if got := strings.Join(strings.Fields(strings.Join(shown, " | ")), " "); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestRulesOfNames(t *testing.T) {
	for _, name := range []string{"", "1", "a", "a0", "a{1", "aé1", "A1"} {
		if x, y, ok := ParseSquare(name); ok {
			t.Errorf("%q is taken for (%d, %d)", name, x, y)
		}
	}
}

func TestRulesOfHeadings(t *testing.T) {
	for text, want := range map[string]bool{",0,1,2": true, "8 7 6": true, "1 2": false, "0 2 4": false, "a1 b1 c1": false} {
		if IsHeading(scan(text).Tokens) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
