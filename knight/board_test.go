package knight

import (
	"math"
	"strings"
	"testing"
)

func TestSquareNames(t *testing.T) {
	squares := map[string]Square{
		"a1":    {X: 0, Y: 0},
		"z9":    {X: 25, Y: 8},
		"aa10":  {X: 26, Y: 9},
		"ab1":   {X: 27, Y: 0},
		"iv256": {X: 255, Y: 255},
		"aaa1":  {X: 702, Y: 0},
	}
	for name, square := range squares {
		if got := square.String(); got != name {
			t.Errorf("%#v is printed as %s, want %s", square, got, name)
		}
		if got, err := ParseSquare(name); err != nil || got != square {
			t.Errorf("%s is read as %#v, %v", name, got, err)
		}
	}
	for _, name := range []string{"", "a", "1", "a0", "a-1", "a+1", "1a", "é1", "aaaaaaa1", "a9999999999"} {
		if got, err := ParseSquare(name); err == nil {
			t.Errorf("%q is read as %#v", name, got)
		}
	}
}

func TestSquaresOffEveryBoardArePrinted(t *testing.T) {
	squares := map[string]Square{
		"(-1, 2)":           {X: -1, Y: 2},
		"(0, -1)":           {X: 0, Y: -1},
		"fxshrxx2147483648": {X: math.MaxInt32, Y: math.MaxInt32},
	}
	for want, square := range squares {
		if got := square.String(); got != want {
			t.Errorf("%#v is printed as %s, want %s", square, got, want)
		}
	}
}

func TestImpossibleBoardsAreRefusedEverywhere(t *testing.T) {
	for _, b := range []Board{
		board(0, 0), board(0, 4), board(4, 0), board(-2, -2), board(-1, 8), board(8, -1),
		board(1<<16, 1<<15), board(math.MaxInt, math.MaxInt), board(math.MinInt, math.MinInt),
	} {
		goal := Goal{Board: b}
		wantRefusal := func(what string, err error) {
			if err == nil || !strings.Contains(err.Error(), "a board has 1 to") {
				t.Errorf("%s on %v: %v", what, b, err)
			}
		}
		_, err := Tiled(goal, seeded(1))
		wantRefusal("Tiled", err)
		_, err = Family(b, 1, seeded(1))
		wantRefusal("Family", err)
		_, err = Count(t.Context(), b, false)
		wantRefusal("Count", err)
		_, err = Search{Goal: goal}.Run(t.Context(), nil)
		wantRefusal("Run", err)

		for _, squares := range [][]int32{nil, {0}, {0, 1, 2, 3}} {
			w := Walk{Board: b, Squares: squares}
			wantRefusal("Verify", w.Verify())
			if w.Complete() || w.Closed() {
				t.Errorf("%v is taken for a tour of %v", squares, b)
			}
			if line := string(AppendLine(nil, w)); !strings.HasPrefix(line, "Iteration # 0 (") {
				t.Errorf("%v on %v is written as %q", squares, b, line)
			}
		}
	}
}

func TestIndexesOffTheBoardAreNamed(t *testing.T) {
	b := board(3, 4)
	for _, index := range []int32{-1, 12, math.MinInt32, math.MaxInt32} {
		if s := b.Square(index); b.contains(s) {
			t.Errorf("index %d is taken for %v", index, s)
		}
		err := Walk{Board: b, Squares: []int32{0, index}}.Verify()
		if err == nil || !strings.Contains(err.Error(), "move 2") || !strings.Contains(err.Error(), "is off") {
			t.Errorf("index %d: %v", index, err)
		}
	}
}
