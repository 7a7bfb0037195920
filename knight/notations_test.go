package knight

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/internal/slow"
)

// A style prints a list of squares as some program or book would.
type style func(b Board, squares []Square) string

// listed prints each square with its index, between an opening and a closing text.
func listed(opening, between, closing string, item func(i int, s Square) string) style {
	return func(_ Board, squares []Square) string {
		var items []string
		for i, s := range squares {
			items = append(items, item(i, s))
		}
		return opening + strings.Join(items, between) + closing
	}
}

// moved prints each move.
func moved(between string, move func(i int, from, to Square) string) style {
	return func(_ Board, squares []Square) string {
		var moves []string
		for i := 1; i < len(squares); i++ {
			moves = append(moves, move(i, squares[i-1], squares[i]))
		}
		return strings.Join(moves, between)
	}
}

// A matrixStyle prints the visit numbers. Its row is a format for the row's number and cells.
type matrixStyle struct {
	first                     int
	cell, row                 string
	betweenCells, betweenRows string
	opening, closing          string
	heading                   func(x int) string
}

func (m matrixStyle) print(b Board, squares []Square) string {
	var text, heading []string
	for y, numbers := range visitRows(b, squares) {
		var cells []string
		for _, number := range numbers {
			if strings.HasSuffix(m.cell, "d") {
				cells = append(cells, fmt.Sprintf(m.cell, number+m.first))
			} else {
				cells = append(cells, fmt.Sprintf(m.cell, float64(number+m.first)))
			}
		}
		line := strings.NewReplacer("Y", strconv.Itoa(y), "RANK", strconv.Itoa(b.Height-y)).Replace(m.row)
		text = append(text, fmt.Sprintf(line, strings.Join(cells, m.betweenCells)))
	}
	for x := 0; m.heading != nil && x < b.Width; x++ {
		heading = append(heading, m.heading(x))
	}
	if heading != nil {
		text = slices.Insert(text, 0, strings.Join(heading, m.betweenCells))
	}
	return m.opening + strings.Join(text, m.betweenRows) + m.closing
}

func visitRows(b Board, squares []Square) [][]int {
	numbers := make([]int, b.Area())
	for visit, s := range squares {
		numbers[b.index(s)] = visit
	}
	return slices.Collect(slices.Chunk(numbers, b.Width))
}

// inColumns prints a matrix in parts, as MATLAB does if it is wider than the window.
func inColumns(b Board, squares []Square) string {
	const perPart = 2
	text := "board =\n\n"
	for left := 0; left < b.Width; left += perPart {
		right := min(left+perPart, b.Width)
		if right-left == 1 {
			text += fmt.Sprintf("  Column %d\n\n", right)
		} else {
			text += fmt.Sprintf("  Columns %d through %d\n\n", left+1, right)
		}
		for _, numbers := range visitRows(b, squares) {
			text += strings.Trim(fmt.Sprint(numbers[left:right]), "[]") + "\n"
		}
		text += "\n"
	}
	return text
}

func name(_ int, s Square) string  { return s.String() }
func tuple(_ int, s Square) string { return fmt.Sprintf("(%d, %d)", s.X, s.Y) }
func fileLetter(x int) string      { return strings.TrimSuffix(Square{X: x}.String(), "1") }

var notations = map[string]style{
	"squares":       listed("", " ", "", name),
	"one to a line": listed("", "\n", "\n", name),
	"arrows":        listed("Path: ", " -> ", ".", name),
	"strings":       listed(`{"tour": ["`, `", "`, `"]}`, name),
	"piece":         listed("N", " N", "", name),
	"captures":      listed("Nx", " Nx", "", name),
	"old piece":     listed("Kt", ", Kt", "", name),
	"figurine":      listed("♘", " ♘", "", name),
	"numbered":      listed("", " ", "", func(i int, s Square) string { return fmt.Sprintf("%d.%v", i+1, s) }),
	"labelled":      listed("", "\n", "", func(i int, s Square) string { return fmt.Sprintf("Move %d: N%v", i, s) }),
	"from-to":       moved("\n", func(_ int, from, to Square) string { return fmt.Sprintf("%v-%v", from, to) }),
	"joined":        moved(" ", func(_ int, from, to Square) string { return fmt.Sprintf("%v%v", from, to) }),
	"long":          moved(" ", func(i int, from, to Square) string { return fmt.Sprintf("%d. N%v–%v", i, from, to) }),

	"tuples":   listed("path = [", ", ", "]", tuple),
	"our JSON": listed(`{"lengths":{"1":4,"2":5,"3":1,"4":2},"seed":"a1","tour":[`, ",", `],"tours":1}`, tuple),
	"from 1":   listed("", "\n", "", func(_ int, s Square) string { return fmt.Sprint(s.X+1, s.Y+1) }),
	"CSV": listed("step,x,y\r\n", "\r\n", "", func(i int, s Square) string {
		return fmt.Sprintf("%d,%d,%d", i+1, s.X, s.Y)
	}),
	"objects": listed("[\n", ",\n", "\n]", func(_ int, s Square) string {
		return fmt.Sprintf("{\n \"x\": %d,\n \"y\": %d\n}", s.X, s.Y)
	}),
	"NumPy scalars": listed("[", ", ", "]", func(_ int, s Square) string {
		return fmt.Sprintf("(np.int64(%d), np.int64(%d))", s.X, s.Y)
	}),
	"steps": moved("\n", func(i int, from, to Square) string {
		return fmt.Sprintf("Step %d: from %s to %s", i, tuple(i, from), tuple(i, to))
	}),

	"matrix":   matrixStyle{first: 1, cell: "%3d", betweenCells: " ", row: "%s", betweenRows: "\n"}.print,
	"one line": matrixStyle{cell: "%d", betweenCells: " ", row: "%s", betweenRows: " "}.print,
	"ruled":    matrixStyle{cell: "%3d", betweenCells: " |", row: "|%s |", betweenRows: "\n+---+===+\n"}.print,
	"labelled rows": matrixStyle{
		first: 1, cell: "%02d", betweenCells: "\t", row: "Row Y: %s", betweenRows: "\n",
	}.print,
	"chessboard": matrixStyle{
		first: 1, cell: "%3d", betweenCells: " ", row: "RANK %s RANK", betweenRows: "\n", heading: fileLetter,
	}.print,
	"pandas": matrixStyle{cell: "%d", betweenCells: ",", row: "Y,%s", betweenRows: "\n", heading: strconv.Itoa}.print,
	"spreadsheet": matrixStyle{
		first: 1, cell: "%d", betweenCells: ",", row: ",%s,,", betweenRows: "\r\n", opening: ",My tour,,,,,,,\r\n",
	}.print,
	"NumPy": matrixStyle{
		cell: "%#3.0f", betweenCells: ",", row: "[%s]", betweenRows: ",\n",
		opening: "array([", closing: "], dtype=int32)",
	}.print,
	"savetxt": matrixStyle{cell: "%.18e", betweenCells: " ", row: "%s", betweenRows: "\n"}.print,
	"MATLAB": matrixStyle{
		first: 1, cell: "%d", betweenCells: " ", row: "%s", betweenRows: "; ", opening: "A = [", closing: "];",
	}.print,
	"MATLAB, in parts": inColumns,
	"C": matrixStyle{
		cell: "%d", betweenCells: ", ", row: "{%s}", betweenRows: ",\n", opening: "int b[9][9] = {\n", closing: "};",
	}.print,
	"LaTeX": matrixStyle{
		first: 1, cell: "%d", betweenCells: " & ", row: `%s \\ \hline`, betweenRows: "\n",
		opening: "\\begin{tabular}{|*{8}{c|}}\n\\hline\n", closing: "\n\\end{tabular}",
	}.print,
}

var (
	titles = []string{
		"", "Tour found:\n", "Knight's tour on an 8x8 board, from c3\n", "N = 8\n\n", "=== Solution 1 ===\n",
		"Board: 8 x 8\nStart: (0, 0)\nMethod: Warnsdorff\nMoves: 64\n", "\x1b[32mSolved!\x1b[0m\n",
	}
	footers = []string{"", "\nDone.", "\n64 squares in 0.02 s\n", "\nTotal moves: 63\nClosed: no\nTime: 12 ms\n"}
)

// drawnTour is a tour in a notation, with a title and a footer.
type drawnTour struct {
	Walk
	squares []Square
	print   func([]Square) string
}

func drawTour(t *rapid.T, write style) drawnTour {
	lengths := []int{3, 4, 5, 6, 7, 8, 10, 16, 30}
	if !slow.On() {
		lengths = lengths[:4]
	}
	sides := rapid.SampledFrom(lengths)
	b := board(sides.Draw(t, "width"), sides.Draw(t, "height"))
	tour, err := Tour(b, rapid.Uint64().Draw(t, "seed"))
	if errors.Is(err, ErrNoTour) {
		t.Skip()
	}
	if err != nil {
		t.Fatal(err)
	}
	title := rapid.SampledFrom(titles).Draw(t, "title")
	footer := rapid.SampledFrom(footers).Draw(t, "footer")
	drawn := drawnTour{Walk: tour}
	drawn.print = func(squares []Square) string { return title + write(b, squares) + footer }
	for _, index := range tour.Squares {
		drawn.squares = append(drawn.squares, b.Square(index))
	}
	return drawn
}

func forEachNotation(t *testing.T, check func(*rapid.T, drawnTour)) {
	for _, name := range slices.Sorted(maps.Keys(notations)) {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) { check(t, drawTour(t, notations[name])) }))
	}
}

func TestEveryNotationIsReadBack(t *testing.T) {
	forEachNotation(t, func(t *rapid.T, tour drawnTour) {
		text := tour.print(tour.squares)
		log, err := readText(text)
		if err != nil || log.Board != tour.Board || len(log.Tours) != 1 {
			t.Fatalf("%s\nis read as %d tours of %v, %v", text, len(log.Tours), log.Board, err)
		}
		if !slices.Equal(log.Tours[0].Squares, tour.Squares) {
			t.Fatalf("%s\nis read as another tour, as %s", text, log.Reading)
		}
	})
}

// Two squares in a row have different colours, so swapping them spoils the move to the first.
func TestASpoiltMoveIsNamed(t *testing.T) {
	forEachNotation(t, func(t *rapid.T, tour drawnTour) {
		spoilt := rapid.IntRange(1, len(tour.squares)-2).Draw(t, "move")
		squares := tour.squares
		squares[spoilt], squares[spoilt+1] = squares[spoilt+1], squares[spoilt]
		text := tour.print(squares)

		_, err := readText(text)
		want := fmt.Sprintf("move %d: %v to %v is not a knight's move", spoilt+1, squares[spoilt-1], squares[spoilt])
		wrong, ok := errors.AsType[*MoveError](err)
		if !ok || !strings.HasSuffix(err.Error(), want) {
			t.Fatalf("%s\ngives %v, want %s", text, err, want)
		}
		if wrong.To != squares[spoilt] || !slices.Equal(wrong.Walk.Squares, tour.Squares[:spoilt]) {
			t.Fatalf("%s\ngives the walk %v to %v", text, wrong.Walk, wrong.To)
		}
	})
}

func TestWhatIsReadAndHow(t *testing.T) {
	const (
		pairs    = "(0,0) (1,2) (2,0) (0,1) (1,3) (2,1) (0,2) (2,3) (1,1) (0,3) (2,2) (1,0)"
		rowFirst = "(0,0) (2,1) (0,2) (1,0) (3,1) (1,2) (2,0) (3,2) (1,1) (3,0) (2,2) (0,1)"
	)
	tests := []struct {
		text      string
		transpose bool
		want      string // the board, the numbers of walks and tours, the longest walk, and the reading
	}{
		{text: "Na1 Nb3 Nc1", want: "3×3 1 0 3 a list of squares with the piece letter N"},
		{text: "a1 b3 c1\nStuck!", want: "3×3 1 0 3 a list of squares"},
		{text: "a1 b3 c1\na1 c2", want: "3×3 2 0 3 a list of squares"},
		{text: "1 0 3\n4 0 0\n0 2 0\n0 5 0", want: "3×4 1 0 5 a matrix of visit numbers"},
		{text: "0 -1 2\n3 -1 -1\n-1 1 -1", want: "3×3 1 0 4 a matrix of visit numbers"},
		{text: "1 . 3\n4 . .\n. 2 .", want: "3×3 1 0 4 a matrix of visit numbers"},
		{text: "3 4\n" + matrix3x4 + "12", want: "3×4 1 1 12 a matrix of visit numbers"},
		{text: "1 12 3 4 9\n6 7 2 11 10\n5 8", want: "3×4 1 1 12 a matrix of visit numbers"},
		{text: "Tour 1:\n" + matrix3x4 + "Tour 2:\n" + matrix3x4, want: "3×4 2 2 12 a matrix of visit numbers"},
		{text: "Tours\n" + matrix3x4 + "\n" + matrix3x4, want: "3×4 2 2 12 a matrix of visit numbers"},
		{text: pairs + "\n" + pairs, want: "3×4 2 2 12 (x, y) pairs from 0"},
		{text: "Moves: " + pairs + "\nBoard:\n" + matrix3x4, want: "3×4 1 1 12 (x, y) pairs from 0"},
		{text: rowFirst + "\n\n" + matrix3x4, transpose: true, want: "3×4 1 1 12 (row, column) pairs from 0"},
		{text: matrix3x4, transpose: true, want: "4×3 1 1 12 a matrix of visit numbers, transposed"},
		{text: "seed: 12\n" + line3x4 + "1 tour of 3×4\nIterations: 7\n", want: "3×4 1 1 12 a log"},
	}
	for _, test := range tests {
		log, err := LogReader{Transpose: test.transpose}.Read(strings.NewReader(test.text))
		got := fmt.Sprint(log.Board, log.Walks, len(log.Tours), len(log.Longest.Squares), " ", log.Reading)
		if err != nil || got != test.want {
			t.Errorf("%q: got %s, %v; want %s", test.text, got, err, test.want)
		}
	}

	if _, err := readText(rowFirst + "\n\n" + matrix3x4); !errors.Is(err, ErrAmbiguous) {
		t.Errorf("two different tours give %v", err)
	}
}

func TestSharedCasesAreOneClosedTour(t *testing.T) {
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if corpus == "" {
		t.Skip("SCRAMBLE_CORPUS is not set")
	}
	read := func(path string) []int32 {
		file, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		log, err := LogReader{Transpose: filepath.Base(path) == "tuples.txt"}.Read(file)
		if err != nil || log.Walks != 1 || log.Board != board(6, 6) || !log.Longest.Closed() {
			t.Errorf("%s: %+v, %v", path, log, err)
		}
		return log.Longest.Squares
	}
	folder := filepath.Join(corpus, "..", "cases", "tours")
	want := read(filepath.Join(folder, "control.txt"))
	paths, _ := filepath.Glob(filepath.Join(folder, "*")) // The pattern is well formed.
	for _, path := range paths {
		if got := read(path); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

func TestReorderAndRestoreRefuseWhatDoesNotFit(t *testing.T) {
	tour, err := Tour(board(3, 4), 1)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Reorder(make([]int, 11), tour); err == nil {
		t.Error("11 items were laid on 12 squares")
	}
	tour.Squares = tour.Squares[:11]
	if _, err := Restore(make([]int, 11), tour); err == nil {
		t.Error("a walk that is no tour was taken")
	}
}
