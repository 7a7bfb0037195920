package knight

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var release = flag.String("release", "", "a released `PROGRAM`, whose keys must all still be found")

// isClean reports whether a text is judged to hold tours, and nothing else.
func isClean(text string) bool {
	log, err := readText(text)
	return err == nil && len(log.Tours) == log.Walks
}

// An entry is a square's name or a number, wherever it stands.
var entry = regexp.MustCompile(`[a-z]\d+|\b\d+(\.\d*e.\d+)?\b`)

// An index or a label may be spoilt with no harm, so the tour must then be the very one that was written.
func TestASpoiltEntryGivesNoOtherTour(t *testing.T) {
	forEachNotation(t, func(t *rapid.T, tour drawnTour) {
		text := tour.print(tour.squares)
		span := rapid.SampledFrom(entry.FindAllStringIndex(text, -1)).Draw(t, "entry")
		spoil := rapid.SampledFrom([]string{"", "None", "NaN", "?", "x", "pear", "2.5", "9999", "z99"}).Draw(t, "spoil")
		spoilt := text[:span[0]] + spoil + text[span[1]:]
		if !isClean(spoilt) {
			return
		}
		log, _ := readText(spoilt)
		if len(log.Tours) != 1 || !slices.Equal(log.Tours[0].Squares, tour.Squares) {
			t.Fatalf("%s\nis clean, as %s", spoilt, log.Reading)
		}
	})
}

func TestAWrongWalkAfterATourIsNotDropped(t *testing.T) {
	names := slices.Sorted(maps.Keys(notations))
	forEachNotation(t, func(t *rapid.T, tour drawnTour) {
		wrong := drawTour(t, notations[rapid.SampledFrom(names).Draw(t, "notation")])
		at := rapid.IntRange(0, len(wrong.squares)-3).Draw(t, "move")
		wrong.squares[at+1], wrong.squares[at+2] = wrong.squares[at+2], wrong.squares[at+1]
		gap := rapid.SampledFrom([]string{"\n", "\n\n", "\nNext:\n"}).Draw(t, "gap")
		if text := tour.print(tour.squares) + gap + wrong.print(wrong.squares); isClean(text) {
			t.Fatalf("%s\nis clean", text)
		}
	})
}

func TestToursOfSeveralSizesAreEachRead(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(notations)) {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			first, second := drawTour(t, notations[name]), drawTour(t, notations[name])
			text := first.print(first.squares) + "\n\n" + second.print(second.squares)
			log, err := readText(text)
			if err != nil || !slices.EqualFunc(log.Tours, []Walk{first.Walk, second.Walk}, Walk.equal) {
				t.Fatalf("%s\nis read as %d tours, %v", text, len(log.Tours), err)
			}
			if _, err := log.Key(); (err == nil) != (first.Board == second.Board) {
				t.Fatalf("as a key: %v", err)
			}
		}))
	}
}

func TestSharedFaultsAreMended(t *testing.T) {
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if corpus == "" {
		t.Skip("SCRAMBLE_CORPUS is not set")
	}
	for name, want := range map[string]string{
		"square-numbers.txt": "1 5×5 c5", "start-then-result.txt": "1 5×5 c5",
		"two-sizes.txt": "2 5×5 c5 6×6 e1", "row-col.csv": "1 8×8 e6",
	} {
		text, err := os.ReadFile(filepath.Join(corpus, "..", "faults", "tours", name))
		if err != nil {
			t.Fatal(err)
		}
		log, err := readText(string(text))
		got := fmt.Sprint(log.Walks)
		for _, tour := range log.Tours {
			got += fmt.Sprint(" ", tour.Board, " ", tour.Board.Square(tour.Squares[0]))
		}
		if err != nil || got != want {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestKeysThatATextOnceGave(t *testing.T) {
	key, err := readText(tour3x4)
	if err != nil {
		t.Fatal(err)
	}
	once, twice := key.Tours, slices.Repeat(key.Tours, 2)
	const pairs = "0,0\n1,2\n2,0\n0,1\n1,3\n2,1\n0,2\n2,3\n1,1\n0,3\n2,2\n1,0\n"
	for text, want := range map[string][]Walk{
		"row,col\n" + pairs: once,
		"a1 b3 oops\nso " + strings.ReplaceAll(tour3x4, " ", " 5 5 "):         once,
		"Columns 1 to é2 x\n1 12\n4 9\n7 2\n10 5\nColumn 3\n3\n6\n11\n8 None": once,
		strings.Repeat(tour3x4+"\n", 6):                                       slices.Repeat(once, 5),
		"3 4\n" + pairs:                                                       once,
		tour3x4 + "\n" + matrix3x4:                                            twice,
		tour3x4 + "\nthe end: a1 b1 c1":                                       once,
		"N" + strings.ReplaceAll(tour3x4, " ", " 7 N"):                        once,
		strings.ReplaceAll(matrix3x4, ",", " -"):                              once,
		"5 1 12 3 x\n9 4 9 6\n5 7 2 11 None\n1 10 5 8 None":                   once,
		"Tour:\n" + matrix3x4 + "Board:\n" + pairs + "1,1\n":                  once,
	} {
		isWanted := func(key []Walk) bool { return slices.EqualFunc(key, want, Walk.equal) }
		if keys := (LogReader{}).possibleKeys([]byte(text)); !slices.ContainsFunc(keys, isWanted) || len(keys) > 16 {
			t.Errorf("%q gives %v", text, keys)
		}
	}
}

// releasedKey returns nil if the release makes no key of a text.
var releasedKey = func(text string) []Walk {
	command := exec.Command(*release, "tour", "check", "-", "--matrix", "-")
	command.Stdin = strings.NewReader(text)
	matrices, _ := command.Output() // If it refuses the text, there are none.
	log, _ := LogReader{}.Read(bytes.NewReader(matrices))
	key, _ := log.Key() // Tours of several sizes pass the check, and are no key.
	return key
}

// drawUntidyText returns one or two tours in any notations, with a few slips of the hand.
func drawUntidyText(t *rapid.T) (text string) {
	names := slices.Sorted(maps.Keys(notations))
	for range rapid.IntRange(1, 2).Draw(t, "tours") {
		tour := drawTour(t, notations[rapid.SampledFrom(names).Draw(t, "notation")])
		for range rapid.IntRange(1, 2).Draw(t, "copies") {
			text += tour.print(tour.squares) + rapid.SampledFrom([]string{"\n", "\n\n"}).Draw(t, "gap")
		}
	}
	slips := rapid.SampledFrom([]string{
		"", " ", "\n", "\n\n", "\r", ",", ";", ":", "=", ".", " . ", "-", "_", "#", "%",
		"(", ")", "[", "]", "|", "\"", "\\", "?",
		"x", " e ", "é", "\x01", "None", " pear ", "\n8\n", "\n3 4\n", "\nrow,col\n", " c3 ", "\na1 b3\n", "0", "1", "2.5",
	})
	for range rapid.IntRange(0, 3).Draw(t, "slips") {
		at := rapid.IntRange(0, len(text)).Draw(t, "place")
		rest := min(at+rapid.IntRange(0, 1).Draw(t, "dropped"), len(text))
		text = text[:at] + slips.Draw(t, "slip") + text[rest:]
	}
	return text
}

func TestUntidyTextGivesWalksOrAnError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawUntidyText(t) + rapid.SampledFrom([]string{"", "-1 -3", "0 -9\n", "(-2, 1)"}).Draw(t, "end")
		log, err := readText(text)
		if err == nil && log.Longest.Verify() != nil {
			t.Fatalf("%q\ngives %v", text, log.Longest)
		}
	})
}

func TestEveryKeyOfAReleaseIsStillFound(t *testing.T) {
	if *release == "" {
		t.Skip("needs -release")
	}
	if releasedKey(matrix3x4) == nil {
		t.Fatal("the release takes no plain tour as a key")
	}
	rapid.Check(t, func(t *rapid.T) {
		text := drawUntidyText(t)
		want := releasedKey(text)
		isWanted := func(key []Walk) bool { return slices.EqualFunc(key, want, Walk.equal) }
		if want != nil && !slices.ContainsFunc(LogReader{}.possibleKeys([]byte(text)), isWanted) {
			t.Fatalf("%q\ngave %d tours of %v", text, len(want), want[0].Board)
		}
	})
}
