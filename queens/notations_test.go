package queens

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/knight"
)

// eachQueen prints one text for each queen.
func eachQueen(opening, between, closing string, queen func(row, column, n int) string) func(Placement) string {
	return func(p Placement) string {
		var queens []string
		for row, column := range p {
			queens = append(queens, queen(row, column, len(p)))
		}
		return opening + strings.Join(queens, between) + closing
	}
}

func columnFrom(first int) func(row, column, n int) string {
	return func(_, column, _ int) string { return fmt.Sprint(column + first) }
}

func pairFrom(first int, format string) func(row, column, n int) string {
	return func(row, column, _ int) string { return fmt.Sprintf(format, row+first, column+first) }
}

func gridRow(empty, queen string) func(row, column, n int) string {
	return func(_, column, n int) string {
		return strings.Repeat(empty, column) + queen + strings.Repeat(empty, n-1-column)
	}
}

func cellsBetween(separator, empty, queen string) func(row, column, n int) string {
	return func(_, column, n int) string {
		cells := slices.Repeat([]string{empty}, n)
		cells[column] = queen
		return strings.Join(cells, separator)
	}
}

func squareName(row, column, _ int) string { return knight.Square{X: column, Y: row}.String() }

// headed numbers the rows and columns of a grid.
func headed(empty, queen string) func(Placement) string {
	return func(p Placement) string {
		heading := eachQueen("", " ", "\n", func(row, _, _ int) string { return fmt.Sprint(row) })
		rows := eachQueen("", "\n", "", func(row, column, n int) string {
			return fmt.Sprint(row, gridRow(empty, queen)(row, column, n))
		})
		return heading(p) + rows(p)
	}
}

var notations = map[string]func(Placement) string{
	"list":          Placement.String,
	"list from 1":   eachQueen("q = [", ", ", "]", columnFrom(1)),
	"digits":        eachQueen("", "", "", columnFrom(0)),
	"pairs":         eachQueen("[", ", ", "]", pairFrom(0, "(%d, %d)")),
	"pairs from 1":  eachQueen("", "\n", "", pairFrom(1, "Queen: (%d, %d)")),
	"CSV":           eachQueen("row,column\r\n", "\r\n", "", pairFrom(1, "%d,%d")),
	"squares":       eachQueen("", " ", "", squareName),
	"piece":         eachQueen("Q", ", Q", "", squareName),
	"grid":          eachQueen("", "\n", "", gridRow(". ", "Q ")),
	"Q and 0":       eachQueen("", "\n", "", gridRow("0 ", "Q ")),
	"X and dots":    eachQueen("", "\n", "", gridRow(". ", "X ")),
	"floats":        eachQueen("[[", "]\n [", "]]", gridRow("0. ", "1. ")),
	"numbered":      eachQueen("1. [", ", ", "]", columnFrom(0)),
	"spreadsheet":   eachQueen("", "\n", "", cellsBetween(",", "", "Q")),
	"blank strings": eachQueen("[[", "], [", "]]", cellsBetween(", ", "' '", "'Q'")),
	"strings":       eachQueen(`["`, `","`, `"]`, gridRow(".", "Q")),
	"ruled":         eachQueen("+---+---+\n|", "\n+---+---+\n|", "", gridRow("   |", " ♛ |")),
	"headed":        headed(" -", " Q"),
	"0 and 1":       eachQueen("[[", "]\n [", "]]", gridRow("0 ", "1 ")),
	"bits":          eachQueen("", "\n", "", gridRow("0", "1")),
	"headed bits":   headed(" 0", " 1"),
	"our JSON": func(p Placement) string {
		return fmt.Sprintf(`{"conflicts":1,"pairs":[[5,6]],"placement":[%v],"solved":false}`, p)
	},
	"our text": func(p Placement) string {
		grid := eachQueen("", "\n", "\n", gridRow(". ", "Q "))(p)
		attacks := strings.Repeat("(0, 1) and (2, 3) share a diagonal\n", 3)
		return fmt.Sprintf("%splacement: %v\n%sconflicts: 3\nsteps: 1302", grid, p, attacks)
	},
}

func TestEveryNotationIsReadBack(t *testing.T) {
	titles := []string{"", "Solution 1:\n", "8 queens, by annealing\n", "N = 8\n\n"}
	for _, name := range slices.Sorted(maps.Keys(notations)) {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			n := rapid.IntRange(4, 10).Draw(t, "size")
			title := rapid.SampledFrom(titles).Draw(t, "title")
			columns := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}[:n]
			boards := rapid.SliceOfN(rapid.Permutation(columns), 1, 3).Draw(t, "boards")
			text := ""
			for i, board := range boards {
				// A list that counts up, beside a grid, is taken for its heading.
				if slices.IsSorted(board) || (i > 0 && slices.Equal(board, boards[i-1])) {
					t.Skip()
				}
				if strings.Contains(name, "headed") && i > 0 {
					text += "The next one\n"
				}
				text += title + notations[name](board) + "\n"
			}

			found, err := Read(strings.NewReader(text))
			same := func(p Placement, board []int) bool { return slices.Equal(p, board) }
			if err != nil || !slices.EqualFunc(found.Placements, boards, same) {
				t.Fatalf("%s\nis read as %v, %v", text, found, err)
			}
		}))
	}
}

// A moved queen leaves its column empty and shares another, which must mislead no reading.
func TestAMovedQueenIsNamedInEveryNotation(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(notations)) {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			n := rapid.IntRange(4, 10).Draw(t, "size")
			rng := seeded(rapid.Int().Draw(t, "seed"))
			board, err := Layout(n, rng)
			if err != nil {
				t.Fatal(err)
			}
			moved := rapid.IntRange(0, n-1).Draw(t, "row")
			board[moved] = (board[moved] + rapid.IntRange(1, n-1).Draw(t, "distance")) % n
			text := notations[name](board)

			// A list from 1 whose last column is empty is also one from 0. Its conflicts are the same.
			found, err := readOne(text)
			if err != nil || len(found) != n || found.Conflicts() != board.Conflicts() {
				t.Fatalf("%s\nis read as %v, %v", text, found, err)
			}
			for upper, lower := range found.Attacks() {
				if upper != moved && lower != moved {
					t.Fatalf("%s\nhas row %d moved, but rows %d and %d are named", text, moved, upper, lower)
				}
			}
		}))
	}
}

func TestOneBoardMayBeWrappedOrEncoded(t *testing.T) {
	want := Placement{1, 3, 5, 7, 2, 0, 6, 4}
	for _, text := range []string{
		"1 3 5 7\n2 0 6 4", "1 3\n5 7\n2 0\n6 4", "1\n3\n5\n7\n2\n0\n6\n4\n", "1;3;5;7;2;0;6;4",
		"[1, 3, 5, 7, 2,\n 0, 6, 4]", "\ufeff24683175", "8\n1 3 5 7 2 0 6 4",
		"array([1, 3, 5, 7, 2, 0, 6, 4])",
		"\xff\xfe1\x003\x005\x007\x002\x000\x006\x004\x00",
	} {
		if got, err := readOne(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q is read as %v, %v", text, got, err)
		}
	}
}

func TestSharedCasesAreSolutions(t *testing.T) {
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if corpus == "" {
		t.Skip("SCRAMBLE_CORPUS is not set")
	}
	first, second := Placement{2, 5, 1, 4, 0, 3}, Placement{3, 0, 4, 1, 5, 2}
	for name, want := range map[string][]Placement{
		"one-based": {first}, "q-grid-spaced": {first}, "squares": {first}, "zero-one-grid": {first},
		"two-solutions": {first, second},
	} {
		text, err := os.ReadFile(filepath.Join(corpus, "..", "cases", "queens", name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		found, err := Read(strings.NewReader(string(text)))
		if err != nil || !slices.EqualFunc(found.Placements, want, slices.Equal) {
			t.Errorf("%s is read as %v, %v", name, found, err)
		}
	}
}

// FuzzRead checks that whatever is read lies on its board, and survives writing.
func FuzzRead(f *testing.F) {
	for _, write := range notations {
		f.Add(write(Placement{1, 3, 0, 2}))
	}
	f.Fuzz(func(t *testing.T, text string) {
		found, err := Read(strings.NewReader(text))
		if err == nil && len(found.Placements) == 0 {
			t.Fatal("there is neither a placement nor an error")
		}
		for _, p := range found.Placements {
			again, err := readOne(p.String())
			couldBeGrid := len(p) >= 16 && slices.Max(p) == 1
			if p.validate() != nil || (!couldBeGrid && !slices.Equal(again, p)) {
				t.Fatalf("%v is read back as %v, %v", p, again, err)
			}
		}
	})
}
