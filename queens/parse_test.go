package queens

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// verdict lists a text's boards, or gives its error.
func verdict(text string) string {
	found, err := Read(strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(found.Placements)
}

// readOne reads a text that should hold one board.
func readOne(text string) (Placement, error) {
	found, err := Read(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	if len(found.Placements) > 1 {
		return nil, fmt.Errorf("the text holds %d placements", len(found.Placements))
	}
	return found.Placements[0], nil
}

func isClean(text string) bool {
	found, err := Read(strings.NewReader(text))
	return err == nil && !slices.ContainsFunc(found.Placements, func(p Placement) bool { return p.Conflicts() > 0 })
}

func drawSolution(t *rapid.T) Placement {
	solution, err := Layout(rapid.IntRange(4, 10).Draw(t, "size"), seeded(rapid.Int().Draw(t, "seed")))
	if err != nil {
		t.Fatal(err)
	}
	return solution
}

func forEachNotation(t *testing.T, check func(t *rapid.T, write func(Placement) string)) {
	for _, name := range slices.Sorted(maps.Keys(notations)) {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) { check(t, notations[name]) }))
	}
}

func TestASpoiltEntryIsNeverClean(t *testing.T) {
	entry := regexp.MustCompile(`\b[a-j]?\d+\b|[QX♛]`)
	forEachNotation(t, func(t *rapid.T, write func(Placement) string) {
		solution := drawSolution(t)
		text := write(solution)
		span := rapid.SampledFrom(entry.FindAllStringIndex(text, -1)).Draw(t, "entry")
		spoil := rapid.SampledFrom([]string{"", "None", "NaN", "?", "2.5", "99"}).Draw(t, "spoil")
		spoilt := text[:span[0]] + spoil + text[span[1]:]
		if !isClean(spoilt) {
			return
		}

		// An index or a count does no harm, and a grid may have any symbol for its queens. A list
		// that has lost a corner's queen with no trace is a true solution of the next smaller size.
		found, _ := Read(strings.NewReader(spoilt))
		isOther := func(got Placement) bool {
			isSmaller := spoil == "" && len(got) == len(solution)-1 && !strings.Contains(spoilt, ",,")
			return !slices.Equal(got, solution) && !isSmaller
		}
		if slices.ContainsFunc(found.Placements, isOther) {
			t.Fatalf("%s\nis clean, as %v", spoilt, verdict(spoilt))
		}
	})
}

func TestAWrongBoardAfterASolutionIsNeverClean(t *testing.T) {
	names := slices.Sorted(maps.Keys(notations))
	forEachNotation(t, func(t *rapid.T, write func(Placement) string) {
		n := rapid.IntRange(4, 10).Draw(t, "size")
		wrong := Placement(rapid.SliceOfN(rapid.IntRange(0, n-1), n, n).Draw(t, "wrong"))
		if wrong.Conflicts() == 0 {
			t.Skip()
		}
		gap := rapid.SampledFrom([]string{"\n", "\n\n", "\nNext:\n"}).Draw(t, "gap")
		footer := rapid.SampledFrom([]string{"", "\nconflicts: 6"}).Draw(t, "footer")
		other := notations[rapid.SampledFrom(names).Draw(t, "notation")]
		if text := write(drawSolution(t)) + gap + other(wrong) + footer; isClean(text) {
			t.Fatalf("%s\nis clean, as %v", text, verdict(text))
		}
	})
}

func TestWhatIsReadOrRefused(t *testing.T) {
	const one, two = "[1,3,0,2]", "[1,3,0,2 2,0,3,1]"
	for text, want := range map[string]string{
		"{0: 1, 1: 3, 2: 0, 3: 2}": one,
		"0,1 1,3 2,0 3,2":          one,
		`[{"x":1,"y":0},{"y":1,"x":3},{"x":0,"y":2},{"x":2,"y":3}]`:        one,
		"Queen: (0, 1)\nQueen: (1, 3)\nQueen: (2, 0)\nLast: (3, 2)":        one,
		"Solution: (0, 1)\n(1, 3)\n(2, 0)\n(3, 2) done":                    one,
		"Gen 1: best 3\nGen 2: best 2\nGen 3: best 1\nGen 4: best 0\n1302": one,
		"1 3 0 2\n2 0 3 1\n\n2":                                            two,
		"[1 3 0 2; 2 0 3 1]":                                               two,
		"1;3;0;2\n2;0;3;1":                                                 two,
		"Solution 1: 1302\nSolution 2: 2031\nsteps: 1302":                  two,
		"1 3 0 2\n0 4 7 5 2 6 1 3":                                         `\[1,3,0,2 0,4,7,5,2,6,1,3\]`,
		"OXOO\nOOOX\nXOOO\nOOXO":                                           one,
		"# Q # #\n# # # Q\nQ # # #\n# # Q #":                               one,
		"0 8 0 0\n0 0 0 8\n8 0 0 0\n0 0 8 0":                               one,
		"no yes no no\nno no no yes\nyes no no no\nno no yes no":           one,
		"[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]":           one,
		"....\n....\n....\n....\n\n.Q..\n...Q\nQ...\n..Q.\n********":       one,
		"4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 . . Q . 1\n  1 2 3 4":    one,
		"[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]":                        one,
		"Columns 1 through 2\n\n2 4\n\nColumns 3 and 4\n\n1 3":             one,
		"Board1\n1 3 0 2\n-----\n":                                         one,
		"N = 5\n2\n4\n1\n3":                                                "line 2: .* may belong to the board",
		"1 3 0 2\n1 3 0 2":                                                 `\[1,3,0,2 1,3,0,2\]`,
		"[[1], [3], [0], [2]]":                                             one,
		"[1 3 0 2] [2 0 7 1]":                                              "column 7",
		"1 3 0 2\n2 0 3 1\n1 3 0 5":                                        "column 5",
		"1,0,1\n2,1,3\n3,2,0\n4,3,2":                                       one,
		"0 1\n1 3\n2 0\n3 2\n4 queens":                                     one,
		"2 0\n0 1\n3 2\n1 3":                                               one,
		"0,0,1,0,2,0":                                                      `^\[0,0,1,0,2,0\]`,
		"0 0":                                                              `^\[0,0\]`,
		"x,y\n1 0 0 2 3 1 2 3":                                             one,
		"row,col\n1,3\n4,0\n2":                                             "neither",
		"5\n\n[1 3] [4 0 2]":                                               "neither",
		"Best: 4\n1 3 0 2":                                                 one,
		"Step 1: (0,1)\nStep 2: (1,3)\nStep 3: (2,0)\nStep 4: (3,2)":       one,
		"Put b1\nPut d2\nPut a3\nPut c4":                                   one,
		"First 1\nNext 3\n1 3 0 2":                                         one,
		"Try 1 3 0 2\nTry 2 0 3 1":                                         two,
		"Q b1 Q d2 Q a3 Q c4":                                              one,
		"all\nQ 1 1\n\nq 1 3 0 2 n=4":                                      one,
		"1 3 0 2 valid, really":                                            one,
		"[1, 3, 0, 2], valid":                                              one,
		"1,3,0,2, cost 0":                                                  one,
		"(pear, 4) (0,1) (1,3) (2,0) (3,2)":                                `"pear" is not`,
		"1,3,*,0,2":                                                        `"\*" is not`,
		"- + - -\n- - - +\n+ - - -\n- - + -":                               one,
		"Q..\n..Q\n.Q.":                                                    `^\[0,2,1\]`,
		".Q..\n...Q\nQ..\n..Q.":                                            "line 3: 4 rows, this one of 3",
		".Q..\n...X\nQ...\n..Q.":                                           "more than two symbols",
		".Q..\n...Q\nQ...\n..Q.\n0 1 2 3":                                  `\[1,3,0,2 0,1,2,3\]`,
		"0 1 2 3\n2 0 3 1\n.Q..\n...Q\nQ...\n..Q.":                         `\[0,1,2,3 2,0,3,1 1,3,0,2\]`,
		"0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\nSolved:\n1 3 0 2":             one,
		"0 0 0 1\n0 0 0 1":                                                 `^\[0,0,0,1 0,0,0,1\]`,
		"10 .Q..\n11 ...Q\n12 Q...\n13 ..Q.":                               one,
		"1\x02":                                                            "no text",
		"":                                                                 "holds no placement$",
		"1 3 0 2 x":                                                        `column 9: "x" is not`,
		"1,3,0,2,pear":                                                     `"pear" is not`,
		"1,3,0,2,*":                                                        `"\*" is not`,
		"1,3,0,2,,":                                                        "a blank is not",
		"n/a,0\n1,2\n2,4\n3,1\n4,3":                                        `"n" is not`,
		"Title,\n,\n0,1\n1,3\n,\n2,0\n3,2":                                 one,
		"pear,4\n0,1\n1,3\n2,0\n3,2":                                       `"pear" is not`,
		"0,1\n1,3\n2,0\n3,2\n4":                                            "neither a list",
		".Q..\n...Q\n....\n..Q.":                                           "line 3: row 2 has 0 queens",
		"b1 d2 a3 c4 7":                                                    `"7" is not a square`,
		"1 3 0 2\n1 0":                                                     "too few",

		"⬜\ufe0f♛⬜\ufe0f⬜\ufe0f\n⬜⬜⬜♛\n♛⬜⬜⬜\n⬜⬜♛⬜":               one,
		"Board,,,,,\n,1,3,0,2,\n,2,0,3,1,":                       two,
		",Q,,\n,,,\nQ,,,\n,,Q,":                                  "row 1 has 0 queens",
		"a1 b2 c3 d4\n.Q..\n...Q\nQ...\n..Q.":                    `^\[0,1,2,3 1,3,0,2\]`,
		"0 2 4 6\n.Q..\n...Q\nQ...\n..Q.":                        "column 4",
		"col 1\ncol 3\ncol 0\ncol 2":                             one,
		"0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n\n1 3 0 2":          one,
		"2 0\n0 1\n3 2\n1 3\n\n2031":                             two,
		"Size 4\n0 1\n1 3\n2 0\n3 2":                             one,
		"0 0 0 0 0 0 0 0 0 0 0 0\n[1 3 0 2]":                     `^\[0(,0){11} 1,3,0,2\]`,
		"0 0 1 0 0\n1 0 0 0 1\n? 1 0 0 0\n3 0 0 1 0":             "more than two symbols",
		"0100\n0001\n1000\n0010\n0000":                           "1 rows",
		`[".Q..","...Q","Q...","..Q..."]`:                        "no board",
		"001000\n000001000001000010100000\n000100":               "no board",
		"4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 .. Q . 1":      one,
		".Q.. 10\n...Q 11\nQ... 12\n..Q. 13":                     one,
		"x 0 0 0\n0 0 0 x\n0 x 0 0\n0 0 x 0":                     `^\[0,3,1,2\]`,
		"11111\n1302":                                            `^\[1,1,1,1,1 1,3,0,2\]`,
		"- Q - -\n- - - -\nQ - - -\n- - Q -":                     "row 1 has 0 queens",
		"Put b1\nPut\nPut a3\nPut c4":                            "row 1 has no queen",
		"0,1\nn/a,3\n2,0\n3,2":                                   `"n" is not`,
		"10":                                                     "column 10",
		"Solved, finally, 1 3 0 2":                               one,
		"[1,3,0,2]\nSolution 2:\n2 0 3 1":                        two,
		"Columns 1,3,0,2":                                        one,
		"x,1,3,0,2":                                              one,
		"[1; 3 0 2]":                                             "neither",
		"0 0\n\n0":                                               "neither",
		"0,0,1,1,1,1,2,2,2":                                      `^\[0,0,1,1,1,1,2,2,2\]`,
		"1 0 3\n2 5 8\n3 7 4":                                    `^\[1,0,3,2,5,8,3,7,4\]`,
		"(3,1,0) (1) (2,0)":                                      "neither",
		"(3,1) (1,3) (2) (0)":                                    "neither",
		"[0 0 0 0]":                                              `^\[0,0,0,0\]`,
		"0 3\n1 5\n2 4":                                          `^\[0,3,1,5,2,4\]`,
		"1\n0":                                                   `^\[1,0\]`,
		"(0,1) (1,3) (2,0) (9,2)":                                "row 3 has no queen",
		"2 0\n0 1\n3 2\n1 1":                                     `^\[1,1,0,2\]`,
		"None\n0\n2\n1":                                          `^line 1, column 1: "none"`,
		"(None,None) (1,3) (2,0) (3,2)":                          `^line 1, column 2: "none"`,
		"1,0,\n2,1,3\n3,2,0\n4,3,2":                              "neither",
		"Pair 0 1\n1 3\n2 0\n3 2\n4 queens":                      one,
		`[".Q..","...Q","Q..","..Q..."]`:                         "no board",
		"Queen 0 in 1\nQueen 1 in 3\nQueen 2 in 0\nQueen 3 in 2": one,
		"q = x 1 3 0 2":                                          `"x" is not`,
		"a1 b2 c3 d4\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0":        `^\[0,1,2,3 1,3,0,2\]`,
	} {
		pattern := want
		if want == one || want == two {
			pattern = "^" + regexp.QuoteMeta(want) + "$"
		}
		if got := verdict(text); !regexp.MustCompile(pattern).MatchString(got) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	const one, two = "[1,3,0,2]", "[1,3,0,2 2,0,3,1]"
	const attacks = "a1 attacks b2 diagonally.\na1 attacks c3 diagonally.\na1 attacks d4 diagonally."
	for text, want := range map[string]string{
		"I want to share my solution: 1 3 0 2": one,
		"B1, D2, A3 and C4":                    one,
		"Mine is b1, d2, a3, and c4, at last.": one,
		"b1, d2,\na3 and c4 are mine":          one,
		"b1 d2\na3 and c4":                     one,
		"(0,1), (1,3), (2,0) and (3,2).":       one,
		"1, 3, 0 and 2":                        one,
		"1 and 3 and 0 and 2":                  one,
		"1, 3, 0, 2 and 0 conflicts":           one,
		"1 3 0 2 and 2 0 3 1":                  two,
		"1302 and 2031":                        two,
		"2, 4, 1, 3 and 5":                     "[1,3,0,2,4]",
		"a1 b2 c3 d4\n" + attacks:              "[0,1,2,3]",
	} {
		if got := verdict(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestSharedFaultsAreMended(t *testing.T) {
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if corpus == "" {
		t.Skip("SCRAMBLE_CORPUS is not set")
	}
	const four, eight = "[1,3,0,2]", "[0,4,7,5,2,6,1,3]"
	for name, want := range map[string]string{
		"box.txt": four, "words.txt": four, "symbols.txt": four,
		"r-vector.txt": eight, "col-row.csv": eight, "numpy.txt": eight,
		"second-is-wrong.txt": "[1,3,0,2 0,1,2,3]",
		"missing-queen.txt":   `row 0 has no queen: line 1, column 5: "none" is not a column`,
	} {
		text, err := os.ReadFile(filepath.Join(corpus, "..", "faults", "queens", name))
		if got := verdict(string(text)); err != nil || got != want {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestRulesOfALongList(t *testing.T) {
	want, err := Layout(1500, seeded(1))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := readOne(strings.ReplaceAll(want.String(), ",", "\n")); err != nil || !slices.Equal(got, want) {
		t.Errorf("a column of four digits is taken for a board: %v", err)
	}
}

func TestRulesOfReading(t *testing.T) {
	found, err := Read(strings.NewReader("x,y\n1,0\n3,1\n0,2\n2,3"))
	if err != nil || found.Reading != "(column, row) pairs from 0" {
		t.Errorf("got %v, %v", found, err)
	}
	if _, err := Read(nil); err == nil {
		t.Error("a nil reader was not refused")
	}
	if _, err := read(strings.NewReader("1,3,0,2"), 6); err == nil || !strings.Contains(err.Error(), "limit of 6") {
		t.Errorf("a text over the limit gives %v", err)
	}
	binary := strings.NewReader(strings.Repeat("\x01 1\n", 100_000))
	if _, err := Read(binary); err == nil || binary.Len() == 0 {
		t.Errorf("what is no text was read to its end: %v", err)
	}
}
