package queens

import (
	"math"
	"math/big"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// plainConflicts is the definition of a conflict, for columns on the board.
func plainConflicts(p Placement) int64 {
	var conflicts int64
	for row := range p {
		for earlier := range row {
			columnsApart := max(p[row]-p[earlier], p[earlier]-p[row])
			if columnsApart == 0 || columnsApart == row-earlier {
				conflicts++
			}
		}
	}
	return conflicts
}

// attack is the same definition for one pair, with numbers that cannot overflow.
func attack(p Placement, upper, lower int) bool {
	columnsApart := big.NewInt(int64(p[upper]))
	columnsApart.Sub(columnsApart, big.NewInt(int64(p[lower])))
	rowsApart := big.NewInt(int64(lower - upper))
	return columnsApart.Sign() == 0 || columnsApart.CmpAbs(rowsApart) == 0
}

func TestKnownBoards(t *testing.T) {
	tests := []struct {
		text      string
		conflicts int64
	}{
		{text: "1,3,5,7,2,0,6,4", conflicts: 0},
		{text: "1,3,5,7,6,0,4,2", conflicts: 5},
		{text: "4,2,7,3,6,0,1,5", conflicts: 1},
		{text: "[1 3 0 2]", conflicts: 0},
		{text: "0", conflicts: 0},
		{text: "(0,0)", conflicts: 0},
		{text: "(1,0)", conflicts: 1},
		{text: "[(1, 3), (0, 1), (2, 5), (3, 7), (4, 6), (5, 0), (6, 4), (7, 2)]", conflicts: 5},
	}
	for _, test := range tests {
		p, err := readOne(test.text)
		if err != nil || p.Conflicts() != test.conflicts {
			t.Errorf("%s: %d conflicts, %v; want %d", test.text, p.Conflicts(), err, test.conflicts)
		}
		again, err := readOne(p.String())
		if err != nil || !slices.Equal(again, p) {
			t.Errorf("%v is read back as %v, %v", p, again, err)
		}
	}
}

func TestParseRefusesWhatIsNoPlacement(t *testing.T) {
	for _, text := range []string{
		"", "1,2,3,5", "0,1,2,4", "1,3,5,7,x,0,4,2", "1,3,0,2,x", "1,3,0,2.5", "0,x", "-1,0", "99999999999999999999",
		"(0,1) (0,0)", "(0,1) (1,0) 2", "(0,1)(2,0)", "(0,2)(1,0)",
		"1,3,0,2\n2,0,3,1", ".Q..\n....\nQ...\n..Q.", ".Q..\nQ..Q\nQ...\n..Q.", ".Q..\n...Q\nQ...",
	} {
		if p, err := readOne(text); err == nil {
			t.Errorf("%q was read as %v", text, p)
		}
	}
}

func TestColumnsOffTheBoardAreCounted(t *testing.T) {
	tests := []struct {
		placement Placement
		conflicts int64
	}{
		{placement: nil, conflicts: 0},
		{placement: Placement{1, 2, 3, 4}, conflicts: 6},
		{placement: Placement{2, 4, 1, 3}, conflicts: 0},
		{placement: Placement{-1, 0, -1}, conflicts: 3},
		{placement: Placement{math.MaxInt, math.MinInt}, conflicts: 0},
	}
	for _, test := range tests {
		if got := test.placement.Conflicts(); got != test.conflicts {
			t.Errorf("%v: %d conflicts, want %d", test.placement, got, test.conflicts)
		}
	}
}

func TestAttacksAndConflictsFollowTheDefinition(t *testing.T) {
	onBoard := rapid.SliceOfN(rapid.IntRange(0, 7), 8, 8)
	anywhere := rapid.SliceOf(rapid.OneOf(
		rapid.IntRange(-3, 8),
		rapid.IntRange(math.MinInt, math.MinInt+3),
		rapid.IntRange(math.MaxInt-3, math.MaxInt),
	))
	rapid.Check(t, func(t *rapid.T) {
		p := Placement(rapid.OneOf(onBoard, anywhere).Draw(t, "columns"))
		type pair struct{ upper, lower int }
		listed := map[pair]int{}
		for upper, lower := range p.Attacks() {
			listed[pair{upper: upper, lower: lower}]++
		}
		want := 0
		for lower := range p {
			for upper := range lower {
				if !attack(p, upper, lower) {
					continue
				}
				want++
				if times := listed[pair{upper: upper, lower: lower}]; times != 1 {
					t.Fatalf("rows %d and %d are listed %d times", upper, lower, times)
				}
			}
		}
		if len(listed) != want || p.Conflicts() != int64(want) {
			t.Fatalf("%d pairs listed and %d counted, want %d", len(listed), p.Conflicts(), want)
		}
	})
}

// Under the race detector, this fails if a method writes to its receiver.
func TestAPlacementMayBeReadConcurrently(t *testing.T) {
	p := Placement{1, 3, 5, 7, 6, 0, 4, 2}
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if got := p.Conflicts(); got != 5 {
				t.Errorf("%v: %d conflicts, want 5", p, got)
			}
		})
	}
	readers.Wait()
}
