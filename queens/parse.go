package queens

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/scramble/internal/notation"
)

// Boards are what [Read] found in a text.
type Boards struct {
	Placements []Placement // at least one
	Reading    string      // the notation of the first, such as "a list of columns from 1"
}

// Chief returns the index of the board that stands for all: the first with a conflict, or else the first.
func (b Boards) Chief() int {
	if len(b.Placements) < 2 {
		return 0
	}
	hasConflicts := func(p Placement) bool { return p.Conflicts() > 0 }
	return max(slices.IndexFunc(b.Placements, hasConflicts), 0)
}

// maxText has room for 50 million queens, each with eight digits, a comma and a space.
const maxText = 500_000_000

// Read reads placements as people write them, in UTF-8 or UTF-16:
//
//	1,3,0,2                     the column of each row's queen
//	1302                        the same, as digits
//	(0,1) (1,3) (2,0) (3,2)     (row, column) pairs, in any order
//	b1 d2 a3 c4                 squares, with rank 1 as row 0
//	. Q . .                     the rows of a grid of any two symbols
//
// Numbers count from 0, unless they can only count from 1. Titles, labels, rules and
// brackets are passed over. The text may have up to 500 MB.
func Read(r io.Reader) (Boards, error) {
	if r == nil {
		return Boards{}, errors.New("there is nothing to read: the reader is nil")
	}
	return read(r, maxText)
}

func read(r io.Reader, limit int64) (Boards, error) {
	limited := &io.LimitedReader{R: r, N: limit + 1}
	scanner := notation.NewScanner(limited)
	for t := scanner.Next(); !t.IsZero() && scanner.Err == nil; t = scanner.Next() {
		scanner.Tokens = append(scanner.Tokens, t)
	}
	if limited.N == 0 {
		return Boards{}, fmt.Errorf("the text is over the limit of %d bytes", limit)
	}
	if scanner.Err != nil {
		return Boards{}, scanner.Err
	}

	text := reader{&scanner.Text}
	var all []readBoard
	for _, p := range text.passages() {
		boards, err := text.readPassage(p)
		if err != nil {
			return Boards{}, err
		}
		all = append(all, boards...)
	}
	if len(all) == 0 {
		return Boards{}, text.ErrNothing("placement")
	}

	found := Boards{Reading: all[0].reading}
	for i, b := range all {
		// A program may show a board twice, as a grid and as a list.
		if i == 0 || b.reading == all[i-1].reading || !b.equal(all[i-1]) {
			found.Placements = append(found.Placements, b.Placement)
		}
	}
	return found, nil
}

// leastQueens is the size of the smallest board, but for 1×1, that has a solution. Below
// it, the notations cannot be told apart.
const leastQueens = 4

const asList = "a list of columns"

type reader struct{ *notation.Text }

// A readBoard is a placement, with the name of its notation.
type readBoard struct {
	Placement
	reading string
}

func (b readBoard) equal(other readBoard) bool { return slices.Equal(b.Placement, other.Placement) }

// readPassage takes the values with or without those of a title that touch them, or else paragraph
// by paragraph. A board has no moves to check it by, so only one of those ways may fit.
func (r reader) readPassage(p notation.Passage) (boards []readBoard, err error) {
	var fault error
	fits := false
	for values := range p.Variants() {
		next, err := r.readValues(values, p.Axis)
		if fault = cmp.Or(fault, err); err != nil {
			continue
		}
		if !fits {
			boards, fits = next, true
		} else if areRivals(boards, next) {
			const format = "line %d: a value in the line before or after may belong to the board, or not"
			return nil, fmt.Errorf(format, p.Values[0].Line)
		}
	}
	if fits {
		return boards, nil
	}
	for _, values := range notation.Paragraphs(p.Values) {
		next, err := r.readValues(values, p.Axis)
		if err != nil || len(next) > 0 && len(next[0].Placement) < leastQueens {
			return nil, fault
		}
		boards = append(boards, next...)
	}
	return boards, nil
}

// areRivals reports whether two readings differ, and are of one kind. A number that turns pairs into
// a list is no part of them.
func areRivals(a, b []readBoard) bool {
	isList := func(b readBoard) bool { return strings.HasPrefix(b.reading, asList) }
	return slices.ContainsFunc(a, isList) == slices.ContainsFunc(b, isList) && !slices.EqualFunc(a, b, readBoard.equal)
}

func (r reader) readValues(values []notation.Token, axis notation.Lead) (boards []readBoard, err error) {
	for _, part := range gridsApart(values) {
		var next []readBoard
		switch {
		case isGrid(part):
			next, err = r.readGrids(part)
		case notation.Find(part, notation.Square) >= 0:
			next, err = r.readSquares(part)
		default:
			next, err = r.readNumbers(part, axis)
		}
		if err != nil {
			return nil, err
		}
		boards = append(boards, next...)
	}
	if len(boards) > 1 && slices.ContainsFunc(boards, func(b readBoard) bool { return len(b.Placement) < leastQueens }) {
		return nil, fmt.Errorf("line %d: some values here are too few to be a board", values[0].Line)
	}
	return boards, nil
}

func (r reader) readSquares(values []notation.Token) ([]readBoard, error) {
	squares, _, stray := r.Squares(values, "q")
	if stray != nil {
		return nil, r.Stray(*stray, "a square")
	}
	return fromPlaces(squares, "squares")
}
