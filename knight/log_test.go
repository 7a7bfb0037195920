package knight

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// These are three spellings of one tour.
const (
	tour3x4   = "a1 b3 c1 a2 b4 c2 a3 c4 b2 a4 c3 b1"
	matrix3x4 = "1,12,3\n4,9,6\n7,2,11\n10,5,8\n"
	line3x4   = "Iteration # 7 (12 moves):" + tour3x4 + " \r\n"
)

func asUTF16(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

// readText reads a log and infers its board.
func readText(text string) (Log, error) { return LogReader{}.Read(strings.NewReader(text)) }

func TestSpellingsOfALogAgree(t *testing.T) {
	want := []int32{0, 7, 2, 3, 10, 5, 6, 11, 4, 9, 8, 1}
	spellings := map[string]string{
		"as written":     line3x4,
		"after a walk":   "Iteration # 3 (3 moves):a1 b3 c1 \r\n" + line3x4,
		"MATLAB":         "Iteration # 5.12346e+06 (12 moves):" + tour3x4,
		"CR":             "\r" + strings.ReplaceAll(line3x4, "\n", "\r"),
		"mark":           "\ufeff" + line3x4,
		"UTF-16LE":       asUTF16("\ufeff"+line3x4, binary.LittleEndian),
		"UTF-16BE":       asUTF16("\ufeff"+line3x4, binary.BigEndian),
		"UTF-16LE, bare": asUTF16(line3x4, binary.LittleEndian),
		"UTF-16BE, bare": asUTF16(line3x4, binary.BigEndian),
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
	}
	for name, text := range spellings {
		log, err := readText(text)
		if err != nil || log.Board != board(3, 4) || len(log.Tours) != 1 {
			t.Errorf("%s: %+v, %v", name, log, err)
			continue
		}
		if got := log.Tours[0].Squares; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestSpellingsMayFollowEachOther(t *testing.T) {
	log, err := readText(tour3x4 + "\n" + tour3x4 + "\n" + matrix3x4 + matrix3x4 + line3x4)
	if err != nil || len(log.Tours) != 3 {
		t.Errorf("two tours, shown twice, and one more are read as %d, %v", len(log.Tours), err)
	}
}

func TestLogFaultsAreNamed(t *testing.T) {
	tests := []struct {
		text  string
		board Board
		want  string
	}{
		{text: "", want: "no walk"},
		{text: line3x4 + "\r\na1 b3 b4", want: "line 3: move 3: b3 to b4 is not a knight's move"},
		{text: "a1 b3 a1", want: "line 1: move 3: a1 is visited twice"},
		{text: "a1\nb3\nb4", want: "line 3: move 3"},
		{text: "a1 b3 pear", want: "no walk: line 1 has too few values"},
		{text: "a1 b3 c1 pear", want: `line 1, column 10: "pear" is not a square`},
		{text: "Iteration # 1 (3 moves):a1 b3", want: "says 3 moves and lists 2"},
		{text: "Iteration # 1 (2 moves):a1 b3 7", want: `column 31: "7" is not a square`},
		{text: "Tour:\n1 12 3\n4 9\n7 2 11\n10 5 8", want: "line 3: the row has 2 numbers"},
		{text: "Tour:\n1 12 3\n4 9 6\n7 2 11\n10 5 5", want: "line 5: the number 5 is on both b4 and c4"},
		{text: "Tour:\n1 12 3\n4 9 6\n7 2 11\n10 50 8", want: "line 5: the number 50, on b4, is too high"},
		{text: "1 12 3\n4 9 6\n7 2 11\n10 . 8", want: "the number 5 is missing"},
		{text: "1,,3\n4,9,6\n7,2,11\n10,5,8", want: "line 1, column 3: a blank is not a number"},
		{text: "1 0 3\n4 0 0\n-1 2 0", want: "squares that are left out hold both 0 and -1"},
		{text: "(0,0) (1,2) (2,0) (0,None)", want: `"none" is not a number`},
		{text: "(0,0) (1,2) (2,0) (0,1) 1", want: "the number 1 is left over"},
		{text: "a1 b3 c1 a2 7", want: `"7" is not a square`},
		{text: "1. a1 2. b3 5. c1", want: `"5" is not a square`},
		{text: "a1-b3 b3-c1 c1-a2 c2-b4", want: "move 5: it leaves from c2, but the knight is on a2"},
		{text: "Tour\na1\nb3\ncl\na2\nb4", want: `line 4, column 1: "cl" is not a square`},
		{text: "(0,0) (1,2) (2,0) (0,1) (-1,3)", want: "move 5: (-1, 3) is off the board"},
		{text: tour3x4 + " a1", want: "move 13: b1 to a1 is not a knight's move"},
		{text: "zzzzzz999999999 zzzzzz999999998", want: "beyond the largest board"},
		{text: "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x01", want: "this is no text"},
		{text: tour3x4, board: board(3, 3), want: "move 5: b4 is off"},
		{text: tour3x4, board: board(-3, -4), want: "a board has 1 to"},
	}
	for _, test := range tests {
		_, err := LogReader{Board: test.board}.Read(strings.NewReader(test.text))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.text, err, test.want)
		}
	}
	if _, err := (LogReader{}).Read(nil); err == nil {
		t.Error("a nil reader was not refused")
	}
}

// FuzzReadLog checks that whatever is read as a tour is one, and survives writing.
func FuzzReadLog(f *testing.F) {
	for _, text := range []string{line3x4, tour3x4, matrix3x4, asUTF16(line3x4, binary.LittleEndian)} {
		f.Add(text)
	}
	small := []Square{{0, 0}, {1, 2}, {2, 0}, {0, 1}, {1, 3}, {2, 1}, {0, 2}, {2, 3}, {1, 1}, {0, 3}, {2, 2}, {1, 0}}
	for _, write := range notations {
		f.Add(write(board(3, 4), small))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, key := range (LogReader{}).possibleKeys([]byte(text)) {
			if err := key[0].Verify(); err != nil || !key[0].Complete() {
				t.Fatalf("%v is no tour: %v", key[0], err)
			}
		}
		log, err := readText(text)
		if wrong, ok := errors.AsType[*MoveError](err); ok && len(wrong.Walk.Squares) > 0 {
			log.Longest = wrong.Walk
		} else if err != nil {
			return
		}
		if err := log.Longest.Verify(); err != nil {
			t.Fatal(err)
		}
		for _, tour := range log.Tours {
			if err := checkTour(Goal{Board: tour.Board}, tour.Squares); err != nil {
				t.Fatal(err)
			}
			again, err := readText(string(AppendLine(nil, tour)))
			if err != nil || len(again.Tours) != 1 || !slices.Equal(again.Tours[0].Squares, tour.Squares) {
				t.Fatalf("%v does not survive writing: %v", tour, err)
			}
		}
	})
}
