package knight

// Each rule of the reader has a text here, or in a property test, that is misread without it.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestRulesOfTours(t *testing.T) {
	const (
		pairs   = "0,0\n1,2\n2,0\n0,1\n1,3\n2,1\n0,2\n2,3\n1,1\n0,3\n2,2\n1,0\n"
		numbers = "0 7 2 3 10 5 6 11 4 9 8 1"
		stuck   = "1 . 3\n4 . .\n. 2 .\n"
		there   = "a1b3 b3c1 c1a2 a2b4 b4c2 c2a3 a3c4 c4b2 b2a4 a4c3 c3b1"
		back    = "b1c3 c3a4 a4b2 b2c4 c4a3 a3c2 c2b4 b4a2 a2c1 c1b3 b3a1"
		empty   = "0 0 0\n0 0 0\n0 0 0\n0 0 0\n"
		halves  = "1 8 3\n4 11 6\n7 2 9\n10 5 12\n13 20 15\n16 23 18\n19 14 21\n22 17 24" // The upper is a tour by itself.
	)
	rings, err := Tiled(Goal{Board: board(3, 10), Closed: true}, seeded(1))
	if err != nil {
		t.Fatal(err)
	}
	ring := Walk{Board: board(3, 10)}
	for ring.Squares = range rings {
		break
	}
	_, round, _ := strings.Cut(string(AppendLine(nil, ring)), ":")
	home, inColumn := strings.Fields(round)[0], strings.ReplaceAll(round, " ", "\n")
	fromSecond := strings.TrimPrefix(round, home+" ") + home
	counted := func(format, list string) (text string) {
		for i, entry := range strings.Fields(list) {
			text += fmt.Sprintf(format, i, entry)
		}
		return text
	}
	for text, want := range map[string]string{
		"y,x\n" + pairs:                                     `^4×3 1 1 \(row, column\) pairs`,
		",0,1\n" + counted("%d,%s\n", pairs):                `^3×4 1 1 \(x, y\)`,
		strings.Repeat(counted("%d,%s\n", pairs), 2):        `^3×4 2 2`,
		strings.Repeat(counted("%d. %s ", tour3x4)+"\n", 2): `^3×4 2 2`,
		"1. " + tour3x4:                                     `^3×4 1 1`,
		"0. a1 1. b3 2. c1 3.":                              `"3" is not a square`,
		"a1 b3 None c1":                                     `"none" is not a square`,
		"N = 8\n" + pairs:                                   `^3×4 1 1`,
		"a 1 12 3\nb 4 9 6\nc 7 2 11\nd 10 5 8":             `^3×4 1 1`,
		",1,2,3\n1,1,12,3\n2,4,9,6\n3,7,2,11\n4,10,5,8":     `^3×4 1 1 .* with headings`,
		"Start: a1\n" + tour3x4[3:]:                         `^3×4 1 1`,
		"From d1\nb2 a4 c3":                                 `^4×4 1 0`,
		round + "b2":                                        `visited twice|not a knight`,
		"-1 -1 -1\n-1 -1 -1\n0 -1 -1\n\n" + matrix3x4:       `^3×4 1 1`,
		"From c2\na1 b3 c1":                                 `^3×3 1 0`,
		"From c3\na1 b3 c1":                                 `^3×3 1 0`,
		"From c1\nb3 c1 a2 b4":                              `^3×4 1 0`,
		tour3x4 + " (open)":                                 `^3×4 1 1`,
		tour3x4 + " open":                                   `^3×4 1 1`,
		"[a1 b3 c1] stuck":                                  `^3×3 1 0`,
		"Try 1\na1 b3 c1\nAgain\nc1 b3 a1":                  `^3×3 2 0`,
		"a1 b3 c1\nthen\n" + tour3x4:                        `^3×4 2 1`,
		tour3x4 + "\nthen\ne5 f3 g1":                        `^7×5 2 1`,
		tour3x4 + "\ne5\nf3":                                `^6×5 2 1`,
		"a1 b3\nc1 a2\nb4 a1\nb1":                           `b4 to a1`,
		"a1-b3\nb3-c1\nc1-a2\na1-c2":                        `leaves from a1`,
		"a1-b3 b3-c1 c1-a2":                                 `as from-to moves`,
		round + home:                                        `^3×10 1 1`,
		round + home + "\n" + round:                         `^3×10 2 2`,
		inColumn + inColumn:                                 `^3×10 2 2`,
		inColumn + home + "\n" + inColumn:                   `^3×10 2 2`,
		numbers + "\n" + numbers:                            `^3×4 2 2 a list of square numbers`,
		strings.Replace(numbers, "5", "None", 1):            `"none" is not a number`,
		"1":                                                 `^1×1 1 1`,
		stuck + "\n" + stuck:                                `^3×3 2 0`,
		"0 0 0\n0 0 0\n0 0 0\n0 0 0\n\n" + matrix3x4:        `^3×4 1 1`,
		"1 . 3 4 . . . 2 .":                                 `^3×3 1 0`,
		"1 12 3\n4 9 6\n\n7 2 11\n10 5 8":                   `^3×4 1 1`,
		"1 12 3\n4 9 6 7 2\n11 10 5\n8":                     `^3×4 1 1`,
		"a1 b3 c1\nBoard:\n" + matrix3x4:                    `^3×4 2 1`,
		"Iteration 3 (2 moves): a1-b3\n" + line3x4:          `^3×4 2 1 a log`,
		"Iteration # 3 (0 moves):\nend":                     `no walk`,
		"Iteration # 3 (2 moves):a1 b2":                     `line 1: move 2`,
		"Attempt # 3 (2 moves):a1 b3 c1":                    `^3×3 1 0 a list`,
		"Iteration # 3 (2 tries):a1 b3 c1":                  `^3×3 1 0 a list`,
		"a1 b2 c3\n" + line3x4:                              `line 1: move 2`,

		"1 " + tour3x4:                                                  `^3×4 1 1`,
		"None " + tour3x4:                                               `"none" is not a square`,
		"(1,1) (2,3) (3,1) (1,2) (2,4) (NaN,2)":                         `pairs from 1: .*"nan"`,
		"1,0,0\n2,1,2\n3,2,0\n4,0,1\n5,1,3,2":                           `^read as`,
		"a1 b3 c1 pear\nThe end":                                        `"pear" is not a square`,
		"Iteration # 3 (0 moves): -":                                    `says 0 moves`,
		"Iteration # 3 (all moves):a1 b3 c1":                            `^3×3 1 0 a list`,
		"Iteration # last (2 moves):a1 b3 c1":                           `^3×3 1 0 a list`,
		"Iteration # -3 (2 moves):a1 b3 c1":                             `^3×3 1 0 a list`,
		"Iteration # 1e+30 (2 moves):a1 b3 c1":                          `^3×3 1 0 a list`,
		"Iteration of try 3 (2 moves):a1 b3 c1":                         `^3×3 1 0 a list`,
		"Start:\n" + empty + "End:\n" + matrix3x4:                       `^3×4 1 1 a matrix of visit numbers,`,
		"a1 b3 c1\nStuck\n" + empty + "\n" + matrix3x4:                  `^3×4 2 1`,
		matrix3x4 + "\n" + empty:                                        `^3×4 1 1`,
		stuck + "\n0 0 0 0 0 0\n0 0 0 0 0 0 again":                      `^3×3 1 0`,
		"Start:\n" + empty + "End:\n" + stuck:                           `^3×3 1 0`,
		"Start:\n" + empty + "Moves:\n" + tour3x4:                       `^3×4 1 1 a list of squares`,
		"e5 f3 g1\nthen\n" + tour3x4:                                    `^7×5 2 1`,
		"a1 b3 c1\n7\ne5 f3 g1":                                         `^7×5 2 0`,
		"a99999 b99997 a99995\nthen\nzzzz1 zzzx2 zzzv1":                 `together lie beyond`,
		tour3x4 + "\nPairs:\n" + pairs:                                  `^3×4 1 1 a list of squares`,
		"1 2 3 4 5 6":                                                   `move 2`,
		halves:                                                          `^3×8 1 1`,
		"1 . 3\n4 .\n. 2 .\n. . . .":                                    `line 2: the row has 2`,
		"A stuck walk:\n" + stuck:                                       `^3×3 1 0`,
		"1 12 3 4 9 6 7 2 11 10 5 8 .":                                  `is not a number|move 2`,
		"1 12 3\n4 9 6\n7\n2 11\n10 5 8":                                `^3×4 1 1`,
		"0 7 2\n0 7 2\n3 10 5\n6 11 4\n9 8 1":                           `move 4|both`,
		"-1 -1 -1 -1 -1 -1":                                             `no walk`,
		"a1\nb4\nc2":                                                    `a1 to b4`,
		tour3x4 + " c3":                                                 `c3 is visited twice`,
		inColumn + home:                                                 `^3×10 1 1`,
		round + home + "\n" + fromSecond:                                `^3×10 2 2`,
		"(0,0) (1,2) (2,0)\n(-1,0) (0,-1)":                              `off the board`,
		"a1 b3 c1\na1":                                                  `c1 to a1`,
		"Path: a1 b3\nc1 a2\nb4 a1":                                     `move 4: b4 to a1`,
		matrix3x4 + "\n1 12 3\n4 9 6 7 2\n11 10 5\n8":                   `^3×4 2 2`,
		"N" + strings.ReplaceAll(tour3x4, " ", " N") + "\n\n" + tour3x4: `^3×4 2 2`,
		"(0,1) (2,2) (1,0) (0,2)":                                       `^3×3 1 0 .*, 4 squares`,
		"0 1\n2 2\n1 0\n0 2":                                            `^3×3 1 0 .*, 4 squares`,
		"0 2\n2 1 0 0\n1 2":                                             `^3×3 1 0 .*, 4 squares`,
		"2 1\n0 0 1 2\n2 0":                                             `^3×3 1 0 .*, 4 squares`,
		pairs + "-1,-3\n":                                               `off the board`,
		"y,x\n" + pairs + "\n" + tour3x4:                                `two different tours`,
		"3 4 5\n" + matrix3x4:                                           `^3×4 1 1 .* with headings`,
		"a1-b3\nb3-c1\nc1-a2\na2-b4\nb4-c2\nc2-a3\n-c4\nc4-b2\nb2-a4\na4-c3\nc3-b1": `line 7: move 8: it leaves from c4`,
		"1 0 3\n4 0 0\n0 2 0\n0 5 0\n0 11 2 3 8 5 6 1 10 9 4 7":                     `line 5: the row has 12`,
		"Tour\n" + matrix3x4 + "\n" + empty + "\nAnd\n" + tour3x4:                   `^3×4 1 1`,
		"From a1 b3\nc1 a2 b4\nthen c3":                                             `^3×4 1 0 .*, 5 squares`,
		tour3x4 + "\n\na1 b3 c1 7 7":                                                `"7" is not a square`,
		tour3x4 + "\ny,x\n0,0\n2,1\n0,2":                                            `^3×4 2 1 a list of squares`,
		"a1 b3 c1\nIt missed c3 d5":                                                 `^3×3 1 0`,
		"0 0 0\n0 0 0\n\n" + matrix3x4:                                              `^3×4 1 1`,
		"a1 b3 c1 Na2 Nb4 Nc2":                                                      `c1 to na2`,
		tour3x4 + "\n\n1. a1 2. b3 5. c1":                                           `"5" is not a square`,
		there + "\n\n" + back:                                                       `^3×4 2 2`,
	} {
		log, err := readText(text)
		got := fmt.Sprint(log.Board, log.Walks, len(log.Tours), " ", log.Reading)
		got += fmt.Sprintf(", %d squares", len(log.Longest.Squares))
		if err != nil {
			got = err.Error()
		}
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}

	// A stray square before a closed tour would begin it one move early.
	keys := LogReader{}.possibleKeys([]byte(strings.Fields(round)[ring.Board.Area()-1] + " " + round))
	if !slices.ContainsFunc(keys, func(key []Walk) bool { return slices.Equal(key[0].Squares, ring.Squares) }) {
		t.Errorf("the tour is not among %v", keys)
	}

	// The flag says how pairs are written, as the heading does. The two do not cancel.
	log, err := LogReader{Transpose: true}.Read(strings.NewReader("row,col\n" + pairs))
	if err != nil || log.Board != board(4, 3) {
		t.Errorf("got %v, %v", log.Board, err)
	}
}

func TestEndlessProseIsRefused(t *testing.T) {
	r := &reader{Scanner: newScanner(strings.NewReader("one two three")), words: mostWords - 2}
	if _, err := r.read(); err == nil || !strings.Contains(err.Error(), "up to 16000000 words") {
		t.Error(err)
	}
}

func TestRulesOfTransposing(t *testing.T) {
	transposed := LogReader{Transpose: true}
	_, err := transposed.Read(strings.NewReader("a1 b3 b4"))
	wrong, ok := errors.AsType[*MoveError](err)
	if !ok || !strings.Contains(err.Error(), "b3 to b4") || wrong.To.String() != "d2" {
		t.Errorf("a fault is named as it is written, and drawn mirrored: %v", err)
	}
}

func TestRulesOfWalksThatAreNoTours(t *testing.T) {
	log, err := readText("a1 b3 a5\na1 c2")
	if err != nil || log.Longest.Board != board(3, 5) {
		t.Errorf("the longest lies on %v, and not on the board of all: %v", log.Longest.Board, err)
	}
	if _, err := log.Key(); err == nil || !strings.Contains(err.Error(), "no complete tour") {
		t.Errorf("as a key: %v", err)
	}
}

func TestRulesOfASquareInTwoTitles(t *testing.T) {
	log, err := readText("From a1\nb3 d4 c2\nback to a1")
	if err != nil || len(log.Longest.Squares) != 4 || log.Longest.Squares[0] != 0 {
		t.Errorf("the walk begins on a1, and does not end there: got %v, %v", log.Longest, err)
	}
}

func TestRulesOfReadingNoFurther(t *testing.T) {
	binary := strings.NewReader(strings.Repeat("\x01 a1\n", 100_000))
	if _, err := (LogReader{}).Read(binary); err == nil || binary.Len() == 0 {
		t.Errorf("what is no text was read to its end: %v", err)
	}
}

// Each key is shown as the first squares of its tours.
func TestRulesOfPossibleKeys(t *testing.T) {
	const mirrored = "3,12,1\n6,9,4\n11,2,7\n8,5,10\n"
	for _, test := range []struct {
		reader     LogReader
		text, want string
	}{
		{text: tour3x4, want: `^\[3×4 a1\] \[4×3 a1\]$`},
		{text: tour3x4, reader: LogReader{Transpose: true}, want: `^\[4×3 a1\] \[3×4 a1\]$`},
		{text: tour3x4, reader: LogReader{Board: board(4, 3)}, want: `\[4×3 a1\]`},
		{text: "3 4 5\n" + mirrored + "7 " + tour3x4 + " 7 7", want: `\[3×4 c1 3×4 a1\]`},
		{text: strings.Repeat(tour3x4+"\n"+mirrored, 3), want: `\[(3×4 c1 ?){3}\]`},
		{text: strings.Repeat(tour3x4+"\n", 6), want: `^(\[[^\]]*\] ?){4}$`},
	} {
		var keys []string
		for _, key := range test.reader.possibleKeys([]byte(test.text)) {
			var starts []string
			for _, tour := range key {
				starts = append(starts, fmt.Sprint(tour.Board, tour.Board.Square(tour.Squares[0])))
			}
			keys = append(keys, fmt.Sprint(starts))
		}
		if got := strings.Join(keys, " "); !regexp.MustCompile(test.want).MatchString(got) {
			t.Errorf("%q: got %s, want %s", test.text, got, test.want)
		}
	}
}
